"""The code and values that a function's compiled code depends on.

numba builds the values of global names into the code, wherever they came from: a literal, a data file or the
environment. So the cache is keyed by the bytecode and the values themselves, and not by source files.
"""

import enum
import hashlib
import inspect
import os
import re
import sys
from types import CodeType, FunctionType, ModuleType
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from soccer_brains.native.records import OPERATORS, Record, Slots, ValueClass, members

STANDARD = os.path.dirname(os.__file__)  # The folder of the standard library.
CONSTANTS = (bool, int, float, complex, str, bytes, type(None), type(...), slice, range)

_first_read: dict[tuple[Any, str], str] = {}  # By the function, class or module that has the value, and its name.


class Dependencies:
    """`parts` are the functions and `@value` classes that the function uses, at any depth.

    `digest` changes whenever its compiled code may. It is None, for no caching, if a part cannot be hashed.
    """

    def __init__(self, function: Any) -> None:
        self._names: set[str] = set()  # A module can be passed on, so any function may read any of these from it.
        self._scan(function)
        known = 0
        while self._reads_modules and known < len(self._names):
            known = len(self._names)
            self._scan(function)

    def _scan(self, function: Any) -> None:
        self.parts: list[Any] = []
        self._numbers: dict[Any, int] = {}
        self._queue: list[Any] = []
        self._cacheable, self._reads_modules = True, False
        lines = [self._describe(function), self._describe(tuple(get_type_hints(function).values()))]
        lines += [self._define(thing) for thing in self._queue]  # The queue grows meanwhile.
        self.digest = _hash("\n".join(lines).encode()) if self._cacheable else None

    def _describe(self, thing: Any) -> str:
        """Describe a constant in full. A function, class or module gets a number, and is defined later."""
        if type(thing) in CONSTANTS:
            return repr(thing)
        if isinstance(thing, enum.Enum):
            return f"{self._describe(type(thing))}.{thing.name}"
        if isinstance(thing, tuple):
            return f"{self._describe(type(thing))}({', '.join(map(self._describe, thing))})"
        if isinstance(thing, frozenset):
            return repr(sorted(map(self._describe, thing)))
        if isinstance(thing, np.ndarray | np.generic) and not thing.dtype.hasobject:
            return f"{thing.dtype} {thing.shape} {thing.strides} {_hash(thing.tobytes())}"
        if isinstance(thing, CodeType):
            self._names.update(thing.co_names, (each for each in thing.co_consts if isinstance(each, str)))
            shape = (thing.co_argcount, thing.co_varnames, thing.co_names, getattr(thing, "co_exceptiontable", b""))
            return f"{shape} {thing.co_code.hex()} {self._describe(thing.co_consts)}"
        if get_origin(thing):
            return f"{get_origin(thing).__name__} {self._describe(get_args(thing)[-1])}"
        if name := _library_name(thing):
            return name
        if isinstance(thing, FunctionType | type | ModuleType):
            if thing not in self._numbers:
                self._numbers[thing] = len(self._queue)
                self._queue.append(thing)
            return f"#{self._numbers[thing]}"
        self._cacheable = False
        return "?"

    def _define(self, thing: Any) -> str:
        if isinstance(thing, ModuleType):
            self._reads_modules = True
            names = sorted(name for name in self._names if hasattr(thing, name))
            return self._listing(thing, {name: getattr(thing, name) for name in names})
        if isinstance(thing, FunctionType | ValueClass):
            self.parts.append(thing)
        content = self._function(thing) if isinstance(thing, FunctionType) else self._listing(thing, _fields(thing))
        return f"{thing.__module__}.{thing.__qualname__} {content}"

    def _function(self, function: FunctionType) -> str:
        code, scope = function.__code__, function.__globals__
        used = {name: scope[name] for name in _names_in(code) if name in scope}
        used |= zip(code.co_freevars, (cell.cell_contents for cell in function.__closure__ or ()), strict=True)
        used |= function.__kwdefaults__ or {}
        return f"{self._describe(code)} {self._describe(function.__defaults__)} {self._listing(function, used)}"

    def _listing(self, owner: Any, things: dict[str, Any]) -> str:
        """Describe named values. One that has changed in this process turns caching off: either may be compiled in."""
        texts = {name: self._describe(thing) for name, thing in things.items()}
        for name, text in texts.items():
            unnumbered = re.sub(r"#\d+", "", text)
            self._cacheable &= _first_read.setdefault((owner, name), unnumbered) == unnumbered
        return repr(texts)


def _names_in(code: CodeType) -> list[str]:
    """The global names that the code may read, among others."""
    return [
        *code.co_names,
        *(name for each in code.co_consts if isinstance(each, CodeType) for name in _names_in(each)),
    ]


def _fields(cls: type) -> dict[str, Any]:
    """What compiled code can know of a class."""
    if issubclass(cls, enum.Enum):
        return {name: member.value for name, member in cls.__members__.items()}
    if issubclass(cls, Slots) and hasattr(cls, "item"):
        return {"item": cls.item, "capacity": cls.capacity}
    if issubclass(cls, Record):
        return cls.kinds
    fields = {"fields": getattr(cls, "_fields", None), "defaults": tuple(getattr(cls, "_field_defaults", {}).items())}
    if isinstance(cls, ValueClass):
        operators = {name: each for name, each in vars(cls.__mro__[1]).items() if name in OPERATORS}
        return fields | members(cls) | operators
    return fields


def _library_name(thing: Any) -> str | None:
    """The name of a module, class or function that numba has its own version of, if any."""
    if isinstance(thing, np.ufunc):
        return f"numpy.{thing.__name__}"
    if isinstance(thing, ModuleType):
        name = thing.__name__
    elif inspect.isroutine(thing) or inspect.isclass(thing):
        home = thing if getattr(thing, "__module__", None) else type(getattr(thing, "__self__", None))
        name = f"{home.__module__}.{getattr(thing, '__name__', '')}"
    else:
        return None
    package = name.partition(".")[0]
    file = getattr(sys.modules.get(package), "__file__", None) or STANDARD
    standard = package in sys.stdlib_module_names and file.startswith(STANDARD)
    return name if standard or package in ("numba", "numpy") else None


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
