"""Checks a request to place the ball and robots."""

import math
from collections.abc import Mapping, Sequence

from soccer_brains.errors import BadInput
from soccer_brains.files.reader import number, one_of, validate
from soccer_brains.observation import robot_names
from soccer_brains.pitch import Pitch
from soccer_bringup.messages import topics

MAX_HEIGHT = 10.0


def checked_poses(pitch: Pitch, wanted: Mapping[str, Sequence[float]]) -> dict[str, list[float]]:
    """The ball takes [x, y, height], and a robot [x, y, heading]. The third number defaults to zero."""
    poses = {}
    for given, numbers in wanted.items():
        name = validate("place", one_of([topics.BALL, *robot_names(pitch.players)]), given)
        third, limits = ("height", (0, MAX_HEIGHT)) if name == topics.BALL else ("heading", (-math.tau, math.tau))
        if len(numbers) not in (2, 3):
            raise BadInput(f"place: {name}: expected [x, y] or [x, y, {third}] in double_array_value")
        bounds = {"x": (-pitch.length / 2, pitch.length / 2), "y": (-pitch.width / 2, pitch.width / 2), third: limits}
        poses[name] = [
            validate(f"place: {name}: {axis}", number(*bounds[axis]), each)
            for axis, each in zip(bounds, [*numbers, 0.0], strict=False)
        ]
    if not poses:
        raise BadInput("place: expected the name of the ball or of a robot")
    return poses
