"""A process that runs tasks under a watchdog. A task that hangs in it or kills it is the only one to fail."""

import ctypes
import logging
import multiprocessing
import os
import pickle
import signal
import sys
import time
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from soccer_brains.custom import heartbeat
from soccer_brains.custom.watchdog import POLL_PERIOD, Watchdog, exit_on_close
from soccer_brains.native.compiler import PACKAGES
from soccer_sim.runner.digests import code_digest
from soccer_sim.runner.memory import GarbageCollector
from soccer_sim.runner.rows import run_task

EXIT_TIMEOUT = 5.0  # Seconds that an idle process gets for its exit handlers.

log = logging.getLogger(__name__)


class Stopped(RuntimeError):
    """The run cannot go on. What it has finished is kept."""


class Batch(NamedTuple):
    code: str  # The digest of the code that must run it.
    function: bytes  # Pickled, as the tasks are, so that only the process that runs them loads a user's code.
    tasks: bytes
    names: dict[int, str]  # Each task in words, by its number.


class BatchResult(NamedTuple):
    """A task that is in neither `rows` nor `errors` was not begun."""

    rows: dict[int, str]
    errors: dict[int, str]
    seconds: float


class Worker:
    """The process starts on use, and again after it has ended. With `terminal`, a debugger in it can read input."""

    def __init__(self, timeout: float, terminal: bool = False) -> None:
        self._timeout, self._terminal = timeout, terminal
        self._process: Any = None
        self.cancelled = False  # Another thread sets it to interrupt `run`.

    def run(self, batch: Batch) -> BatchResult:
        if not (self._process and self._process.is_alive()):
            self._start()
        rows: dict[int, str] = {}
        start = time.perf_counter()
        with suppress(OSError):  # A process that has died is found below.
            self._pipe.send(batch)
        for number, name in batch.names.items():
            try:
                answer = self._receive(name)
            except ChildProcessError as error:
                self.close(0)
                return BatchResult(rows, {number: str(error)}, time.perf_counter() - start)
            if isinstance(answer, Exception):
                raise answer
            rows[number], leaking = answer
            if leaking:
                self.close()
                break
        return BatchResult(rows, {}, time.perf_counter() - start)

    def close(self, timeout: float = EXIT_TIMEOUT) -> None:
        if self._process:
            self._pipe.close()
            self._process.join(timeout)
            self._process.kill()
            self._process.join()
            self._stacks.close()
            self._process = None

    def _start(self) -> None:
        self.close()
        context = multiprocessing.get_context("spawn")
        memory = context.RawArray(ctypes.c_char, ctypes.sizeof(heartbeat.Heartbeat))  # type: ignore[arg-type]
        (self._pipe, pipe), (self._stacks, dumps) = context.Pipe(), context.Pipe(duplex=False)
        arguments = pipe, memory, dumps, log.getEffectiveLevel(), self._terminal
        process = context.Process(target=_serve, args=arguments, daemon=True)
        resource_tracker.ensure_running()  # Starting the tracker later would unblock SIGINT.
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # Only the parent handles Ctrl-C.
        try:
            with pipe, dumps:
                process.start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)
        self._process = process
        self._watchdog = Watchdog(self._process.pid, memory, self._stacks.fileno())

    def _receive(self, name: str) -> Any:
        with suppress(EOFError, ConnectionError):
            while not self.cancelled:
                alive = self._process.is_alive()  # A process that a brain has started may keep the pipe open.
                if self._pipe.poll(POLL_PERIOD):
                    return self._pipe.recv()
                if not alive:
                    break
                if stuck := self._watchdog.check(self._timeout, f"{name}: "):
                    raise ChildProcessError(stuck)
        self._process.join(POLL_PERIOD)
        code = self._process.exitcode
        how = "" if code is None else f" with status {code}" if code >= 0 else f" ({signal.strsignal(-code)})"
        raise ChildProcessError(f"the process that ran it died{how}")


def load(batch: Batch) -> tuple[Any, list[Any]]:
    """Unpickle the batch's function and tasks."""
    if batch.code != code_digest():
        raise Stopped("a worker has other code for the brains or the simulator; give every machine the same version")
    return pickle.loads(batch.function), pickle.loads(batch.tasks)


def _serve(pipe: Connection, memory: Any, dumps: Connection, level: int, terminal: bool) -> None:
    _set_up_process(level, terminal)
    heartbeat.share(memory, os.dup(dumps.fileno()))
    collector = GarbageCollector()
    with suppress(EOFError, ConnectionError):
        while True:
            batch = pipe.recv()
            try:
                function, tasks = load(batch)
            except Exception as error:
                pipe.send(error)
                continue
            for number, task in zip(batch.names, tasks, strict=True):
                row = run_task(function, number, task)
                collector.collect()
                pipe.send((row, collector.leaking))
                if collector.leaking:
                    return


def _set_up_process(level: int, terminal: bool) -> None:
    """Leave standard output to the parent, and end if the parent is killed."""
    parent: Any = multiprocessing.parent_process()
    exit_on_close(parent.sentinel)
    multiprocessing.current_process().daemon = False  # A brain may start processes of its own.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    if terminal:
        sys.stdin = os.fdopen(0, closefd=False)
    else:
        os.environ.setdefault("OMP_NUM_THREADS", "1")  # numpy's idle threads would spin on the other workers' cores.
    logging.basicConfig(format="%(message)s")
    for package in PACKAGES:
        logging.getLogger(package).setLevel(level)
