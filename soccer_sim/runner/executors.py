"""Where tasks run: in this process, in several, or on a Dask cluster."""

import contextlib
import logging
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor
from functools import partial
from typing import Any

from soccer_brains.files.reader import BadInput
from soccer_brains.native.compiler import PACKAGES

CONNECT_TIME = 10  # Seconds.
RECOUNT_TIME = 2.0  # Seconds between counts of a cluster's workers.

log = logging.getLogger(__name__)


class Stopped(RuntimeError):
    """The run cannot go on. What it has finished is kept."""


class Crashed(RuntimeError):
    """The process that ran a batch died."""


class Workers:
    """Does each batch at once in this process, where a debugger can follow it."""

    batch_time = 0.0  # Seconds of work to send at a time: enough to hide the cost of sending it.

    def capacity(self) -> int:
        """How many batches to have under way."""
        return 1

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future:
        future: Future = Future()
        with contextlib.redirect_stdout(sys.stderr):
            future.set_result(function(*arguments))
        return future

    def collect(self, future: Future) -> Any:
        return future.result()

    def close(self) -> None:
        pass


class Processes(Workers):
    batch_time = 0.25

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(self._jobs, context, _become_worker, (log.getEffectiveLevel(),))

    def capacity(self) -> int:
        return 2 * self._jobs

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future:
        try:
            return self._submit_deaf(function, *arguments)
        except BrokenExecutor:
            self.close()
            self._start()
            return self._submit_deaf(function, *arguments)

    def _submit_deaf(self, function: Callable[..., Any], *arguments: Any) -> Future:
        """A worker that this starts never hears Ctrl-C, which is the parent's to answer."""
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return self._pool.submit(function, *arguments)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)

    def collect(self, future: Future) -> Any:
        try:
            return future.result()
        except BrokenExecutor:
            raise Crashed from None

    def close(self) -> None:
        for process in list(self._pool._processes.values()):  # The pool itself would wait for a brain that hangs.
            process.terminate()
        self._pool.shutdown()


def _become_worker(level: int) -> None:
    """Leave standard output to the parent, and end if the parent is killed."""
    parent: Any = multiprocessing.parent_process()

    def watch() -> None:
        parent.join()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # numpy's idle threads would spin on the other workers' cores.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    logging.basicConfig(format="%(message)s")
    for package in PACKAGES:
        logging.getLogger(package).setLevel(level)


class Cluster(Workers):
    """Dask itself gives the work of a lost worker to the others."""

    batch_time = 1.0

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client, comm
        except ImportError:
            raise BadInput("--cluster: needs Dask: pip install distributed") from None
        try:
            comm.get_address_host_port(address)  # A client that is given a malformed address hangs at exit.
            self._client = Client(address, timeout=CONNECT_TIME, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise BadInput(f"--cluster: {address}: no Dask scheduler answers there: {error}") from None
        self._executor = self._client.get_executor(pure=False)
        self._lost = Stopped(f"--cluster: {address}: lost the scheduler")
        self._threads, self._counted = -1, -RECOUNT_TIME

    def capacity(self) -> int:
        if time.monotonic() > self._counted + RECOUNT_TIME:
            threads = sum(self._ask(self._client.nthreads).values())
            if threads == 0 != self._threads:
                log.info("waiting for workers to join the cluster")
            self._threads, self._counted = threads, time.monotonic()
        return max(2 * self._threads, 1)

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future:
        # Dask sends a lambda whole. So a worker that lacks this package answers with an error, and does not die of it.
        return self._ask(
            self._executor.submit, lambda call: pickle.loads(call)(), pickle.dumps(partial(function, *arguments))
        )

    def _ask(self, request: Callable[..., Any], *arguments: Any) -> Any:
        if self._client.status != "running":
            raise self._lost
        try:
            return request(*arguments)
        except OSError:
            raise self._lost from None

    def collect(self, future: Future) -> Any:
        from distributed import KilledWorker

        try:
            return future.result()
        except KilledWorker:
            raise Crashed from None
        except (CancelledError, OSError):
            raise self._lost from None
        except Stopped:
            raise
        except Exception as error:  # Tasks catch their own, so this arose in loading one.
            raise Stopped(f"--cluster: is swarm_soccer installed on every worker? {error}") from None

    def close(self) -> None:
        self._client.close()
