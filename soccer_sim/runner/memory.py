"""Garbage collection and leak detection for a process that runs many tasks with users' brains."""

import gc
import resource
import time

from soccer_brains.custom import heartbeat

SLOW_COLLECTION = 0.002  # Seconds.
RISE, MAX_RISES = 1.1, 6  # A process leaks if its peak memory has grown by this factor this many times.


class GarbageCollector:
    """Frees each task's brains. They sit in reference cycles, and Python's collector counts objects, not bytes."""

    def __init__(self) -> None:
        self._beats = heartbeat.current().count
        self._peak = self._rises = 0

    def collect(self) -> None:
        if heartbeat.current().count == self._beats:  # No user's code has run.
            return
        start = time.process_time()
        with heartbeat.watched():
            gc.collect()
        if time.process_time() > start + SLOW_COLLECTION:
            gc.freeze()  # What has survived is mostly imported code, which later collections then skip.
        self._beats = heartbeat.current().count
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        if peak > RISE * self._peak:
            self._peak, self._rises = peak, self._rises + 1

    @property
    def leaking(self) -> bool:
        """Whether task after task has taken more memory, as when a brain's module keeps every instance."""
        return self._rises >= MAX_RISES
