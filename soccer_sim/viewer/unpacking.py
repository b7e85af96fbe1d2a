"""Reads all of a record at once, which is several times quicker than field by field."""

import ctypes
import struct
from typing import Any

from soccer_brains.native.records import storage


def flat(kind: Any) -> struct.Struct:
    """Unpacks a record or a value into its numbers, at any depth. Text comes as its address."""
    return struct.Struct(_codes(storage(kind).ctype))


def _codes(ctype: Any) -> str:
    if issubclass(ctype, ctypes.Array):
        return _codes(ctype._type_) * ctype._length_
    if issubclass(ctype, ctypes.Structure):
        fields = "".join(_codes(storage(kind).ctype) for kind in ctype.kinds.values())
        return f"0q{fields}0q"  # Both ends are aligned.
    return ctype._type_
