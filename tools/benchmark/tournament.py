"""A long tournament: how it gains from a second core, by the clock, and how its memory grows."""

import os
import shutil
from collections.abc import Iterator

from soccer_sim.runner.runner import cores
from tools.benchmark.table import Row, Target, Unavailable
from tools.benchmark.timing import MEGABYTE, SEEDS, SOCCER, Cost, run, scratch

FEW, MANY = 1000, 10_000
DURATION = 60  # Short games are the harder test: starting up and handing out work weigh more.
ROW_SIZE = 1000  # Bytes allowed for each game's row, as text and in the table that holds it.


def _play(games: int, on_cores: int, seed: int) -> Cost:
    """Always with two workers: `--jobs 1` hands out games singly, which is slower and would flatter the gain."""
    chosen = ",".join(map(str, sorted(os.sched_getaffinity(0))[:on_cores]))
    options = ("--games", games, "--jobs", 2, "--seed", seed, "--duration", DURATION)
    with scratch() as folder:
        return run("taskset", "--cpu-list", chosen, *SOCCER, "tournament", "swarm", "coach", *options, "--out", folder)


def tournament() -> Iterator[Row]:
    if cores() < 2 or not shutil.which("taskset"):
        raise Unavailable("two cores and taskset")
    seed = next(SEEDS)
    run(*SOCCER, "match", "--duration", 1)  # Compiles.
    few, many, alone = _play(FEW, 2, seed), _play(MANY, 2, seed), _play(MANY, 1, seed)
    what, beside = f"tournament of {MANY:,} games of {DURATION} s, on two cores", f"on one {alone.clock:.1f} s"
    yield Row(what, f"{many.clock:.1f} s", beside, alone.clock / many.clock, Target(least=1.8))
    rows = Target("{:+.1f} MB", most=(MANY - FEW) * ROW_SIZE / MEGABYTE)
    beside = f"{FEW:,} games {few.memory:.0f} MB"
    yield Row("its memory, over all processes", f"{many.memory:.0f} MB", beside, many.memory - few.memory, rows)
