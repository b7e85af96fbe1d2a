"""Runs the command in a child process, so that a brain can neither hold it up for ever nor end it with status 0."""

import ctypes
import mmap
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from soccer_brains.custom import heartbeat
from soccer_brains.custom.watchdog import DEBUGGER, POLL_PERIOD, Watchdog, debugging, exit_on_close

GRACE_PERIOD = 2.0  # Seconds that a brain gets to return after Ctrl-C.
DEBOUNCE = 0.5  # Seconds in which a second SIGINT is the same Ctrl-C, passed on by the supervisor.


class Shared(ctypes.Structure):
    _fields_ = (("timeout", ctypes.c_double), ("finished", ctypes.c_bool), ("status", ctypes.c_int))


shared = Shared.from_buffer(mmap.mmap(-1, ctypes.sizeof(Shared)))  # The command sets the timeout from its option.


def supervised(command: Callable[[], int]) -> int:
    """The command's status. This returns only in the child, which keeps the terminal and any profiler."""
    if debugging():
        return command()
    memory = mmap.mmap(-1, ctypes.sizeof(heartbeat.Heartbeat))  # type: ignore[arg-type]
    (stacks, dumps), (parent_pipe, write_end) = os.pipe(), os.pipe()
    signals = [
        each for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP) if signal.getsignal(each) != signal.SIG_IGN
    ]
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, signals)  # Signals wait until both processes have their handlers.
    if child := os.fork():
        supervisor = Supervisor(child, Watchdog(child, memory, stacks))
        for each in signals:
            signal.signal(each, supervisor.forward)
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)
        supervisor.wait()
    os.close(write_end)
    exit_on_close(parent_pipe)
    heartbeat.share(memory, dumps)
    if signal.SIGINT in signals:
        _debounce_interrupts()
    signal.pthread_sigmask(signal.SIG_SETMASK, usual)
    try:
        shared.status = command()
    except Exception:
        shared.status, shared.finished = 1, True
        raise
    shared.finished = True
    return shared.status


def _debounce_interrupts() -> None:
    """A terminal sends Ctrl-C to both processes, and `kill` only to the supervisor."""
    last = -DEBOUNCE

    def interrupt(*_: Any) -> None:
        nonlocal last
        if time.monotonic() > last + DEBOUNCE:
            last = time.monotonic()
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)


class Supervisor:
    def __init__(self, child: int, watchdog: Watchdog) -> None:
        self._child, self._watchdog = child, watchdog
        self._deadline = float("inf")  # For an answer to Ctrl-C.
        self._failure: tuple[int, str] | None = None  # The status and message with which the child was killed.

    def forward(self, number: int, _: Any) -> None:
        if number == signal.SIGINT:
            self._deadline = min(self._deadline, time.monotonic() + GRACE_PERIOD)
        self._signal(number)

    def wait(self) -> NoReturn:
        """Wait for the child, and exit with its status, or with an error if it ended before its result."""
        threading.Thread(target=self._watch, daemon=True).start()
        code = os.waitstatus_to_exitcode(os.waitpid(self._child, 0)[1])
        if shared.finished:
            os._exit(shared.status)
        if code < 0 and not self._failure:
            with suppress(OSError):  # SIGKILL has no handler.
                signal.signal(-code, signal.SIG_DFL)
            signal.raise_signal(-code)
        status, message = self._failure or (2, f"{self._watchdog.who()} exited with status {code}, before the result")
        with suppress(OSError):
            os.write(2, f"soccer: {message}\n".encode(errors="backslashreplace"))
        os._exit(status)

    def _watch(self) -> None:
        while not self._failure:
            time.sleep(POLL_PERIOD)
            if stuck := self._watchdog.check(shared.timeout):
                self._failure = 2, stuck
            elif time.monotonic() > self._deadline and self._watchdog.heartbeat.call.running:
                self._deadline = float("inf")
                if not DEBUGGER.search(self._watchdog.stack()):
                    self._failure = 130, f"interrupted {self._watchdog.who()}"
        self._signal(signal.SIGKILL)

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError):
            os.kill(self._child, number)
