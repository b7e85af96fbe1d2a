"""Annotated classes laid out as C structs, which Python and compiled code share without copying."""

import ctypes
import enum
import inspect
import operator
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar, get_args, get_origin

from soccer_brains.native.copyable import Copying

T = TypeVar("T")

_initialise: Any = ctypes.Structure.__init__

Callback = Callable[[], None]  # A field through which compiled code calls Python. Exceptions pass through.

OPERATORS = {  # The methods of a `@value` class that compiled code can use.
    "__add__": (operator.add, operator.iadd),
    "__sub__": (operator.sub, operator.isub),
    "__mul__": (operator.mul, operator.imul),
    "__truediv__": (operator.truediv, operator.itruediv),
    "__neg__": (operator.neg,),
    "__abs__": (abs,),
}


class Setting(NamedTuple):
    """A field that files and ROS parameters may set."""

    low: float
    high: float
    meaning: str
    default: Any


def setting(low: float, high: float, meaning: str, default: Any = None) -> Any:
    """Declare a field's limits, its meaning and its default."""
    return Setting(low, high, meaning, default)


def slots(capacity: int) -> Any:
    """Declare the most items that a `Slots` field holds."""
    return capacity


class ValueClass(type):
    """The class of every `@value` class."""


def value(cls: type[T]) -> type[T]:
    """Let a NamedTuple be a field of records, and be built and passed in compiled code."""
    body = {"__slots__": (), "__module__": cls.__module__, "__doc__": cls.__doc__}
    return ValueClass(cls.__name__, (cls,), body)  # type: ignore[return-value]


def members(cls: type) -> dict[str, Any]:
    """The names and types of a `@value` class's fields."""
    return inspect.get_annotations(cls.__mro__[1])


class PlugPointers(ctypes.Structure):
    """A plug as a record keeps it. `plug` keeps the state alive."""

    _fields_ = (("code", ctypes.c_void_p), ("state", ctypes.c_void_p), ("plug", ctypes.py_object))


class Storage(NamedTuple):
    """How a type is kept in a struct. `load` and `store` are None where ctypes needs no help."""

    ctype: Any
    load: Callable[[Any], Any] | None = None
    store: Callable[[Any], Any] | None = None
    pickled: Callable[[Any], Any] = lambda content: content  # What stands in for the content in a copy.


@cache
def _intern(text: str) -> Any:
    return ctypes.create_string_buffer(text.encode())


def _address_of(text: Any) -> int:
    """A str is kept for ever. Text that keeps changing can be given as a ctypes buffer, which its owner keeps."""
    return ctypes.addressof(_intern(text) if isinstance(text, str) else text)


def _text_at(address: int) -> str:
    return ctypes.string_at(address).decode(errors="replace") if address else ""


@cache
def storage(kind: Any) -> Storage:
    if kind in (float, int, bool):
        return Storage({float: ctypes.c_double, int: ctypes.c_int64, bool: ctypes.c_bool}[kind])
    if kind is str:  # The address of a constant, which only this process can read.
        return Storage(ctypes.c_uint64, _text_at, _address_of)
    if kind == Callback:
        return Storage(ctypes.py_object)
    if get_origin(kind):
        return get_origin(kind).storage()
    if issubclass(kind, enum.IntEnum):
        return Storage(ctypes.c_int64, kind, int)
    if isinstance(kind, ValueClass):
        return _value_storage(kind)
    return Storage(kind)


def _value_storage(kind: Any) -> Storage:
    fields = members(kind)
    if set(fields.values()) == {float}:
        return Storage(ctypes.c_double * len(fields), lambda raw: kind(*raw[:]), tuple)
    struct = _Layout(kind.__name__, (Record,), {"__annotations__": fields})
    return Storage(
        struct,
        lambda raw: kind(*(getattr(raw, name) for name in fields)),
        partial(_filled, struct),
    )


def _filled(struct: Any, values: Any) -> Any:
    raw = struct.__new__(struct)
    _initialise(raw, *values)
    return raw


def _converted(raw: Any, kept: Storage) -> property:
    load: Any = kept.load
    store: Any = kept.store
    return property(lambda self: load(raw.__get__(self)), lambda self, new: raw.__set__(self, store(new)))


class _Layout(type(ctypes.Structure)):  # type: ignore[misc]
    """Turns a class's annotations into the fields of a struct."""

    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> Any:
        return super().__new__(cls, name, bases, {**body, "__slots__": ()})

    def __init__(cls: Any, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> None:
        super().__init__(name, bases, body)
        kinds = {
            field: sized(*get_args(kind), body[field]) if get_origin(kind) and field in body else kind
            for field, kind in inspect.get_annotations(cls).items()
            if get_origin(kind) is not ClassVar
        }
        declared = {field: body[field] for field in kinds if isinstance(body.get(field), Setting)}
        cls._fields_ = [(field, storage(kind).ctype) for field, kind in kinds.items()]
        cls.kinds = getattr(cls, "kinds", {}) | kinds
        cls.settings = getattr(cls, "settings", {}) | declared
        cls.defaults = {field: each.default for field, each in cls.settings.items() if each.default is not None}
        cls.offsets = getattr(cls, "offsets", {}) | {field: getattr(cls, field).offset for field in kinds}
        for field, kind in kinds.items():
            if storage(kind).load:
                setattr(cls, field, _converted(getattr(cls, field), storage(kind)))


if TYPE_CHECKING:

    class _Struct: ...

else:
    _Struct = _Layout("_Struct", (ctypes.Structure,), {})


class Record(_Struct):
    """Mutable state with a fixed layout. Fields start at zero, or at their setting's default.

    A field is a float, int, bool, str, IntEnum, `@value`, Record, `Slots`, `Plug` or `Callback`.
    Reading a nested record gives a view of it; assigning one copies it. `copy` shares its plugs and callbacks, while
    a deep copy or a pickle has its own.
    """

    kinds: ClassVar[dict[str, Any]]
    settings: ClassVar[dict[str, Setting]]
    defaults: ClassVar[dict[str, Any]]
    offsets: ClassVar[dict[str, int]]

    def __init__(self, **fields: Any) -> None:
        _initialise(self, **self.defaults | fields)

    def copy(self: T) -> T:
        return type(self).from_buffer_copy(self)  # type: ignore[attr-defined]

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        """While a `Copyable` is being copied, a nested record becomes a view into the copy of the record around it."""
        view: Any = self
        if view._b_base_ is None or not Copying.live:
            return *self._blank(), self.__getstate__()
        outer = view._b_base_
        if isinstance(outer, ctypes.Array):
            index = (ctypes.addressof(view) - ctypes.addressof(outer)) // max(ctypes.sizeof(view), 1)
            return _item_of, (outer._b_base_, index)
        place = type(self), ctypes.addressof(view) - ctypes.addressof(outer)
        return getattr, (
            outer,
            next(name for name, kind in outer.kinds.items() if (kind, outer.offsets[name]) == place),
        )

    def _blank(self) -> tuple[Any, ...]:
        return _zeroed, (type(self),)

    def __getstate__(self) -> Any:
        """The record's bytes, or its fields if the bytes would hold addresses of text, plugs or callbacks."""
        if not _has_addresses(type(self)):  # type: ignore[arg-type]
            return (bytes(self),)  # type: ignore[call-overload]
        fields = {}
        for name, kind in self.kinds.items():
            with suppress(ValueError):  # A plug or a callback may never have been set.
                fields[name] = _packed(kind, getattr(self, name))
        return (fields,)

    def __setstate__(self, state: Any) -> None:
        (content,) = state
        if not isinstance(content, bytes):
            self._fill(content)
        elif len(content) != ctypes.sizeof(self):  # type: ignore[arg-type]
            raise ValueError(f"this {type(self).__name__} was pickled by a version in which it had other fields")
        else:
            ctypes.memmove(ctypes.addressof(self), content, len(content))  # type: ignore[arg-type]

    def _fill(self, fields: Any) -> None:
        for name, packed in fields.items():
            if _is_record(self.kinds[name]):
                getattr(self, name).__setstate__(packed)
            else:
                setattr(self, name, packed)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in self.kinds)})"


class Slots(Record, Generic[T]):
    """A list with a fixed capacity, empty at first. Set `count` to change its length.

    Write the items that a larger count adds before reading them: a copy need not keep those past the end.
    """

    count: int

    item: ClassVar[Any]
    capacity: ClassVar[int]
    items: ClassVar[Any]

    def __setattr__(self, name: str, new: Any) -> None:
        if name == "count" and not 0 <= new <= self.capacity:  # Compiled code relies on it.
            raise IndexError("index out of range")
        super().__setattr__(name, new)

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, index: int) -> T:
        if isinstance(index, slice):  # Not in compiled code.
            return list(self)[index]
        raw, load = self.items[range(self.count)[index]], storage(self.item).load
        return load(raw) if load else raw

    def __setitem__(self, index: int, new: T) -> None:
        store = storage(self.item).store
        self.items[range(self.count)[index]] = store(new) if store else new

    def __iter__(self) -> Iterator[T]:
        raw, load = self.items[: self.count], storage(self.item).load
        return map(load, raw) if load else iter(raw)

    def __repr__(self) -> str:
        return repr(list(self))

    def _blank(self) -> tuple[Any, ...]:
        return _empty_slots, (self.item, self.capacity)

    def __getstate__(self) -> Any:
        return ([_packed(self.item, each) for each in self],) if _has_addresses(self.item) else super().__getstate__()

    def _fill(self, items: Any) -> None:
        self.count = len(items)
        for index, packed in enumerate(items):
            if _is_record(self.item):
                self.items[index].__setstate__(packed)
            else:
                self[index] = packed


def _is_record(kind: Any) -> bool:
    return isinstance(kind, _Layout)


@cache
def _has_addresses(kind: Any) -> bool:
    if isinstance(kind, ValueClass):
        return any(map(_has_addresses, members(kind).values()))
    if _is_record(kind):
        return _has_addresses(kind.item) if issubclass(kind, Slots) else any(map(_has_addresses, kind.kinds.values()))
    return kind is str or get_origin(kind) is not None


def _packed(kind: Any, content: Any) -> Any:
    return content.__getstate__() if _is_record(kind) else storage(kind).pickled(content)


def _zeroed(cls: Any) -> Record:
    return cls.__new__(cls)


def _empty_slots(item: Any, capacity: int) -> Record:
    return sized(item, capacity)()


def _item_of(row: Slots[T], index: int) -> T:
    return row.items[index]


@cache
def sized(item: Any, capacity: int) -> Any:
    """The class of `Slots` of that item and capacity."""
    name = f"{item.__module__}.{item.__name__}x{capacity}"
    body = {"item": item, "capacity": capacity, "__annotations__": {"items": storage(item).ctype * capacity}}
    return _Layout(name, (Slots,), body)


def append(row: Slots[T], new: T) -> None:
    row.count += 1
    row[-1] = new
