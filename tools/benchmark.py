"""Times the simulator beside robosoc2d, in one run, by CPU time.

pip install robosoc2d==1.0.0    # Built from source: needs a C++ compiler.
python tools/benchmark.py
"""

import itertools
import statistics
import time
from collections.abc import Callable

import click
import robosoc2d
from rich.console import Console
from rich.table import Table

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_sim.arena import Game, load_model
from soccer_sim.match import Match

FIRST_SEED = 700_000  # No parameter was tuned on these.
Play = Callable[[int], int]  # Plays with a seed, and gives the steps that it took.


def peer(seed: int) -> int:
    """A whole match of robosoc2d's own five-a-side teams, in steps of 0.1 s."""
    match, steps = robosoc2d.build_simpleplayer_simulator([], 5, [], 5, "red", "blue", seed), 0
    while robosoc2d.simulator_step_if_playing(match):
        steps += 1
    robosoc2d.simulator_delete(match)
    return steps


def match(red: str, blue: str, duration: float = 600.0) -> Play:
    teams, pitch = (load_team(red), load_team(blue)), load_pitch("aiwc")
    return lambda seed: Match(*teams, pitch, seed, duration).play()["frames"]


def arena() -> Play:
    teams, model = (load_team("swarm"), load_team("coach")), load_model()
    return lambda seed: Game(*teams, model, seed).play()["turns"]


def rate(play: Play, seeds: itertools.count, seconds: float) -> float:
    steps, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        steps += play(next(seeds))
    return steps / spent


@click.command(help=__doc__.partition("\n")[0])
@click.option("--rounds", default=5, help="Times that each row and the peer take turns. The median counts.")
@click.option("--seconds", default=0.5, help="CPU time of each turn.")
def main(rounds: int, seconds: float) -> None:
    rows = {
        "swarm v coach, 600 s": match("swarm", "coach"),
        "swarm v coach, 30 s": match("swarm", "coach", 30.0),
        "swarm v coach, 6,000 s": match("swarm", "coach", 6000.0),
        "swarm v chaser": match("swarm", "chaser"),
        "trees v playbook": match("trees", "playbook"),
        "thesis arena": arena(),
    }
    table = Table("", "Steps per CPU second", "robosoc2d's", "Ratio", box=None)
    seeds = itertools.count(FIRST_SEED)
    for name, play in rows.items():
        play(next(seeds))  # Compiles.
        turns = [(rate(play, seeds, seconds), rate(peer, seeds, seconds)) for _ in range(rounds)]
        ours, theirs = map(statistics.median, zip(*turns, strict=True))
        table.add_row(name, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}")
    Console().print(table)


if __name__ == "__main__":
    main()
