"""The messages of every frame, read straight from their CDR bytes.

rclpy takes longer to build their objects than a player takes to play the frame.
Each reader raises BadInput for bytes that are not such a message.
"""

import struct
from array import array
from collections.abc import Callable, Sequence
from functools import wraps
from typing import NamedTuple, TypeVar

from soccer_brains.errors import BadInput

SECOND = 1_000_000_000
START = 4  # The bytes before it name the encoding. Alignment counts from here.
BODY = START + 8  # What follows the stamp.
POSE, TWIST = 7, 6  # Numbers in each: a translation and a quaternion; a linear and an angular velocity.
MAX_BYTES = 64 * 1024  # Over ten times the largest that a match sends.

Rows = Sequence[Sequence[float]]
T = TypeVar("T")


class KeyValue(NamedTuple):
    key: str
    value: str


class Status(NamedTuple):
    name: str
    message: str
    values: list[KeyValue]


class Statuses(NamedTuple):
    """What is used of a DiagnosticArray."""

    status: list[Status]


class Joints(NamedTuple):
    """What is used of a JointState."""

    name: list[str]
    velocity: array


def _reader(read: Callable[[bytes], T]) -> Callable[[bytes], T]:
    @wraps(read)
    def checked(data: bytes) -> T:
        if len(data) > MAX_BYTES:
            raise BadInput(f"the message is larger than the limit of {MAX_BYTES // 1024} KiB")
        try:
            return read(data)
        except (struct.error, IndexError):
            raise BadInput("the message is cut short") from None

    return checked


@_reader
def stamp_in(data: bytes) -> int:
    seconds, nanoseconds = struct.unpack_from(f"{_order(data)}iI", data, START)
    return seconds * SECOND + nanoseconds


def unstamped(data: bytes) -> bytes:
    """The same message with a stamp of zero."""
    return data[:START] + bytes(BODY - START) + data[BODY:]


@_reader
def poses_and_twists(state: bytes) -> tuple[Rows, Rows]:
    """The numbers of each transform and each twist of a MultiDOFJointState."""
    at, _ = _strings(state, *_count(state, _after_header(state)))
    at, poses = _numbers(state, at, POSE)
    twists = _numbers(state, at, TWIST)[1]
    order = _order(state)
    return list(struct.iter_unpack(f"{order}{POSE}d", poses)), list(struct.iter_unpack(f"{order}{TWIST}d", twists))


@_reader
def statuses(data: bytes) -> Statuses:
    at, count = _count(data, _after_header(data))
    found = []
    for _ in range(count):
        at, (name, message, _hardware) = _strings(data, at + 1, 3)  # The first byte is the level.
        at, pairs = _count(data, at)
        at, texts = _strings(data, at, 2 * pairs)
        found.append(Status(name, message, list(map(KeyValue, texts[::2], texts[1::2]))))
    return Statuses(found)


@_reader
def joints(data: bytes) -> Joints:
    at, names = _strings(data, *_count(data, _after_header(data)))
    at, _positions = _numbers(data, at)
    _, speeds = _numbers(data, at)
    return Joints(names, array("d", struct.unpack(f"{_order(data)}{len(speeds) // 8}d", speeds)))


def _order(data: bytes) -> str:
    return "<" if data[1] & 1 else ">"


def _after_header(data: bytes) -> int:
    return _strings(data, BODY, 1)[0]


def _count(data: bytes, at: int) -> tuple[int, int]:
    """Like the two below, gives the place that follows what it has read, and that."""
    at += -at % 4
    return at + 4, struct.unpack_from(f"{_order(data)}I", data, at)[0]


def _strings(data: bytes, at: int, count: int) -> tuple[int, list[str]]:
    length, texts = struct.Struct(f"{_order(data)}I").unpack_from, []
    for _ in range(count):
        start = at + -at % 4 + 4
        at = start + length(data, start - 4)[0]
        texts.append(data[start : at - 1].decode(errors="replace"))
    if at > len(data):
        raise IndexError
    return at, texts


def _numbers(data: bytes, at: int, width: int = 1) -> tuple[int, bytes]:
    at, count = _count(data, at)
    at += (START - at) % 8 if count else 0
    end = at + 8 * width * count
    if end > len(data):
        raise IndexError
    return end, data[at:end]
