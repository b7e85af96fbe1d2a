"""The messages of FIRASim and VSSReferee. Each reader gives None for bytes that are no usable message."""

import math
from collections.abc import Sequence
from enum import IntEnum
from typing import Any

from soccer_bringup.backends.protobuf import message_classes, parsed

FARTHEST = 10.0  # No body is this far from the centre spot, in m.
FASTEST = 1000.0  # Nor is any this fast, in m/s or rad/s.


class Colour(IntEnum):
    BLUE = 0
    YELLOW = 1
    NONE = 2


class Foul(IntEnum):
    """The league's name for every command of its referee."""

    FREE_KICK = 0
    PENALTY_KICK = 1
    GOAL_KICK = 2
    FREE_BALL = 3
    KICKOFF = 4
    STOP = 5
    GAME_ON = 6
    HALT = 7


def _doubles(first: int, names: str) -> dict[str, tuple[int, Any]]:
    return {name: (number, "double") for number, name in enumerate(names.split(), first)}


_CLASSES = message_classes(
    "swarm_soccer_vsss",
    {
        "Ball": _doubles(1, "x y z vx vy"),
        "Robot": {"robot_id": (1, "uint32"), **_doubles(2, "x y orientation vx vy vorientation")},
        "Frame": {"ball": (1, "Ball"), "robots_yellow": (2, ["Robot"]), "robots_blue": (3, ["Robot"])},
        "Field": _doubles(1, "width length goal_width goal_depth center_radius penalty_width penalty_depth"),
        "Environment": {
            "step": (1, "uint32"),
            "frame": (2, "Frame"),
            "field": (3, "Field"),
            "goals_blue": (4, "uint32"),
            "goals_yellow": (5, "uint32"),
        },
        "Command": {"id": (1, "uint32"), "yellowteam": (2, "bool"), **_doubles(6, "wheel_left wheel_right")},
        "Commands": {"robot_commands": (1, ["Command"])},
        "BallReplacement": _doubles(1, "x y vx vy"),
        "RobotReplacement": {"position": (1, "Robot"), "yellowteam": (5, "bool")},
        "Replacement": {"ball": (1, "BallReplacement"), "robots": (2, ["RobotReplacement"])},
        "Packet": {"cmd": (1, "Commands"), "replace": (2, "Replacement")},
        "RefereeCommand": {
            "foul": (1, "uint32"),
            "teamcolor": (2, "uint32"),
            "quadrant": (3, "uint32"),
            "timestamp": (4, "double"),
            "half": (5, "uint32"),
        },
        "Team": {"teamcolor": (1, "uint32"), "robots": (2, ["Robot"])},
        "Placement": {"world": (1, "Team")},
    },
)
Environment, Packet = _CLASSES["Environment"], _CLASSES["Packet"]
RefereeCommand, Placement = _CLASSES["RefereeCommand"], _CLASSES["Placement"]


def read_state(data: bytes) -> Any:
    state = parsed(Environment, data)
    if not state or not state.frame.ListFields():
        return None
    frame = state.frame
    return state if _possible([*frame.robots_blue, *frame.robots_yellow], frame.ball) else None


def read_packet(data: bytes) -> Any:
    packet = parsed(Packet, data)
    if not packet or not packet.ListFields():
        return None
    finite = all(math.isfinite(each.wheel_left + each.wheel_right) for each in packet.cmd.robot_commands)
    robots = [each.position for each in packet.replace.robots]
    return packet if finite and _possible(robots, packet.replace.ball) else None


def read_command(data: bytes) -> Any:
    """No bytes at all are a free kick for blue, since proto3 leaves zeros out."""
    command = parsed(RefereeCommand, data)
    if not command or (data and not command.ListFields()):
        return None
    known = command.foul <= max(Foul) and command.teamcolor <= max(Colour) and command.quadrant <= 4
    return command if known and command.half <= 5 and math.isfinite(command.timestamp) else None


def read_placement(data: bytes) -> Any:
    """The team that is placed."""
    placement = parsed(Placement, data)
    if not placement or not placement.HasField("world") or placement.world.teamcolor >= Colour.NONE:
        return None
    return placement.world if _possible(placement.world.robots) else None


def _possible(robots: Sequence[Any], *balls: Any) -> bool:
    """Each comparison is false for a NaN too."""
    return all(abs(each.orientation) + abs(each.vorientation) < FASTEST for each in robots) and all(
        abs(each.x) + abs(each.y) < FARTHEST and abs(each.vx) + abs(each.vy) < FASTEST for each in (*robots, *balls)
    )
