"""The raw input of the tracker, and the commands that were sent, as a recording keeps them.

The journal is a series of texts. Each is a JSON object whose `entries` are lists: a kind, a time in seconds, and the
other fields of that kind's class.
"""

import base64
import json
import math
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from soccer_brains.errors import BadInput

FORMAT = 1


class Packet(NamedTuple):
    """One of SSL-Vision's, as it arrived."""

    at: float
    sender: str
    data: bytes  # In base 64.


class Pose(NamedTuple):
    """A message of a pose topic."""

    at: float
    topic: str
    x: float
    y: float
    heading: float
    stamp: float


class Drive(NamedTuple):
    """A change of a robot's wheel speeds: those that the guard allowed, and those that it was told after its trim."""

    at: float
    robot: int
    left: float
    right: float
    told_left: float
    told_right: float


class Tick(NamedTuple):
    """The tracker has been run for this frame."""

    at: float
    frame: int


Entry = Packet | Pose | Drive | Tick
KINDS: dict[str, Any] = {kind.__name__.lower(): kind for kind in (Packet, Pose, Drive, Tick)}


def journal_text(entries: Iterable[Entry]) -> str:
    rows = [[type(entry).__name__.lower(), *entry] for entry in entries]
    return json.dumps({"format": FORMAT, "entries": rows}, separators=(",", ":"), default=_base64)


def read_journal(text: str) -> Iterator[Entry]:
    try:
        data = json.loads(text)
        if data["format"] > FORMAT:
            raise ValueError(f"format {data['format']} needs a newer swarm_soccer")
        entries = [_entry(KINDS[kind], values) for kind, *values in data["entries"]]
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        raise BadInput(f"sightings: not a journal: {error}") from None
    return iter(entries)


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _entry(kind: Any, values: list[Any]) -> Entry:
    types = (base64.b64decode if each is bytes else each for each in kind.__annotations__.values())
    entry = kind(*(convert(value) for convert, value in zip(types, values, strict=True)))
    if not all(map(math.isfinite, entry if kind is Drive else entry[:1])):
        raise ValueError("a time or a speed is not a number")
    return entry
