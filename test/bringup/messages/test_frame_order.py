"""Frames that arrive out of order."""

import pytest

from soccer_bringup.messages import conversions
from soccer_bringup.messages.frame_order import FrameOrder

FRAME = conversions.SECOND // 20


@pytest.mark.parametrize(
    ("frames", "played"),
    [
        ([50, 52, 51, 53, 53], [50, 52, 53, 53]),  # A straggler, and a repeat.
        ([50, 1, 2], [50, 1, 2]),  # A long way back.
        ([9, 1, 1, 1, 2], [9, 1, 2]),  # A short way back, to stay.
        ([50, 9000, 51], [50, 9000, 51]),  # A wild stamp.
    ],
)
def test_stragglers_are_told_from_time_going_back(frames, played):
    timeline = FrameOrder()
    assert [frame for frame in frames if timeline.accepts(frame * FRAME)] == played
