"""What both kinds of search take and give."""

import logging
import time
from collections import deque
from datetime import timedelta
from typing import Any, NamedTuple

from soccer_sim.tuning.evolution import Values
from soccer_sim.tuning.pool import Pool

log = logging.getLogger(__name__)


class Plan(NamedTuple):
    generations: int = 25  # In self-play, of each round.
    population: int = 64
    games: int = 4  # For each member of a generation.
    confirm: int = 400  # Games for each of the tuned team and the start, rounded up to whole rounds of the pool.
    seed: int = 0
    rounds: int = 0  # Of self-play. With none, the pool stays as it is given.


class Search(NamedTuple):
    """The outcome of a search."""

    best: Values
    pool: Pool  # As it has grown.
    name: str  # It differs between searches of different lengths, which may share a folder.
    details: dict[str, Any]  # For the summary.


class Progress:
    """Logs each generation, with the time that the rest would take at the pace of the last few."""

    def __init__(self, generations: int) -> None:
        self._generations, self._done, self._times = generations, 0, deque([time.monotonic()], maxlen=6)

    def log(self, news: str) -> None:
        self._done += 1
        self._times.append(time.monotonic())
        pace = (self._times[-1] - self._times[0]) / (len(self._times) - 1)
        left = timedelta(seconds=round(pace * (self._generations - self._done)))
        log.info("generation %d of %d: %s; about %s to go", self._done, self._generations, news, left)
