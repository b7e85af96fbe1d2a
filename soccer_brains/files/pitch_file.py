"""Pitch files. One holds what differs from its `base`, a shipped pitch (by default `aiwc`)."""

import logging
import math
from pathlib import Path
from typing import Any

from soccer_brains.errors import BadInput
from soccer_brains.files.layouts import RESTARTS, lay_out
from soccer_brains.files.reader import (
    header_keys,
    locate,
    merged,
    one_of,
    read_yaml,
    section,
    settings_of,
    shipped,
    validate,
    written,
)
from soccer_brains.geometry import distance
from soccer_brains.native import Record, append
from soccer_brains.pitch import (
    MAX_LAG,
    THESIS_LENGTH,
    Build,
    Dive,
    DiveMove,
    Pitch,
    Restart,
    Role,
    Rules,
    RuleSet,
    fastest_robot,
)
from soccer_brains.restarts import has_restart

log = logging.getLogger(__name__)

FORMAT = 1
THESIS_SPEED = 1.31  # A player's, in pixels a turn.
LONGEST_CROSSING = 120.0  # Robots that need longer to cross the pitch find only dead balls. In s.
PARTS = ("goal", "penalty_area", "ball", "kicker", "dribbler", "jumping", "diving", "rules")
DIVES = ("fall", "tilt", "low", "high", "hop", "leap")
OWN_KEYS = {  # What one set of rules reads and the other does not. A set that is not listed may have any key.
    "aiwc": [
        *(("rules", key) for key in ("loiter_time", "crowd", "crowd_radius", "crowd_time")),
        *(("rules", key) for key in ("hold_time", "drop_height")),
        *(("restarts", key) for key in ("corner", "own_corner", "drop_spot")),
    ],
    "vsss": [
        *(("rules", key) for key in ("outer_depth", "outer_width", "outer_defenders", "outer_attackers")),
        ("rules", "contest_radius"),
        ("restarts", "free_ball"),
    ],
}


def load_pitch(name: str) -> Pitch:
    """The shipped pitch or pitch file of that name."""
    path = locate("pitches", name)
    data = validate(path, _PITCH, _with_base(path))
    pitch = _filled(Pitch(rules=Rules()), data)
    for part in PARTS:
        _filled(getattr(pitch, part), data[part])
    for dive in Dive:
        move = DiveMove(**data["dives"].get(dive.name.lower().partition("_")[0], {}))
        move.lean *= -1 if dive.name.endswith("RIGHT") else 1
        append(pitch.diving.moves, move)
    for shirt in range(pitch.players):
        append(pitch.builds, _build(data["robots"][role_of(pitch, shirt).name.lower()], pitch))
    pitch.ball.travel_time = 2 / max(pitch.ball.drag, 0.2)
    pitch.pixel = pitch.length / THESIS_LENGTH
    pitch.turn = pitch.pixel * THESIS_SPEED / pitch.builds[-1].top_speed
    _check_fit(path, pitch)
    for part, key in OWN_KEYS.get(written(pitch.rules.name), ()):
        if part == "restarts" and key not in data[part]:
            raise BadInput(f"{path}: restarts.{key}: missing")
    lay_out(path, pitch, data["restarts"])
    _check_free_ball(path, pitch)
    roll = pitch.kicker.top_speed / (pitch.ball.drag + 2 * pitch.ball.deceleration / pitch.kicker.top_speed)
    if pitch.length > roll:
        log.warning("%s: length: the fastest kick rolls only %.3g m, so expect few shots or none", path, roll)
    return pitch


def role_of(pitch: Pitch, shirt: int) -> Role:
    """The entry of a file's `robots` that describes that shirt."""
    return Role.KEEPER if shirt == 0 else Role.DEFENDER if 2 * shirt < pitch.players else Role.FORWARD


def _with_base(path: Path, wanted: str = "") -> dict[str, Any]:
    """The file laid over its bases. A base gives way to its variant for the `wanted` rules, if it has one."""
    data, pitches = read_yaml(path), shipped("pitches")
    base = pitches[validate(f"{path}: base", one_of(pitches), data.pop("base", "aiwc"))]
    if base == path:
        return data
    variant = path.parent / f"{wanted}_rules" / path.name
    if wanted and variant.is_file():
        data |= read_yaml(variant)
    name = _chosen_rules(path, data)
    inherited = _with_base(base, wanted or name)
    name = name or inherited["rules"]["name"]
    for other in OWN_KEYS.keys() - {name} if name in OWN_KEYS else ():
        for part, key in OWN_KEYS[other]:
            if key in _section(data, part):
                raise BadInput(f"{path}: {part}.{key}: is not part of the {name} rules")
            inherited[part].pop(key, None)
    return merged(inherited, data)


def _chosen_rules(path: Path, data: dict[str, Any]) -> str:
    """The rules that the file names, or "" for its base's. Keys that only `aiwc` has are as good as its name."""
    if "name" in _section(data, "rules"):
        return str(validate(f"{path}: rules.name", one_of(list(map(written, RuleSet))), data["rules"]["name"]))
    return "aiwc" if any(key in _section(data, part) for part, key in OWN_KEYS["aiwc"]) else ""


def _section(data: dict[str, Any], key: str) -> dict[str, Any]:
    """Anything but a mapping counts as empty here, and is refused when the whole is validated."""
    return data[key] if isinstance(data.get(key), dict) else {}


def _filled(record: Any, data: dict[str, Any]) -> Any:
    for name in record.settings:
        setattr(record, name, (record.defaults | data)[name])
    return record


def _build(data: dict[str, Any], pitch: Pitch) -> Build:
    build = Build(**data)
    build.pushes = not (build.kicks or build.dribbles)
    build.braking, build.turning = build.braking or build.acceleration, build.turning or build.acceleration
    build.radius = 0.6 * build.size  # Between the circles inside and round the square.
    build.reach = build.size / 2 + pitch.ball.radius
    build.start_up = build.top_speed / build.acceleration
    build.about_turn = 2 * math.sqrt(math.pi * build.axle / (2 * build.turning))
    return build


def _check_fit(path: Path, pitch: Pitch) -> None:
    """Refuse sizes that are each possible but cannot go together."""
    goal, area, diving = pitch.goal, pitch.penalty_area, pitch.diving
    body = 2 * max(build.radius for build in pitch.builds)
    ball = 2 * pitch.ball.radius
    nose = max((build.reach for build in pitch.builds if build.kicks or build.dribbles), default=0.0)
    crossing = max(LONGEST_CROSSING, pitch.rules.deadlock_time)
    drive = f"the fastest robot drives in {crossing:g} s", crossing * fastest_robot(pitch)
    limits = [
        ("length", pitch.length, *drive),
        ("width", pitch.width, *drive),
        ("goal.width", goal.width, "the pitch's width between its corners", pitch.width - 2 * pitch.corner_cut),
        ("goal.width", goal.width, "the penalty area's width", area.width),
        ("goal.height", goal.height, "wall_height", pitch.wall_height),
        ("penalty_area.width", area.width, "the pitch's width", pitch.width),
        ("penalty_area.depth", area.depth, "half the pitch's length", pitch.length / 2),
        ("centre_radius", pitch.centre_radius, "half the pitch's width", pitch.width / 2),
        ("corner_cut", pitch.corner_cut, "a quarter of the pitch's length", pitch.length / 4),
        ("ball.radius: the ball", ball, "the goal's mouth and depth", min(goal.width, goal.height, goal.depth)),
        ("robots: a robot's width", body, "the goal's width", goal.width),
        ("ball.radius, with half a robot's size", nose, "kicker.reach", pitch.kicker.reach),
        ("ball.radius, with half a robot's size", nose, "dribbler.carry", pitch.dribbler.carry),
        ("dribbler.carry", pitch.dribbler.carry, "kicker.reach", pitch.kicker.reach),
        ("dribbler.carry", pitch.dribbler.carry, "dribbler.keep", pitch.dribbler.keep),
        ("kicker.wind_up", pitch.kicker.wind_up, "kicker.duration", pitch.kicker.duration),
        ("diving.push_start", diving.push_start, "diving.push_end", diving.push_end),
        ("diving.down_time", diving.down_time, "diving.recovery", diving.recovery),
        ("command_lag", pitch.command_lag, f"{MAX_LAG} frames", MAX_LAG * pitch.frame),
        *(("robots: acceleration", build.acceleration, "braking", build.braking) for build in pitch.builds),
    ]
    if pitch.ball.drag + pitch.ball.deceleration < 0.01:
        raise BadInput(f"{path}: ball.drag: it or ball.deceleration must be at least 0.01, or the ball never stops")
    for field, size, bound, most in limits:
        if size > most:
            raise BadInput(f"{path}: {field}: {size:g} is more than {bound} ({most:g})")


def _check_free_ball(path: Path, pitch: Pitch) -> None:
    """Refuse a limit under which each free ball would be called again before anybody has played it."""
    if has_restart(pitch, Restart.FREE_BALL):
        layout, build = pitch.layouts[Restart.FREE_BALL], pitch.builds[-1]
        run = distance(layout.ball, layout.taking[layout.taker].position)
        least = 2 * (math.sqrt(2 * run / build.acceleration) + run / build.top_speed)
        if pitch.rules.deadlock_time < least:
            raise BadInput(f"{path}: rules.deadlock_time: a robot needs up to {least:.2g} s to play a free ball")


def _whole(record: type[Record]) -> Any:
    return section(settings_of(record), required=record.settings.keys() - record.defaults.keys())


_PITCH = section(
    {
        **settings_of(Pitch),
        **{part: _whole(Pitch.kinds[part]) for part in PARTS},
        **header_keys(FORMAT),
        "name": object,
        "calibration": object,  # Of real robots, which a hardware file reads and checks.
        "robots": section({role.name.lower(): _whole(Build) for role in Role}),
        "dives": section({name: _whole(DiveMove) for name in DIVES}),
        "restarts": RESTARTS,
    }
)
