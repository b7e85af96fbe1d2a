"""Teaches numba our records, values, slots, plugs and callbacks. Nothing else in the project imports numba."""

import ctypes
import enum
import inspect
import operator
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, get_args, get_origin, get_type_hints

import numba
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils, imputils
from numba.core.typing import templates

from soccer_brains.native.plug import Socket
from soccer_brains.native.records import Callback, Slots, ValueClass, members, storage

OPERATORS = {
    "__add__": (operator.add, operator.iadd),
    "__sub__": (operator.sub, operator.isub),
    "__mul__": (operator.mul, operator.imul),
    "__truediv__": (operator.truediv, operator.itruediv),
    "__neg__": (operator.neg,),
    "__abs__": (abs,),
}


def build(function: Any, modules: list[ModuleType], folder: Path) -> tuple[Callable[..., Any], int]:
    """Compile `function` or load it from `folder`; give its Python entry and its address."""
    for module in modules:
        _expose(module)
    hints = {name: numba_type(kind) for name, kind in get_type_hints(function).items()}
    signature = hints.pop("return")(*hints.values())
    inner = isinstance(signature.return_type, ValueType)  # Python cannot be handed a compiled value.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        dispatcher = numba.njit(signature, cache=True, no_cpython_wrapper=inner, no_cfunc_wrapper=True)(function)
    finally:
        numba.config.CACHE_DIR = usual
    result = dispatcher.overloads[signature.args]
    _loaded.append(dispatcher)
    return function if inner else result.entry_point, result.library.get_pointer_to_function(result.fndesc.mangled_name)


_loaded: list[Any] = []  # Plugs hold bare addresses of this code.


@cache
def _expose(module: ModuleType) -> None:
    """Let compiled code call the module's functions and build its values."""
    for thing in vars(module).values():
        if inspect.isfunction(thing) and thing.__module__ == module.__name__:
            extending.register_jitable(no_cfunc_wrapper=True)(thing)
        elif isinstance(thing, ValueClass):
            _constructor(thing)


class _OfClass(types.Type):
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


class ValueType(_OfClass):
    """An immutable struct, passed by value."""


class RecordType(_OfClass):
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
    """A pointer to a socket."""

    def __init__(self, returns: Any) -> None:
        self.returns = returns
        super().__init__(f"Plug[{returns}]")

    def get_call_type(self, context: Any, args: Any, kws: Any) -> Any:
        return templates.signature(self.returns, *args, recvr=self)

    def get_call_signatures(self) -> Any:
        return (), True

    def get_impl_key(self, signature: Any) -> Any:
        return Socket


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


# Memory


def _shift(builder: Any, pointer: Any, offset: Any) -> Any:
    return builder.gep(pointer, [cgutils.intp_t(offset) if isinstance(offset, int) else offset], inbounds=True)


def _load(context: Any, builder: Any, of: Any, pointer: Any) -> Any:
    if isinstance(of, RecordType | PlugType):
        return pointer
    return context.unpack_value(builder, of, builder.bitcast(pointer, context.get_data_type(of).as_pointer()))


def _store(context: Any, builder: Any, of: Any, pointer: Any, new: Any) -> None:
    if isinstance(of, RecordType):
        cgutils.raw_memmove(builder, pointer, new, cgutils.intp_t(ctypes.sizeof(of.cls)), 1)
    else:
        context.pack_value(builder, of, new, builder.bitcast(pointer, context.get_data_type(of).as_pointer()))


@extending.unbox(RecordType)
def _unbox(of: RecordType, instance: Any, call: Any) -> Any:
    buffer = call.pyapi.alloca_buffer()
    failed = cgutils.is_not_null(call.builder, call.pyapi.get_buffer(instance, buffer))
    pointer = _load(call.context, call.builder, types.voidptr, buffer)  # A Py_buffer starts with its data.
    return extending.NativeValue(pointer, is_error=failed, cleanup=lambda: call.pyapi.release_buffer(buffer))


# Fields


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = _OfClass

    def generic_resolve(self, of: Any, name: str) -> Any:
        kinds = members(of.cls) if isinstance(of, ValueType) else of.cls.kinds
        return numba_type(kinds[name]) if name in kinds else None


@extending.lower_getattr_generic(ValueType)
def _get_member(context: Any, builder: Any, of: ValueType, struct: Any, name: str) -> Any:
    return builder.extract_value(struct, of.cls._fields.index(name))


@extending.lower_getattr_generic(RecordType)
def _get_field(context: Any, builder: Any, of: RecordType, record: Any, name: str) -> Any:
    return _load(context, builder, numba_type(of.cls.kinds[name]), _shift(builder, record, of.cls.offsets[name]))


@extending.lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    cls = signature.args[0].cls
    field = numba_type(cls.kinds[name])
    new = context.cast(builder, args[1], signature.args[1], field)
    _store(context, builder, field, _shift(builder, args[0], cls.offsets[name]), new)


# Values


@cache
def _constructor(cls: Any) -> Any:
    made = numba_type(cls)
    signature = made(*map(numba_type, members(cls).values())).replace(pysig=inspect.signature(cls))

    @extending.lower_builtin(cls, *signature.args)
    def construct(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return cgutils.make_anonymous_struct(builder, args)

    for name in OPERATORS.keys() & vars(cls.__mro__[1]).keys():
        for symbol in OPERATORS[name]:
            _overload(symbol, made, getattr(cls, name))
    extending.typeof_impl.register(cls)(lambda instance, purpose: made)
    body = {"key": cls, "generic": lambda self, args, kws: signature}
    return types.Function(type(cls.__name__, (templates.AbstractTemplate,), body))


def _overload(symbol: Any, owner: ValueType, method: Any) -> None:
    register = extending.overload(symbol, strict=False, jit_options={"no_cfunc_wrapper": True})
    register(lambda first, *others: method if first == owner else None)


extending.typeof_impl.register(ValueClass)(lambda cls, purpose: _constructor(cls))


@imputils.lower_constant(ValueType)
def _constant_value(context: Any, builder: Any, of: ValueType, constant: Any) -> Any:
    pairs = zip(members(of.cls).values(), constant, strict=True)
    parts = [context.get_constant_generic(builder, numba_type(kind), part) for kind, part in pairs]
    return cgutils.make_anonymous_struct(builder, parts)


@imputils.lower_constant(TextType)
def _constant_text(context: Any, builder: Any, of: TextType, constant: str) -> Any:
    return context.insert_const_string(builder.module, constant)


@extending.lower_cast(types.StringLiteral, TextType)
def _literal_text(context: Any, builder: Any, literal: Any, of: TextType, unused: Any) -> Any:
    return _constant_text(context, builder, of, literal.literal_value)


@extending.lower_cast(types.UnicodeType, TextType)
def _passed_text(context: Any, builder: Any, string: Any, of: TextType, struct: Any) -> Any:
    return context.make_helper(builder, string, struct).data


# Slots


@templates.infer_global(len)
class _Length(templates.AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        return types.int64(*args) if isinstance(args[0], SlotsType) else None


@templates.infer_global(operator.getitem)
@templates.infer_global(operator.setitem)
class _Item(templates.AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        if not isinstance(args[0], SlotsType):
            return None
        item = numba_type(args[0].cls.item)
        return item(args[0], types.int64) if len(args) == 2 else types.none(args[0], types.int64, item)


@extending.lower_builtin(len, SlotsType)
def _length(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _load(context, builder, types.int64, args[0])


def _slot(builder: Any, of: SlotsType, row: Any, index: Any) -> Any:
    size = ctypes.sizeof(storage(of.cls.item).ctype)
    return _shift(builder, _shift(builder, row, of.cls.offsets["items"]), builder.mul(index, index.type(size)))


def _checked_slot(context: Any, builder: Any, of: SlotsType, row: Any, index: Any) -> Any:
    count = _load(context, builder, types.int64, row)
    index = builder.select(cgutils.is_neg_int(builder, index), builder.add(index, count), index)
    beyond = [builder.icmp_unsigned(">=", index, limit) for limit in (count, count.type(of.cls.capacity))]
    with cgutils.if_unlikely(builder, builder.or_(*beyond)):
        context.call_conv.return_user_exc(builder, IndexError, ("index out of range",))
    return _slot(builder, of, row, index)


@extending.lower_builtin(operator.getitem, SlotsType, types.int64)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _load(context, builder, signature.return_type, _checked_slot(context, builder, signature.args[0], *args))


@extending.lower_builtin(operator.setitem, SlotsType, types.int64, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row, index, new = args
    _store(context, builder, signature.args[2], _checked_slot(context, builder, signature.args[0], row, index), new)
    return context.get_dummy_value()


@extending.lower_builtin("getiter", SlotsType)
def _iterate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, [args[0], cgutils.alloca_once_value(builder, ir.IntType(64)(0))])


@extending.lower_builtin("iternext", SlotsIterator)
@imputils.iternext_impl(imputils.RefType.BORROWED)
def _next_item(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    of = signature.args[0]
    iterator = context.make_helper(builder, of, args[0])
    index = builder.load(iterator.index)
    more = builder.icmp_signed("<", index, _load(context, builder, types.int64, iterator.row))
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(_load(context, builder, of.yield_type, _slot(builder, of.row, iterator.row, index)))
        builder.store(builder.add(index, index.type(1)), iterator.index)


# Plugs


@extending.lower_builtin(Socket, PlugType, types.VarArg(types.Any))
def _call_plug(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    code, state = (
        _load(context, builder, types.voidptr, _shift(builder, args[0], field.offset))
        for field in (Socket.code, Socket.state)
    )
    takes = (types.voidptr, *signature.args[1:])
    callee = builder.bitcast(code, context.call_conv.get_function_type(signature.return_type, takes).as_pointer())
    status, result = context.call_conv.call_function(builder, callee, signature.return_type, takes, (state, *args[1:]))
    with cgutils.if_unlikely(builder, status.is_error):
        context.call_conv.return_status_propagate(builder, status)
    return result


@extending.lower_builtin(CallbackType, CallbackType)
def _call_back(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    python = context.get_python_api(builder)  # Compiled code never lets go of the GIL.
    result = python.call_function_objargs(_load(context, builder, types.voidptr, args[0]), ())
    with cgutils.if_unlikely(builder, cgutils.is_null(builder, result)):
        context.call_conv.return_exc(builder)
    python.decref(result)
    return context.get_dummy_value()
