"""Finds a call of a user's code that does not return, from the heartbeat and the stack of the process that made it."""

import fcntl
import logging
import os
import re
import select
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any

from soccer_brains.custom.heartbeat import DUMP_STACK, Heartbeat
from soccer_brains.observation import NOBODY, robot_name

TIMEOUT = 60.0  # Seconds that one call may take.
WARNING = 5.0  # Seconds.
POLL_PERIOD = 0.1  # Seconds between checks.
LONGEST_PERIOD = 1.0  # Seconds. A longer gap between checks is time spent suspended, as by Ctrl-Z.
FRAMES_SHOWN = 5

DEBUGGER = re.compile(r'File "[^"]*/(bdb|pydevd\w*)\.py"')
COMPILER = re.compile(r'File "[^"]*/(soccer_brains/native/compiler|numba/core/compiler_lock)\.py"')
OWN_FOLDER = str(Path(__file__).parent)

log = logging.getLogger(__name__)


def debugging() -> bool:
    """Whether this process runs under a debugger."""
    callers = (f'File "{frame.f_code.co_filename}"' for frame, _ in traceback.walk_stack(None))
    return bool(sys.gettrace()) or any(map(DEBUGGER.match, callers))


def exit_on_close(parent_pipe: int) -> None:
    """Have the kernel end this process, even in compiled code, when the other end of that pipe closes."""
    fcntl.fcntl(parent_pipe, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(parent_pipe, fcntl.F_SETFL, os.O_ASYNC)


class Watchdog:
    """Watches the process that called `heartbeat.share` with that memory and the other end of the pipe `stacks`."""

    def __init__(self, pid: int, memory: Any, stacks: int) -> None:
        self.heartbeat: Heartbeat = Heartbeat.from_buffer(memory)  # type: ignore[attr-defined]
        self._pid, self._stacks = pid, stacks
        self._count, self._checked = -1, time.monotonic()
        self._lasted, self._warned = 0.0, False

    def check(self, timeout: float, where: str = "") -> str | None:
        """Call this every `POLL_PERIOD`. It warns of a slow call, and describes one that has outlasted the timeout.

        A timeout of 0 means no limit. Time in a compiler or a debugger does not count. `where` begins the warning.
        """
        before, self._checked = self._checked, time.monotonic()
        if self.heartbeat.count != self._count or not self.heartbeat.call.running:
            self._count, self._lasted, self._warned = self.heartbeat.count, 0.0, False
            return None
        self._lasted += min(self._checked - before, LONGEST_PERIOD)
        limit = timeout or float("inf")
        due = limit if self._warned else min(WARNING, limit / 2)
        if self._lasted < due:
            return None
        stack = self.stack()
        if DEBUGGER.search(stack) or COMPILER.search(stack) or self.heartbeat.count != self._count:
            self._count = -1
            return None
        description = f"{self.who()} has not returned for {due:g} s.\n{_place(stack)}"
        if self._warned:
            return f"{description}\n--brain-timeout changes the limit."
        self._warned = True
        log.warning("%s%s", where, description)
        return None

    def stack(self) -> str:
        """The process's Python stack, innermost first, as `faulthandler` writes it."""
        with suppress(ProcessLookupError):
            os.kill(self._pid, DUMP_STACK)
        text, wait = b"", LONGEST_PERIOD
        while select.select([self._stacks], [], [], wait)[0] and (piece := os.read(self._stacks, 1 << 16)):
            text, wait = text + piece, POLL_PERIOD
        return text.decode("unicode_escape", errors="replace")

    def who(self) -> str:
        call = self.heartbeat.call
        if not call.running:
            return "a brain or a library"
        if call.shirt == NOBODY:
            return "a brain that is being loaded or freed"
        return f"the brain playing as {robot_name(call.side, call.shirt)} in frame {call.frame}"


def _place(stack: str) -> str:
    """The outermost frames of the user's code."""
    frames = re.findall(r"  File .*", stack)
    called_from = next((index for index, frame in enumerate(frames) if _calls_brains(frame)), None)
    if not called_from:
        return "It is in compiled code; put a print in its file to run it uncompiled and see the line."
    return "\n".join(["It is at", *frames[:called_from][::-1][:FRAMES_SHOWN]])


def _calls_brains(frame: str) -> bool:
    return any(f"{OWN_FOLDER}/{module}.py" in frame for module in ("plug", "source"))
