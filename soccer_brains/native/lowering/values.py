"""Building `@value` tuples and text, and their operators."""

import inspect
from functools import cache
from typing import Any

from numba import extending, types
from numba.core import cgutils, imputils
from numba.core.typing import templates

from soccer_brains.native.lowering.numba_types import TextType, ValueType, numba_type
from soccer_brains.native.records import OPERATORS, ValueClass, members


@cache
def constructor(cls: Any) -> Any:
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
    register = extending.overload(symbol, strict=False, jit_options={"forceinline": True, "no_cfunc_wrapper": True})
    register(lambda first, *others: method if first == owner else None)


extending.typeof_impl.register(ValueClass)(lambda cls, purpose: constructor(cls))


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
