"""Compiles a function with numba, or loads it from numba's cache."""

import dis
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, get_type_hints

import numba
from numba import extending
from numba.core.caching import FunctionCache
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

import soccer_brains.native.lowering.calls
import soccer_brains.native.lowering.slots  # noqa: F401 - importing the two registers them
from soccer_brains.native.lowering.numba_types import ValueType, numba_type
from soccer_brains.native.lowering.values import constructor
from soccer_brains.native.records import ValueClass

SMALL = 160  # A function of fewer bytecode instructions is always inlined.

_loaded: list[Any] = []  # Plugs hold bare addresses of this code.


def build(function: Any, parts: Iterable[Any], folder: Path | None, shipped: bool) -> tuple[Callable[..., Any], int]:
    """Give the function's Python entry and its address. `parts` are the functions and `@value` classes that it uses."""
    hints = {name: numba_type(kind) for name, kind in get_type_hints(function).items()}
    signature = hints.pop("return")(*hints.values())
    inner = isinstance(signature.return_type, ValueType)  # Python cannot be handed a compiled value.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        result = _load_cached(function, signature) if shipped and folder else None
        if result is None:
            for part in parts:
                _expose(part)
            options = {"cache": bool(folder), "no_cpython_wrapper": inner, "no_cfunc_wrapper": True}
            dispatcher = numba.njit(signature, **options)(function)
            result = dispatcher.overloads[signature.args]
            _loaded.append(dispatcher)
    finally:
        numba.config.CACHE_DIR = usual
    _loaded.append(result)
    return function if inner else result.entry_point, result.library.get_pointer_to_function(result.fndesc.mangled_name)


@global_compiler_lock
def _load_cached(function: Any, signature: Any) -> Any:
    """The cached code, if any. numba would first import all that it can compile, which doubles the start-up time."""
    rtsys.initialize(cpu_target.target_context)
    return FunctionCache(function)._load_overload(signature, cpu_target.target_context)


@cache
def _expose(part: Any) -> None:
    """Let compiled code call the function, or build the value."""
    if isinstance(part, ValueClass):
        constructor(part)
    else:
        small = len(list(dis.get_instructions(part))) < SMALL
        extending.register_jitable(forceinline=small, no_cfunc_wrapper=True)(part)
