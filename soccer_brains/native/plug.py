"""Functions that compiled code calls through a pointer, so that each brain compiles on its own."""

import ctypes
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from soccer_brains.native.compiler import routine
from soccer_brains.native.copyable import Copyable
from soccer_brains.native.records import PlugPointers, Record, Storage

T = TypeVar("T")


class Plug(Copyable, Generic[T]):
    """A function bound to its own state: `plug(*records)` is `function(state, *records)`, giving a T."""

    def __init__(self, function: Callable[..., T], state: Record) -> None:
        self.function = function
        self.state: Any = state
        self._routine = routine(function)

    def __call__(self, *records: Any) -> T:
        return self._routine.func(self.state, *records)

    @staticmethod
    def storage() -> Storage:
        return Storage(
            PlugPointers,
            lambda pointers: pointers.plug,
            lambda plug: PlugPointers(plug._routine.address, ctypes.addressof(plug.state), plug),
            _Bound,
        )


class _Bound:
    """Stands in for a plug in a record's copy, which needs its addresses even from within the plug's own state."""

    def __init__(self, plug: Plug[Any]) -> None:
        self._plug = plug

    def __reduce__(self) -> tuple[Any, ...]:
        return _bind, (self._plug, self._plug.function, self._plug.state)


def _bind(plug: Plug[T], function: Callable[..., T], state: Record) -> Plug[T]:
    Plug.__init__(plug, function, state)
    return plug
