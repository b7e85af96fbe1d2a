"""Observations kept as bytes, which is quick in each frame, and read many at a time as arrays."""

import ctypes
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np

from soccer_brains.geometry import Vec
from soccer_brains.native import Record, Slots
from soccer_brains.observation import Observation, RobotState


def snapshot(seen: Observation, robots: int) -> bytes:
    """The observation up to the last of that many robots."""
    return bytes(seen)[: _layout(robots).itemsize]  # type: ignore[call-overload]


def as_array(snapshots: Iterable[bytes], robots: int) -> Any:
    """A structured array with a row for each, and an observation's fields. A `Vec` is an axis of two."""
    return np.frombuffer(b"".join(snapshots), _layout(robots))


@cache
def _layout(robots: int) -> Any:
    kinds, offsets = Observation.kinds, Observation.offsets
    row: type[Slots[RobotState]] = kinds["robots"]
    formats = [_dtype(kinds["game"]), _dtype(kinds["ball"]), (_dtype(RobotState), (robots,))]
    starts = [offsets["game"], offsets["ball"], offsets["robots"] + row.offsets["items"]]
    return np.dtype({"names": ["game", "ball", "robots"], "formats": formats, "offsets": starts})


def _dtype(kind: Any) -> Any:
    if kind is Vec:
        return np.dtype((float, 2))
    if not issubclass(kind, Record):
        return np.dtype(kind if kind in (float, bool) else np.int64)
    fields: Any = {"names": [*kind.kinds], "formats": [*map(_dtype, kind.kinds.values())]}
    return np.dtype(fields | {"offsets": [*kind.offsets.values()], "itemsize": ctypes.sizeof(kind)})
