"""Makes and serializes ROS 2 messages without ROS, through rosbags."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from rosbags.interfaces import Nodetype
from rosbags.typesys import Stores, get_typestore

TYPES = get_typestore(Stores.ROS2_JAZZY)  # The types in use are alike in every release.
TIME = "builtin_interfaces/msg/Time"


def blank(kind: str) -> Any:
    """A new message with every field at its zero."""
    return _maker(kind)()


def serialized(message: Any) -> bytes:
    return bytes(TYPES.serialize_cdr(message, message.__msgtype__, little_endian=True))


@cache
def stamp_size() -> int:
    """A message with a header starts with the bytes of its stamp, just as if that were a message of its own."""
    return len(serialized(blank(TIME)))


def serialized_stamp(stamp: int) -> bytes:
    return serialized(TYPES.types[TIME](*divmod(stamp, 10**9)))


@cache
def _maker(kind: str) -> Callable[[], Any]:
    new, zeros = TYPES.types[kind], [_zero(*shape) for _, shape in TYPES.fielddefs[kind][1]]
    return lambda: new(*[zero() for zero in zeros])


def _zero(node: Nodetype, detail: Any) -> Callable[[], Any]:
    if node == Nodetype.NAME:
        return _maker(detail)
    if node == Nodetype.BASE:
        return str if detail[0] == "string" else float if detail[0].startswith("float") else int
    (item, item_detail), _ = detail
    return partial(np.empty, 0, item_detail[0]) if item == Nodetype.BASE and item_detail[0] != "string" else list
