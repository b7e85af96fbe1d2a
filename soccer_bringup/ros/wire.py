"""Stamps and states, read straight from a message's CDR bytes.

rclpy takes longer to build a state's objects than a player takes to play the frame.
"""

import struct
from collections.abc import Sequence

from soccer_brains.files.reader import BadInput

SECOND = 1_000_000_000
START = 4  # The bytes before it name the encoding. Alignment counts from here.
BODY = START + 8  # What follows the stamp.
POSE, TWIST = 7, 6  # Numbers in each: a translation and a quaternion; a linear and an angular velocity.

Rows = Sequence[Sequence[float]]


def stamp_in(data: bytes) -> int:
    seconds, nanoseconds = struct.unpack_from(f"{_order(data)}iI", data, START)
    return seconds * SECOND + nanoseconds


def unstamped(data: bytes) -> bytes:
    """The same message with a stamp of zero."""
    return data[:START] + bytes(BODY - START) + data[BODY:]


def poses_and_twists(state: bytes) -> tuple[Rows, Rows]:
    """The numbers of each transform and each twist of a MultiDOFJointState."""
    order = _order(state)
    try:
        at = _after_strings(state, order, BODY, 1)  # The frame's name.
        at, names = _count(state, order, at)
        at, poses = _rows(state, order, _after_strings(state, order, at, names), POSE)
        return poses, _rows(state, order, at, TWIST)[1]
    except struct.error:
        raise BadInput("state: the message is cut short") from None


def _order(data: bytes) -> str:
    return "<" if data[1] & 1 else ">"


def _count(data: bytes, order: str, at: int) -> tuple[int, int]:
    at += -at % 4
    return at + 4, struct.unpack_from(f"{order}I", data, at)[0]


def _after_strings(data: bytes, order: str, at: int, count: int) -> int:
    for _ in range(count):
        at, length = _count(data, order, at)
        at += length
    return at


def _rows(data: bytes, order: str, at: int, width: int) -> tuple[int, Rows]:
    at, count = _count(data, order, at)
    at += (START - at) % 8 if count else 0
    end = at + 8 * width * count
    return end, list(struct.iter_unpack(f"{order}{width}d", data[at:end]))
