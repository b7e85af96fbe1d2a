"""Where tasks run: in this process, in several, or on a Dask cluster."""

import contextlib
import gc
import logging
import multiprocessing
import pickle
import sys
import threading
import time
import uuid
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import partial
from queue import LifoQueue
from typing import Any

from soccer_brains.errors import BadInput
from soccer_sim.runner.memory import GarbageCollector
from soccer_sim.runner.rows import run_task
from soccer_sim.runner.worker import Batch, BatchResult, Stopped, Worker, load

CONNECT_TIMEOUT = 10  # Seconds.
RECOUNT_PERIOD = 2.0  # Seconds between counts of a cluster's workers.

log = logging.getLogger(__name__)


class Executor:
    batch_time = 0.0  # Seconds of work to send at a time: enough to hide the cost of sending it.

    def capacity(self) -> int:
        """How many batches to have under way."""
        return 1

    def submit(self, batch: Batch) -> Future:
        raise NotImplementedError

    def collect(self, future: Future) -> BatchResult:
        return future.result()

    def close(self) -> None:
        raise NotImplementedError


class InProcessExecutor(Executor):
    """Runs each batch at once in this process, where a debugger can follow it."""

    def __init__(self) -> None:
        self._collector = GarbageCollector()

    def submit(self, batch: Batch) -> Future:
        rows = {}
        with contextlib.redirect_stdout(sys.stderr):
            function, tasks = load(batch)
            for number, task in zip(batch.names, tasks, strict=True):
                rows[number] = run_task(function, number, task)
                self._collector.collect()
        future: Future = Future()
        future.set_result(BatchResult(rows, {}, 0.0))
        return future

    def close(self) -> None:
        gc.unfreeze()


class ProcessExecutor(Executor):
    """A thread waits on each busy worker. A `ProcessPoolExecutor` would break altogether when one worker died."""

    batch_time = 0.25

    def __init__(self, jobs: int, timeout: float) -> None:
        self._workers = [Worker(timeout, terminal=jobs == 1) for _ in range(jobs)]
        self._threads = ThreadPoolExecutor(jobs)
        self._idle: LifoQueue[Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)

    def capacity(self) -> int:
        return 2 * len(self._workers)

    def submit(self, batch: Batch) -> Future:
        return self._threads.submit(self._run, batch)

    def _run(self, batch: Batch) -> BatchResult:
        worker = self._idle.get()
        try:
            return worker.run(batch)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        for worker in self._workers:
            worker.cancelled = True
        self._threads.shutdown(cancel_futures=True)
        with ThreadPoolExecutor(len(self._workers)) as threads:
            list(threads.map(Worker.close, self._workers))


_dask_thread = threading.local()


def _run_on_cluster(run: str, timeout: float, batch: Batch) -> BatchResult:
    """Each of Dask's threads has a worker process, which is new for each run. So no brain can harm the cluster."""
    if getattr(_dask_thread, "run", None) != run:
        multiprocessing.current_process().daemon = False  # Dask's are daemons, which may have no children.
        if hasattr(_dask_thread, "worker"):
            _dask_thread.worker.close()
        _dask_thread.run, _dask_thread.worker = run, Worker(timeout)
    return _dask_thread.worker.run(batch)


class DaskExecutor(Executor):
    """Dask itself gives the work of a lost worker to the others."""

    batch_time = 1.0

    def __init__(self, address: str, timeout: float) -> None:
        try:
            from distributed import Client, comm
        except ImportError:
            raise BadInput("--cluster: needs Dask: pip install distributed") from None
        try:
            comm.get_address_host_port(address)  # A client that is given a malformed address hangs at exit.
            self._client = Client(address, timeout=CONNECT_TIMEOUT, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise BadInput(f"--cluster: {address}: no Dask scheduler answers there: {error}") from None
        self._executor = self._client.get_executor(pure=False)
        self._run = partial(_run_on_cluster, uuid.uuid4().hex, timeout)
        self._lost = Stopped(f"--cluster: {address}: lost the scheduler")
        self._threads, self._counted = -1, -RECOUNT_PERIOD

    def capacity(self) -> int:
        if time.monotonic() > self._counted + RECOUNT_PERIOD:
            threads = sum(self._request(self._client.nthreads).values())
            if threads == 0 != self._threads:
                log.info("waiting for workers to join the cluster")
            self._threads, self._counted = threads, time.monotonic()
        return max(2 * self._threads, 1)

    def submit(self, batch: Batch) -> Future:
        # Dask pickles a lambda by value, so a worker that lacks this package reports an error instead of dying.
        return self._request(
            self._executor.submit, lambda call: pickle.loads(call)(), pickle.dumps(partial(self._run, batch))
        )

    def _request(self, request: Callable[..., Any], *arguments: Any) -> Any:
        if self._client.status != "running":
            raise self._lost
        try:
            return request(*arguments)
        except OSError:
            raise self._lost from None

    def collect(self, future: Future) -> BatchResult:
        from distributed import KilledWorker

        try:
            return future.result()
        except KilledWorker:
            return BatchResult({}, {}, self.batch_time)  # No task runs in a Dask worker, so none is to blame.
        except (CancelledError, OSError):
            raise self._lost from None
        except Stopped:
            raise
        except Exception as error:  # Tasks catch their own exceptions, so this one arose in unpickling.
            raise Stopped(f"--cluster: is swarm_soccer installed on every worker? {error}") from None

    def close(self) -> None:
        self._client.close()
