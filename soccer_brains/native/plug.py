"""Functions that compiled code calls through a pointer, so that each brain compiles on its own."""

import ctypes
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from soccer_brains.native.compiler import routine
from soccer_brains.native.records import Record, Storage

T = TypeVar("T")


class Socket(ctypes.Structure):
    """A plug as a record keeps it. `plug` keeps the state alive."""

    _fields_ = (("code", ctypes.c_void_p), ("state", ctypes.c_void_p), ("plug", ctypes.py_object))


class Plug(Generic[T]):
    """A function bound to its own state: `plug(*records)` is `function(state, *records)`, giving a T."""

    def __init__(self, function: Callable[..., T], state: Record) -> None:
        self.function = function
        self.state: Any = state
        self._routine = routine(function)

    def __call__(self, *records: Any) -> T:
        return self._routine.call(self.state, *records)

    @staticmethod
    def storage() -> Storage:
        return Storage(
            Socket,
            lambda socket: socket.plug,
            lambda plug: Socket(plug._routine.address, ctypes.addressof(plug.state), plug),
        )
