"""Saving and restoring play in place, which is much quicker than copying it."""

import ctypes
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, get_origin

from soccer_brains.native import Plug, Record, Slots


class Snapshot:
    """The bytes of some records as they are now. It keeps the records alive, and with them their plugs."""

    def __init__(self, records: list[Record]) -> None:
        self.records = records
        self._copies = [record.copy() for record in records]
        self._views: list[tuple[memoryview, memoryview]] = []

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_views": []}

    def restore(self) -> None:
        if not self._views:
            self._views = [(_bytes(now), _bytes(then)) for now, then in zip(self.records, self._copies, strict=True)]
        for memory, content in self._views:
            memory[:] = content


def changing_records(root: Record) -> list[Record]:
    """The record, and each state that its plugs lead to, unless that is constant or lies within another record."""
    found = {id(root): root}
    for record in (queue := [root]):
        for plug in nested(record, Plug):
            state = plug.state
            own_memory = state._b_base_ is None and ctypes.sizeof(state)
            if own_memory and id(state) not in found and not getattr(state, "constant", False):
                found[id(state)] = state
                queue.append(state)
    return list(found.values())


def nested(record: Any, wanted: type) -> Iterator[Any]:
    """Each field of that type, at any depth. Plugs are not followed."""
    if isinstance(record, Slots):
        parts = list(record) if _holds(record.item, wanted) else []
    else:
        parts = []
        for name in _fields_with(record.__class__, wanted):
            with suppress(ValueError):  # A plug may never have been set.
                parts.append(getattr(record, name))
    for part in parts:
        yield from [part] if isinstance(part, wanted) else nested(part, wanted)


@cache
def _fields_with(kind: Any, wanted: type) -> list[str]:
    return [name for name, each in kind.kinds.items() if _holds(each, wanted)]


@cache
def _holds(kind: Any, wanted: type) -> bool:
    if wanted in (kind, get_origin(kind)):
        return True
    if get_origin(kind) or not issubclass(kind, Record):
        return False
    return _holds(kind.item, wanted) if issubclass(kind, Slots) else bool(_fields_with(kind, wanted))


def _bytes(record: Any) -> memoryview:
    return memoryview(record).cast("B")
