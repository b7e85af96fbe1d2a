"""numba's types for our records, values, slots, plugs and callbacks."""

import enum
from functools import cache
from typing import Any, get_args, get_origin

from numba import extending, types
from numba.core.typing import templates

from soccer_brains.native.records import Callback, PlugPointers, Slots, ValueClass, members


class OfClass(types.Type):
    def __init__(self, cls: Any) -> None:
        self.cls = cls
        super().__init__(f"{cls.__module__}.{cls.__qualname__}")
        _by_name[self.name] = cls

    @property
    def key(self) -> Any:
        return self.cls

    def __reduce__(self) -> Any:  # For the cache: not every class of a user's can be pickled.
        return _named_type, (self.name,)


_by_name: dict[str, type] = {}


def _named_type(name: str) -> Any:
    return numba_type(_by_name[name])


class ValueType(OfClass):
    """An immutable struct, passed by value."""


class RecordType(OfClass):
    """A pointer to a record."""

    mutable = True


class SlotsType(RecordType, types.IterableType):
    @property
    def iterator_type(self) -> Any:
        return SlotsIterator(self)


class SlotsIterator(types.SimpleIteratorType):
    def __init__(self, row: SlotsType) -> None:
        self.row = row
        super().__init__(f"iter({row})", numba_type(row.cls.item))


class PlugType(types.Callable, types.Opaque):
    """A pointer to a `PlugPointers`."""

    def __init__(self, returns: Any) -> None:
        self.returns = returns
        super().__init__(f"Plug[{returns}]")

    def get_call_type(self, context: Any, args: Any, kws: Any) -> Any:
        return templates.signature(self.returns, *args, recvr=self)

    def get_call_signatures(self) -> Any:
        return (), True

    def get_impl_key(self, signature: Any) -> Any:
        return PlugPointers


class CallbackType(PlugType):
    """A Python object."""

    def __init__(self) -> None:
        super().__init__(types.none)
        self.name = "Callback"

    def get_impl_key(self, signature: Any) -> Any:
        return CallbackType


class TextType(types.Opaque):
    """A pointer to a constant string."""


TEXT = TextType("text")
SCALARS = {float: types.float64, int: types.int64, bool: types.boolean, str: TEXT, type(None): types.none}


@cache
def numba_type(kind: Any) -> Any:
    if kind in SCALARS:
        return SCALARS[kind]
    if kind == Callback:
        return CallbackType()
    if get_origin(kind):
        return PlugType(numba_type(get_args(kind)[0]))
    if issubclass(kind, enum.IntEnum):
        return types.IntEnumMember(kind, types.int64)
    if isinstance(kind, ValueClass):
        return ValueType(kind)
    return SlotsType(kind) if issubclass(kind, Slots) else RecordType(kind)


for _pointer in (RecordType, SlotsType, PlugType, CallbackType, TextType):
    extending.register_model(_pointer)(extending.models.OpaqueModel)


@extending.register_model(ValueType)
class _ValueModel(extending.models.StructModel):
    def __init__(self, manager: Any, of: ValueType) -> None:
        super().__init__(manager, of, [(name, numba_type(kind)) for name, kind in members(of.cls).items()])


@extending.register_model(SlotsIterator)
class _IteratorModel(extending.models.StructModel):
    def __init__(self, manager: Any, of: SlotsIterator) -> None:
        super().__init__(manager, of, [("row", of.row), ("index", types.EphemeralPointer(types.int64))])
