"""The explanation in an intent's message."""

import math

from soccer_bringup.messages.explanation import read_rivals, rivals_text


def test_rivals_travel_with_an_intent():
    rivals = [("shoot = score", 1.5e10), ("pass", 0.25), ("retreat", -math.inf)]
    assert read_rivals(rivals_text(rivals)) == rivals
    assert read_rivals("it felt right; x = y") == []
