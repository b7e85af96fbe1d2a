"""Calls through plugs, and back into Python."""

from typing import Any

from numba import extending, types
from numba.core import cgutils

from soccer_brains.native.lowering.memory import load, shift
from soccer_brains.native.lowering.numba_types import CallbackType, PlugType
from soccer_brains.native.records import PlugPointers


@extending.lower_builtin(PlugPointers, PlugType, types.VarArg(types.Any))
def _call_plug(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    code, state = (
        load(context, builder, types.voidptr, shift(builder, args[0], field.offset))
        for field in (PlugPointers.code, PlugPointers.state)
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
    result = python.call_function_objargs(load(context, builder, types.voidptr, args[0]), ())
    with cgutils.if_unlikely(builder, cgutils.is_null(builder, result)):
        context.call_conv.return_exc(builder)
    python.decref(result)
    return context.get_dummy_value()
