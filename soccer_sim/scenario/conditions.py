"""Conditions that must hold in every frame, and how they are copied with their scenario."""

import dis
import marshal
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

Condition = Callable[[], object]


@dataclass
class Invariant:
    """A condition that can be copied. A plain copy of `lambda: play.time < 5` would still read the original `play`.

    So a condition is copied with the variables that it reads, as are its module's functions and any closures there.
    """

    condition: Condition
    truth: bool  # The value that the condition must have.
    what: str

    def __getstate__(self) -> dict[str, Any]:
        functions: list[FunctionType] = []
        scope = getattr(self.condition, "__globals__", None)

        def packed(thing: Any) -> tuple[str, Any]:
            if isinstance(thing, ModuleType):
                return "module", thing.__name__
            if not isinstance(thing, FunctionType) or not (thing.__globals__ is scope or "<" in thing.__qualname__):
                return "value", thing
            if thing not in functions:
                functions.append(thing)
            return "function", functions.index(thing)

        condition = packed(self.condition)
        # `packed` appends to `functions` during this loop.
        parts = [(marshal.dumps(each.__code__), _mapped(packed, _variables(each))) for each in functions]
        return vars(self) | {"condition": (condition, parts)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        condition, parts = state["condition"]
        codes = [marshal.loads(code) for code, _ in parts]
        functions = [FunctionType(code, {}, closure=tuple(CellType() for _ in code.co_freevars)) for code in codes]

        def unpacked(packed: tuple[str, Any]) -> Any:
            kind, thing = packed
            return functions[thing] if kind == "function" else import_module(thing) if kind == "module" else thing

        for function, (_, variables) in zip(functions, parts, strict=True):
            scope, cells, defaults, function.__kwdefaults__ = _mapped(unpacked, variables)
            function.__globals__.update(scope)
            function.__defaults__ = tuple(defaults.values())
            for cell, content in zip(function.__closure__ or (), cells.values(), strict=True):
                cell.cell_contents = content
        vars(self).update(state, condition=unpacked(condition))


def _variables(function: FunctionType) -> list[dict[Any, Any]]:
    """The globals that the function reads, its closure, and its defaults by position and by keyword."""
    scope = function.__globals__
    return [
        {name: scope[name] for name in _global_names(function.__code__) if name in scope},
        dict(enumerate(cell.cell_contents for cell in function.__closure__ or ())),
        dict(enumerate(function.__defaults__ or ())),
        function.__kwdefaults__ or {},
    ]


def _mapped(change: Callable[[Any], Any], groups: list[dict[Any, Any]]) -> list[dict[Any, Any]]:
    return [{key: change(each) for key, each in group.items()} for group in groups]


def _global_names(code: CodeType) -> list[str]:
    own = [each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL"]
    return own + [name for each in code.co_consts if isinstance(each, CodeType) for name in _global_names(each)]
