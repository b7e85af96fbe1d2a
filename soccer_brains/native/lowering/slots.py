"""The length, items and iteration of `Slots`."""

import ctypes
import operator
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils, imputils
from numba.core.typing import templates

from soccer_brains.native.lowering.memory import count_of, load, require, shift, store
from soccer_brains.native.lowering.numba_types import SlotsIterator, SlotsType, numba_type
from soccer_brains.native.records import storage

ITEM = "item"  # The alias analysis tag of every item that is not a record.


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
    return count_of(context, builder, signature.args[0], args[0])


def _slot(builder: Any, of: SlotsType, row: Any, index: Any) -> Any:
    size = ctypes.sizeof(storage(of.cls.item).ctype)
    return shift(builder, shift(builder, row, of.cls.offsets["items"]), builder.mul(index, index.type(size)))


def _checked_slot(context: Any, builder: Any, of: SlotsType, row: Any, index: Any) -> Any:
    """The item's address, after a bounds check. One unsigned comparison catches a negative index too."""
    count, place = count_of(context, builder, of, row), cgutils.alloca_once_value(builder, index)
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, count)):
        from_end = builder.add(index, count)
        require(context, builder, builder.icmp_unsigned("<", from_end, count))
        builder.store(from_end, place)
    return _slot(builder, of, row, builder.load(place))


@extending.lower_builtin(operator.getitem, SlotsType, types.int64)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return load(
        context, builder, signature.return_type, _checked_slot(context, builder, signature.args[0], *args), ITEM
    )


@extending.lower_builtin(operator.setitem, SlotsType, types.int64, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row, index, new = args
    store(
        context, builder, signature.args[2], _checked_slot(context, builder, signature.args[0], row, index), new, ITEM
    )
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
    more = builder.icmp_signed("<", index, count_of(context, builder, of.row, iterator.row))
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(load(context, builder, of.yield_type, _slot(builder, of.row, iterator.row, index), ITEM))
        builder.store(builder.add(index, index.type(1)), iterator.index)
