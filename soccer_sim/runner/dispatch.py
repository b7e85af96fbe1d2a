"""Hands tasks to workers in batches, a few at a time, so that memory does not grow with the run."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any

from soccer_sim.runner.executors import Crashed, Stopped, Workers
from soccer_sim.runner.identity import code_digest
from soccer_sim.runner.rows import attempt, failed_row

LARGEST_BATCH = 256
PATIENCE = 1.0  # Seconds without a result before looking for new workers.


def dispatch(
    workers: Workers, function: Callable[[Any], Any], tasks: Sequence[Any], numbers: Iterable[int]
) -> Iterator[dict[int, str]]:
    """The rows of the tasks with those numbers, a batch at a time as they finish.

    If a process dies, the tasks that were under way are tried again one by one, to find which of them kills it.
    """
    waiting = deque(numbers)
    suspects: deque[int] = deque()
    running: dict[Future, list[int]] = {}
    size, on_trial, call = 1, None, pickle.dumps(function)

    def send(batch: list[int]) -> Future:
        work = pickle.dumps([(number, tasks[number]) for number in batch])
        future = workers.submit(_do_batch, code_digest(), call, work)
        running[future] = batch
        return future

    while waiting or suspects or running:
        if suspects and not running:
            on_trial = send([suspects.popleft()])
        capacity = 0 if suspects or on_trial in running else workers.capacity()
        while waiting and len(running) < capacity:
            fair_share = max(len(waiting) // capacity, 1)  # Smaller at the end, so that all finish together.
            send([waiting.popleft() for _ in range(min(size, fair_share))])
        for future in wait(running, PATIENCE, FIRST_COMPLETED).done:
            batch = running.pop(future)
            try:
                rows, seconds = workers.collect(future)
            except Crashed:
                if future is on_trial:
                    yield {batch[0]: failed_row(batch[0], tasks[batch[0]], "the process that ran it died")}
                else:
                    suspects.extend(batch)
                continue
            fitting = int(workers.batch_time * len(batch) / max(seconds, 1e-6))
            size = max(min(fitting, 2 * size, LARGEST_BATCH), 1)
            yield rows


def _do_batch(code: str, call: bytes, work: bytes) -> tuple[dict[int, str], float]:
    """The batch's rows, and the time that they took."""
    if code != code_digest():
        raise Stopped("a worker has other code for the brains or the simulator; give every machine the same version")
    function, batch = pickle.loads(call), pickle.loads(work)
    start = time.perf_counter()
    return {number: attempt(function, number, task) for number, task in batch}, time.perf_counter() - start
