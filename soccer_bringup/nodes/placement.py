"""Checks the requests that arrange a match: placements, set pieces, and the score and clock."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from soccer_brains.errors import BadInput
from soccer_brains.files.reader import number, one_of, section, validate
from soccer_brains.observation import Side, robot_names
from soccer_brains.pitch import Pitch, Restart
from soccer_brains.restarts import has_restart
from soccer_bringup.messages import topics
from soccer_sim.match import MAX_DURATION

MAX_HEIGHT = 10.0
MAX_GOALS = 999


def checked_poses(pitch: Pitch, wanted: Mapping[str, Sequence[float]]) -> dict[str, list[float]]:
    """The ball takes [x, y, height], and a robot [x, y, heading]. The third number defaults to zero."""
    poses = {}
    for given, numbers in wanted.items():
        name = validate("place", one_of([topics.BALL, *robot_names(pitch.players)]), given)
        third, limits = ("height", (0, MAX_HEIGHT)) if name == topics.BALL else ("heading", (-math.tau, math.tau))
        if not isinstance(numbers, Sequence) or len(numbers) not in (2, 3):
            raise BadInput(f"place: {name}: expected [x, y] or [x, y, {third}] in double_array_value")
        bounds = {"x": (-pitch.length / 2, pitch.length / 2), "y": (-pitch.width / 2, pitch.width / 2), third: limits}
        poses[name] = [
            validate(f"place: {name}: {axis}", number(*bounds[axis]), each)
            for axis, each in zip(bounds, [*numbers, 0.0], strict=False)
        ]
    if not poses:
        raise BadInput("place: expected the name of the ball or of a robot")
    return poses


def checked_set_piece(pitch: Pitch, wanted: Mapping[str, Any]) -> tuple[Restart, Side, float]:
    """The restart, the side that takes it, and a number with the sign of y on its flank."""
    restarts = [restart.name.lower() for restart in Restart if has_restart(pitch, restart)]
    fields = {"restart": one_of(restarts), "side": one_of(("red", "blue")), "flank": number(-1, 1)}
    given = validate("award", section(fields, required=("restart", "side")), dict(wanted))
    return Restart[given["restart"].upper()], Side[given["side"].upper()], given.get("flank") or 1.0


def checked_game(wanted: Mapping[str, Any]) -> dict[str, Any]:
    goals = number(0, MAX_GOALS, int)
    fields = {"red_goals": goals, "blue_goals": goals, "half": number(1, 2, int), "clock": number(0, MAX_DURATION)}
    if not wanted:
        raise BadInput(f"set_game: expected any of {', '.join(fields)}")
    return validate("set_game", section(fields), dict(wanted))
