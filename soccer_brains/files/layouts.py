"""Fits the set pieces that a pitch file draws to its size and its number of players."""

import itertools
import math
from pathlib import Path
from typing import Any

import voluptuous as vol

from soccer_brains.errors import BadInput
from soccer_brains.files.reader import number, section
from soccer_brains.geometry import Vec, distance
from soccer_brains.native import append
from soccer_brains.pitch import MAX_PLAYERS, Pitch, Restart, Spot, in_our_area, in_their_area, on_pitch

_COORDINATE = number(-1000, 1000)


def _row(*validators: Any, form: str) -> Any:
    return vol.ExactSequence(validators, msg=f"expected {form}")


_POINT = _row(_COORDINATE, _COORDINATE, form="[x, y]")
_SPOTS = vol.All([_row(_COORDINATE, _COORDINATE, _COORDINATE, form="[x, y, degrees]")], vol.Length(2, MAX_PLAYERS))
_LAYOUT = section(
    {"ball": _POINT, "taking": _SPOTS, "facing": _SPOTS, "fixed_flank": bool}, ("ball", "taking", "facing")
)
RESTARTS = section(
    {
        "drawn_for": _row(number(0.1, 1000), number(0.1, 1000), form="[length, width]"),
        "drop_spot": _POINT,
        **{restart.name.lower(): _LAYOUT for restart in Restart},
    }
)


def lay_out(path: Path, pitch: Pitch, drawn: dict[str, Any]) -> None:
    """Give the pitch its layouts and its drop spot."""
    length, width = drawn["drawn_for"]
    room = max(build.size for build in pitch.builds) * 0.75 + pitch.ball.radius

    def scaled(x: float, y: float) -> Vec:
        if abs(x) > length / 2 or abs(y) > width / 2:
            raise BadInput(f"{path}: restarts: [{x:g}, {y:g}] is off the pitch of `drawn_for`")
        return _inside(pitch, Vec(x * pitch.length / length, y * pitch.width / width), 0.6 * room)

    pitch.drop_spot = scaled(*map(abs, drawn.get("drop_spot", (0.0, 0.0))))
    for restart in Restart:
        if not (sketch := drawn.get(restart.name.lower())):
            continue
        pitch.layouts.count = restart + 1
        layout = pitch.layouts[restart]
        layout.ball, layout.fixed_flank = scaled(*sketch["ball"]), sketch.get("fixed_flank", False)
        layout.taker = 0 if restart == Restart.GOAL_KICK else pitch.players - 1
        taken = [layout.ball]
        as_drawn = (length, width) == (pitch.length, pitch.width) and _is_legal(pitch, sketch)
        for spots, rows, flip in ((layout.taking, sketch["taking"], 1), (layout.facing, sketch["facing"], -1)):
            wanted = [Spot(Vec(x, y) if as_drawn else scaled(x, y), math.radians(degrees)) for x, y, degrees in rows]
            for spot in _for_players(wanted, pitch):
                gap = 0.0 if as_drawn else 1.25 * room
                free = _free_near(pitch, spot.position, [point * flip for point in taken], gap)
                if free is None:
                    raise BadInput(f"{path}: players: no room for {pitch.players} robots a side on this pitch")
                append(spots, Spot(free, spot.heading))
                taken.append(free * flip)


def _is_legal(pitch: Pitch, sketch: dict[str, Any]) -> bool:
    """Whether the rules would accept the drawn spots from a team, and the robots clear each other and the ball."""
    robots = [Vec(x, y) * flip for key, flip in (("taking", 1), ("facing", -1)) for x, y, _ in sketch[key]]
    gap = max(pitch.rules.placement_gap, *(build.size for build in pitch.builds))
    reach = max(build.reach for build in pitch.builds)
    return (
        pitch.rules.placement_gap > 0.0
        and len(sketch["taking"]) == len(sketch["facing"]) == pitch.players
        and all(abs(robot.x) <= pitch.length / 2 and abs(robot.y) < pitch.width / 2 for robot in robots)
        and all(distance(robot, Vec(*sketch["ball"])) > reach for robot in robots)
        and all(distance(*pair) > gap for pair in itertools.combinations(robots, 2))
    )


def _inside(pitch: Pitch, point: Vec, margin: float) -> Vec:
    """The point, brought `margin` inside the lines and the walls across the corners."""
    point = on_pitch(pitch, point, margin)
    most, out = (pitch.length + pitch.width) / 2 - pitch.corner_cut - math.sqrt(2) * margin, abs(point.x) + abs(point.y)
    return point if out <= most else point * (max(most, 0.0) / out)


def _for_players(spots: list[Spot], pitch: Pitch) -> list[Spot]:
    """A small team keeps the first spots and the last. A large one's extra players line up in its own half."""
    extra = pitch.players - len(spots)
    if extra <= 0:
        return [*spots[: pitch.players - 1], spots[-1]]
    line = [Spot(Vec(-0.18 * pitch.length, pitch.width * ((n + 0.5) / extra - 0.5)), 0.0) for n in range(extra)]
    middle = (len(spots) + 1) // 2
    return [*spots[:middle], *line, *spots[middle:]]


def _free_near(pitch: Pitch, wanted: Vec, taken: list[Vec], gap: float) -> Vec | None:
    """The wanted spot, or the nearest to it that is free and outside the areas."""
    steps = sorted(itertools.product(range(-4, 5), repeat=2), key=lambda step: math.hypot(*step))
    for step in steps:
        spot = wanted + Vec(*step) * gap
        in_area = in_our_area(pitch, spot, 0.0) or in_their_area(pitch, spot, 0.0)
        usable = spot == wanted or (spot == _inside(pitch, spot, gap / 2) and not in_area)
        if usable and all(distance(spot, point) >= gap for point in taken):
            return spot
    return None
