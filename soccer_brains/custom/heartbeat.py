"""Records which call of a user's code is under way, in memory that a watchdog in another process can read.

A thread of this process could not watch it, since compiled code holds the GIL.
"""

import faulthandler
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from soccer_brains.native import Record
from soccer_brains.observation import NOBODY, Side

DUMP_STACK = signal.SIGUSR2


class Call(Record):
    running: bool
    side: Side
    shirt: int  # NOBODY while a brain is being loaded or freed.
    frame: int


class Heartbeat(Record):
    count: int  # The number of times that a call has begun or ended.
    call: Call


_heartbeat = Heartbeat()


def current() -> Heartbeat:
    """The heartbeat of this process."""
    return _heartbeat


def share(memory: Any, stacks: int) -> None:
    """Put the heartbeat in shared memory, and dump the stack to `stacks` on request. Call this before brains load."""
    global _heartbeat
    _heartbeat = Heartbeat.from_buffer(memory)  # type: ignore[attr-defined]
    faulthandler.register(DUMP_STACK, stacks, all_threads=False)


def beat(heartbeat: Heartbeat, call: Call) -> None:
    heartbeat.count += 1
    heartbeat.call = call


@contextmanager
def watched() -> Iterator[None]:
    """Have the watchdog time a user's code that runs outside play, such as a constructor."""
    outer = _heartbeat.call.copy()
    beat(_heartbeat, Call(running=True, shirt=NOBODY))
    try:
        yield
    finally:
        beat(_heartbeat, outer)
