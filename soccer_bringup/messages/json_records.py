"""Converts any record to JSON data and back, by the types of its fields."""

import enum
import math
from collections.abc import Callable
from functools import cache
from typing import Any

from soccer_brains.native import Record, Slots, append
from soccer_brains.native.records import members

MAX_TEXT = 1000
LARGEST = 1e30  # Products of several such numbers are still finite.


@cache
def fields(kind: Any) -> dict[str, Any]:
    """The names and types of the fields of a record or `@value`."""
    return kind.kinds if issubclass(kind, Record) else members(kind)


def plain(thing: Any) -> Any:
    """An enum gives its name, a record a dict, and `Slots` and tuples a list."""
    if isinstance(thing, enum.Enum):
        return thing.name.lower()
    if isinstance(thing, int | float | str):
        return thing
    if isinstance(thing, Slots | tuple):
        return [plain(each) for each in thing]
    return {name: plain(getattr(thing, name)) for name in thing.kinds}


@cache
def restorer(kind: Any) -> Callable[[Any], Any]:
    """The inverse of `plain` for one type. It skips unknown fields, so that newer senders are understood,
    and raises ValueError for data of another shape."""
    if kind in (float, int, bool, str):
        return {float: _finite, int: _whole, bool: bool, str: _text}[kind]
    if issubclass(kind, enum.Enum):
        return lambda name: _member(kind, name)
    if issubclass(kind, Slots):
        return lambda items: _row(kind, items)
    parts = {name: restorer(each) for name, each in fields(kind).items()}

    def restore(data: Any) -> Any:
        try:
            given = data if isinstance(data, dict) else dict(zip(parts, data, strict=True))
            return kind(**{name: parts[name](each) for name, each in given.items() if name in parts})
        except TypeError:
            raise ValueError(f"expected {', '.join(parts)}") from None

    return restore


def _finite(given: Any) -> float:
    if not isinstance(given, int | float) or not abs(given) < LARGEST:
        raise ValueError(f"expected a finite number under {LARGEST:g}, not {given!r:.40}")
    return float(given)


def _whole(given: Any) -> int:
    if not abs(_finite(given)) < 2.0**63 or given != math.floor(given):
        raise ValueError(f"expected a whole number, not {given!r}")
    return int(given)


def _text(given: Any) -> str:
    return str(given)[:MAX_TEXT]


def _member(kind: Any, name: Any) -> Any:
    try:
        return kind[name.upper()] if isinstance(name, str) else kind(name)
    except (KeyError, ValueError):
        raise ValueError(f"{name!r:.40} is not a {kind.__name__.lower()}") from None


def _row(kind: Any, items: Any) -> Any:
    if not isinstance(items, list) or len(items) > kind.capacity:
        raise ValueError(f"expected a list of at most {kind.capacity} items")
    row, restore = kind(), restorer(kind.item)
    for item in items:
        append(row, restore(item))
    return row
