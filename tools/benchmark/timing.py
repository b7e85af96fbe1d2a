"""Clocks for work in this process, and for whole programs."""

import itertools
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).parents[2]
SOCCER = (sys.executable, "-m", "soccer_bringup.cli")
SEEDS = itertools.count(700_000)  # No parameter was tuned on these.
MEGABYTE = 1e6
SAMPLE_PERIOD = 0.2  # Seconds between samples of a program's memory.

Work = Callable[[], int]  # Gives the number of steps that it took.


def rate(work: Work, seconds: float) -> float:
    """Steps a CPU second, over at least that long."""
    steps, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        steps += work()
    return steps / spent


def in_turns(measures: Iterable[Callable[[], float]], rounds: int = 5) -> list[float]:
    """The median of each. They take turns, so that a change in the machine's load affects all alike."""
    each_round = list(measures)
    figures = [[measure() for measure in each_round] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*figures, strict=True)]


def race(*works: Work, seconds: float = 0.25, rounds: int = 5) -> list[float]:
    """The rate of each, once it has compiled."""
    for work in works:
        work()
    return in_turns((partial(rate, work, seconds) for work in works), rounds)


class Cost(NamedTuple):
    cpu: float  # Seconds, of the program and all that it waited for.
    clock: float
    memory: float  # Megabytes: the sum of its processes' largest resident sizes.
    said: str


def run(*command: object, variables: Mapping[str, str] | None = None, folder: Path = ROOT) -> Cost:
    """Run a program to its end."""
    peaks: dict[int, int] = {}
    cpu, clock = _children_cpu(), time.monotonic()
    with tempfile.TemporaryFile("w+") as log, started(*command, log=log, variables=variables, folder=folder) as program:
        while program.returncode is None:
            with suppress(psutil.NoSuchProcess):
                root = psutil.Process(program.pid)
                for process in (root, *root.children(recursive=True)):
                    peaks[process.pid] = max(peaks.get(process.pid, 0), process.memory_info().rss)
            with suppress(subprocess.TimeoutExpired):
                program.wait(SAMPLE_PERIOD)
        log.seek(0)
        cost = Cost(_children_cpu() - cpu, time.monotonic() - clock, sum(peaks.values()) / MEGABYTE, log.read())
    if program.returncode:
        raise RuntimeError(f"{program.args!r} ended with status {program.returncode}:\n{cost.said}")
    return cost


@contextmanager
def started(
    *command: object, log: object, variables: Mapping[str, str] | None = None, folder: Path = ROOT
) -> Iterator[subprocess.Popen]:
    """A program that writes to `log`, and that does not outlive the `with`."""
    streams: dict = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
    environment = {**os.environ, **(variables or {})}
    with subprocess.Popen(list(map(str, command)), cwd=folder, env=environment, **streams) as program:
        try:
            yield program
        finally:
            program.kill()


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="benchmark-") as folder:
        yield Path(folder)
