"""Hands tasks to workers in batches, a few at a time, so that memory does not grow with the run."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any

from soccer_sim.runner.digests import code_digest
from soccer_sim.runner.executors import Executor
from soccer_sim.runner.rows import failed_row, in_words
from soccer_sim.runner.worker import Batch

LARGEST_BATCH = 256
POLL_TIMEOUT = 1.0  # Seconds without a result before looking for new workers.


def dispatch(
    executor: Executor, function: Callable[[Any], Any], tasks: Sequence[Any], numbers: Iterable[int]
) -> Iterator[dict[int, str]]:
    """The rows of the tasks with those numbers, a batch at a time as they finish."""
    waiting = deque(numbers)
    running: dict[Future, list[int]] = {}
    size, call = 1, pickle.dumps(function)
    while waiting or running:
        capacity = executor.capacity()
        while waiting and len(running) < capacity:
            fair_share = max(len(waiting) // capacity, 1)  # Smaller at the end, so that all finish together.
            work = {number: tasks[number] for number in [waiting.popleft() for _ in range(min(size, fair_share))]}
            names = {number: in_words(task) for number, task in work.items()}
            running[executor.submit(Batch(code_digest(), call, pickle.dumps([*work.values()]), names))] = [*work]
        for future in wait(running, POLL_TIMEOUT, FIRST_COMPLETED).done:
            batch, done = running.pop(future), executor.collect(future)
            rows = done.rows | {n: failed_row(n, tasks[n], error) for n, error in done.errors.items()}
            waiting.extendleft(number for number in reversed(batch) if number not in rows)
            fitting = int(executor.batch_time * len(rows) / max(done.seconds, 1e-6))
            size = max(min(fitting, 2 * size, LARGEST_BATCH), 1)
            yield rows
