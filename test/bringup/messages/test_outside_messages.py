"""An outside node's intents and signals."""

from types import SimpleNamespace

import numpy as np
import pytest

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.geometry import Vec
from soccer_brains.intent import Action
from soccer_brains.observation import Side
from soccer_brains.world import new_world
from soccer_bringup.messages.outside import intent_of, read_request, read_signal_fields

PITCH = load_pitch("aiwc")


def message(numbers):
    return SimpleNamespace(name=list(numbers), velocity=np.array(list(numbers.values()), float))


@pytest.mark.parametrize(
    ("numbers", "action", "target"),
    [
        ({"run": 1, "shoot": 0, "x": 1, "y": -2}, Action.RUN, Vec(-1.0, 2.0)),
        ({"shoot": 1}, Action.SHOOT, Vec(PITCH.length / 2, 0.0)),
        ({"pass": 1, "other": 2}, Action.PASS, Vec(2.0, 1.0)),
        ({"mark": 1, "other": 3}, Action.MARK, Vec(-3.0, 0.5)),
    ],
)
def test_a_request_becomes_an_intent_in_the_teams_frame(numbers, action, target):
    world = new_world(PITCH, Side.BLUE)
    world.teammates[2].position, world.opponents[3].position = Vec(2.0, 1.0), Vec(-3.0, 0.5)
    intent = intent_of(read_request(PITCH, message(numbers)), world, -1.0)
    assert (intent.action, intent.target) == (action, target)
    assert (intent.speed > 0) == (action in (Action.SHOOT, Action.PASS))


@pytest.mark.parametrize(
    ("read", "numbers", "cause"),
    [
        (read_request, {"shot": 1}, "did you mean 'shoot'"),
        (read_request, {"shoot": 1, "hold": 1}, "expected one of"),
        (read_request, {"run": 1}, "run: needs x and y"),
        (read_request, {"shoot": 1, "x": 1}, "expected both x and y"),
        (read_request, {"pass": 1, "other": -1}, "pass: needs x and y, or other"),
        (read_request, {"mark": 1, "other": 5}, "other: must be from -1 to 4"),
        (read_request, {"dive": 1.5}, "dive: expected a whole number"),
        (read_signal_fields, {"mark": 5}, "mark: must be from -2 to 4"),
        (read_signal_fields, {"pass_x": np.inf, "pass_y": 0}, "pass_x: expected a finite number"),
    ],
)
def test_a_bad_message_is_refused_with_its_cause(read, numbers, cause):
    with pytest.raises(BadInput, match=cause):
        read(PITCH, message(numbers))
