"""Reading, writing and copying the fields of records."""

import ctypes
from collections.abc import Iterator
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.typing import templates

from soccer_brains.native.lowering.numba_types import OfClass, PlugType, RecordType, SlotsType, ValueType, numba_type
from soccer_brains.native.records import Slots, members, storage

WORD = ir.IntType(64)
LONG_ROW = 128  # A copy of `Slots` with more bytes than this takes only the items in use.


def shift(builder: Any, pointer: Any, offset: Any) -> Any:
    return builder.gep(pointer, [WORD(offset) if isinstance(offset, int) else offset], inbounds=True)


def load(context: Any, builder: Any, of: Any, pointer: Any, place: str | None = None) -> Any:
    """Load a value from the pointer. LLVM may assume that differently named places never overlap."""
    if isinstance(of, RecordType | PlugType):
        return pointer
    model = context.data_model_manager[of]
    raw = builder.load(builder.bitcast(pointer, model.get_data_type().as_pointer()))
    return model.from_data(builder, _named(builder, raw, place))


def store(context: Any, builder: Any, of: Any, pointer: Any, new: Any, place: str) -> None:
    if isinstance(of, RecordType):
        _copy(builder, of.cls, pointer, new)
    else:
        raw = context.data_model_manager[of].as_data(builder, new)
        _named(builder, builder.store(raw, builder.bitcast(pointer, raw.type.as_pointer())), place)


def _named(builder: Any, access: Any, place: str | None) -> Any:
    """Tag an access for type-based alias analysis, so that a write to one field does not force all others to reload."""
    if place:
        node = builder.module.add_metadata
        kind = node([place, node(["records"]), WORD(0)])
        access.set_metadata("tbaa", node([kind, kind, WORD(0)]))
    return access


def _place(cls: Any, name: str) -> str:
    """A field's name for `load` and `store`: the same in the class that declares it and in its subclasses."""
    return f"{name} at {cls.offsets[name]}"


def count_of(context: Any, builder: Any, of: SlotsType, row: Any) -> Any:
    return load(context, builder, types.int64, row, _place(of.cls, "count"))


def require(context: Any, builder: Any, in_range: Any) -> None:
    with cgutils.if_unlikely(builder, builder.not_(in_range)):
        context.call_conv.return_user_exc(builder, IndexError, ("index out of range",))


def _copy(builder: Any, cls: Any, target: Any, source: Any) -> None:
    def move(offset: int, size: Any) -> None:
        cgutils.raw_memmove(builder, shift(builder, target, offset), shift(builder, source, offset), size, 1)

    done = 0
    for offset, row in _long_rows(cls, 0):
        items = offset + row.offsets["items"]
        move(done, WORD(items - done))
        count = builder.load(builder.bitcast(shift(builder, source, offset), WORD.as_pointer()))
        with builder.if_then(cgutils.is_not_null(builder, count)):
            move(items, builder.mul(count, WORD(ctypes.sizeof(storage(row.item).ctype))))
        done = offset + ctypes.sizeof(row)
    move(done, WORD(ctypes.sizeof(cls) - done))


def _long_rows(kind: Any, offset: int) -> Iterator[tuple[int, Any]]:
    if isinstance(numba_type(kind), RecordType) and ctypes.sizeof(kind) > LONG_ROW:
        if issubclass(kind, Slots):
            yield offset, kind
        else:
            for name, field in kind.kinds.items():
                yield from _long_rows(field, offset + kind.offsets[name])


@extending.unbox(RecordType)
def _unbox(of: RecordType, instance: Any, call: Any) -> Any:
    buffer = call.pyapi.alloca_buffer()
    failed = cgutils.is_not_null(call.builder, call.pyapi.get_buffer(instance, buffer))
    pointer = load(call.context, call.builder, types.voidptr, buffer)  # A Py_buffer starts with its data.
    return extending.NativeValue(pointer, is_error=failed, cleanup=lambda: call.pyapi.release_buffer(buffer))


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = OfClass

    def generic_resolve(self, of: Any, name: str) -> Any:
        kinds = members(of.cls) if isinstance(of, ValueType) else of.cls.kinds
        return numba_type(kinds[name]) if name in kinds else None


@extending.lower_getattr_generic(ValueType)
def _get_member(context: Any, builder: Any, of: ValueType, struct: Any, name: str) -> Any:
    return builder.extract_value(struct, of.cls._fields.index(name))


@extending.lower_getattr_generic(RecordType)
def _get_field(context: Any, builder: Any, of: RecordType, record: Any, name: str) -> Any:
    cls = of.cls
    return load(
        context, builder, numba_type(cls.kinds[name]), shift(builder, record, cls.offsets[name]), _place(cls, name)
    )


@extending.lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    cls = signature.args[0].cls
    field = numba_type(cls.kinds[name])
    new = context.cast(builder, args[1], signature.args[1], field)
    if issubclass(cls, Slots):
        require(context, builder, builder.icmp_unsigned("<=", new, WORD(cls.capacity)))
    store(context, builder, field, shift(builder, args[0], cls.offsets[name]), new, _place(cls, name))
