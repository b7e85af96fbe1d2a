"""Teaches numba our records, values, slots, plugs and callbacks. Nothing else in the project imports numba."""

import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, get_type_hints

import numba
from numba import extending
from numba.core.caching import FunctionCache
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from soccer_brains.native.lowering import calls, rows  # noqa: F401 - importing them registers them
from soccer_brains.native.lowering.kinds import ValueType, numba_type
from soccer_brains.native.lowering.optimiser import AS_PART, AS_WHOLE
from soccer_brains.native.lowering.values import constructor
from soccer_brains.native.records import ValueClass


def build(function: Any, modules: list[ModuleType], folder: Path, shipped: bool) -> tuple[Callable[..., Any], int]:
    """Compile `function` or load it from `folder`; give its Python entry and its address."""
    for module in modules:
        _expose(module)
    hints = {name: numba_type(kind) for name, kind in get_type_hints(function).items()}
    signature = hints.pop("return")(*hints.values())
    inner = isinstance(signature.return_type, ValueType)  # Python cannot be handed a compiled value.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        result = _load_quickly(function, signature) if shipped else None
        if result is None:
            dispatcher = numba.njit(signature, cache=True, no_cpython_wrapper=inner, **AS_WHOLE)(function)
            result = dispatcher.overloads[signature.args]
            _loaded.append(dispatcher)
    finally:
        numba.config.CACHE_DIR = usual
    _loaded.append(result)
    return function if inner else result.entry_point, result.library.get_pointer_to_function(result.fndesc.mangled_name)


@global_compiler_lock
def _load_quickly(function: Any, signature: Any) -> Any:
    """The cached code, if any. numba would first import all that it can compile, of which shipped code needs none."""
    rtsys.initialize(cpu_target.target_context)
    return FunctionCache(function)._load_overload(signature, cpu_target.target_context)


_loaded: list[Any] = []  # Plugs hold bare addresses of this code.


@cache
def _expose(module: ModuleType) -> None:
    """Let compiled code call the module's functions and build its values."""
    for thing in vars(module).values():
        if inspect.isfunction(thing) and thing.__module__ == module.__name__:
            extending.register_jitable(**AS_PART)(thing)
        elif isinstance(thing, ValueClass):
            constructor(thing)
