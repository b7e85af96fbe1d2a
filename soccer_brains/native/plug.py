"""Functions that compiled code calls through a pointer, so that each brain compiles on its own."""

import ctypes
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from soccer_brains.native.compiler import routine
from soccer_brains.native.records import Record, Socket, Storage

T = TypeVar("T")


class Plug(Generic[T]):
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
            Socket,
            lambda socket: socket.plug,
            lambda plug: Socket(plug._routine.address, ctypes.addressof(plug.state), plug),
        )
