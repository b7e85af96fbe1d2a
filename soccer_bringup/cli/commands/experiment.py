"""The papers' experiments, as subcommands of `soccer experiment`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.senses_file import load_senses
from soccer_brains.files.team_file import load_team
from soccer_bringup.cli import options, runs
from soccer_bringup.cli.commands.arena import constants
from soccer_sim.arena import load_model
from soccer_sim.papers.experiments import keeper_matches, keepers, thesis, thesis_ideas, worst_case
from soccer_sim.papers.experiments.adaptation import loose_balls, poaching, press, reassignment, switches
from soccer_sim.papers.experiments.adaptation.variants import Setup
from soccer_sim.runner import Runner

OPPONENTS = ("swarm", "coach", "chaser")

command = options.Group("experiment", "Repeat one of the papers' experiments.")


def _add_adaptive(name: str, summary: str, run: Callable[..., runs.Outcome], games: int, *own: Any) -> None:
    """Add an experiment on `adaptive`. `run` also gets a `Setup`, which holds the options that these all share."""

    def with_setup(
        runner: Runner, games: int, team: str, seed: int, duration: float, senses: str = "perfect", **others: Any
    ) -> runs.Outcome:
        side, pitch = load_team(team), load_pitch("aiwc")
        if side.brain != "adaptive" or side.players.keys() - {0, "keeper"}:
            raise BadInput(f"--team: {team}: every outfield player must have the brain adaptive")
        return run(runner, Setup(side, pitch, load_senses(senses, pitch), senses, games, seed, duration), **others)

    count = runs.count("--games", games, "Games for each version against each opponent")
    team = click.option("--team", default="adaptive", metavar="TEAM", help="A team with the brain adaptive (adaptive).")
    decorate = options.combined(*own, count, team, options.seed, options.duration, runs.reported)
    command.command(name, help=summary)(decorate(with_setup))


def _some_of(option: str, name: str, choices: Sequence[str]) -> options.Decorator:
    meaning = "Try only this one; repeat it for more."
    return click.option(option, name, multiple=True, type=click.Choice(choices), default=choices, help=meaning)


@command.command("swarm")
@runs.count("--games", 100, "Games of a million turns in each test")
@options.seed
@constants
@runs.reported
def _swarm(runner: Runner, games: int, seed: int, constants: Path | None) -> runs.Outcome:
    """Play the Swarm AI thesis's four tests in its arena."""
    summary = thesis.run(runner, load_model(constants), games, seed)
    return summary, thesis.report(summary)


@command.command("swarm-ideas")
@runs.count("--games", 100, "Games for each idea and formation")
@options.seed
@constants
@options.pitch
@runs.reported
def _swarm_ideas(runner: Runner, games: int, seed: int, constants: Path | None, pitch: str) -> runs.Outcome:
    """Try each swarm idea alone, in the arena and on the robots."""
    summary = thesis_ideas.run(runner, load_model(constants), load_pitch(pitch), games, seed)
    return summary, thesis_ideas.report(summary)


@command.command("keepers")
@runs.count("--shots", 2000, "Shots at each keeper")
@options.seed
@runs.reported
def _keepers(runner: Runner, shots: int, seed: int) -> runs.Outcome:
    """Shoot at each keeper's weakest region."""
    return keepers.positioning(runner, load_pitch("aiwc"), shots, seed)


@command.command("keepers-worst-case")
@runs.count("--plans", 200, "Random plans with which the search at each spot begins")
@runs.count("--shots", 50, "Tries of each spot's best plan on fresh seeds")
@click.option(
    "--keeper",
    "keepers",
    multiple=True,
    type=click.Choice(keeper_matches.NAMES),
    default=("line", "predictive"),
    help="A keeper; repeat it for more (line and predictive).",
)
@_some_of("--play", "plays", tuple(worst_case.PLAYS))
@options.seed
@options.senses
@runs.reported
def _keepers_worst_case(runner: Runner, senses: str, **others: Any) -> runs.Outcome:
    """Search for each keeper's holes, and map them."""
    pitch = load_pitch("aiwc")
    summary = worst_case.run(runner, pitch, load_senses(senses, pitch), **others)
    return {**summary, "senses": senses}, worst_case.report(pitch, summary)


@command.command("teamwork")
@runs.count("--shots", 2000, "Shots at each keeper")
@options.seed
@runs.reported
def _teamwork(runner: Runner, shots: int, seed: int) -> runs.Outcome:
    """Shoot at the top corners, with and without the keeper's teamwork."""
    return keepers.teamwork(runner, load_pitch("aiwc"), shots, seed)


@command.command("keeper-matches")
@runs.count("--games", 120, "Games for each keeper")
@click.option("--team", default="swarm", metavar="TEAM", help="The team in front of every keeper (swarm).")
@click.option("--against", multiple=True, default=OPPONENTS, metavar="TEAM", help="An opponent; repeat it for more.")
@_some_of("--keeper", "keepers", keeper_matches.NAMES)
@options.seed
@options.duration
@options.pitch
@runs.reported
def _keeper_matches(runner: Runner, team: str, against: Sequence[str], pitch: str, **others: Any) -> runs.Outcome:
    """Count the goals that each keeper concedes in full matches."""
    opponents = [load_team(name) for name in against]
    summary = keeper_matches.run(runner, load_pitch(pitch), load_team(team), opponents, **others)
    return summary, keeper_matches.report(summary)


def _waypoints(runner: Runner, setup: Setup, **search: int) -> runs.Outcome:
    from soccer_sim.papers.experiments.adaptation import waypoints  # It loads numpy.

    return waypoints.run(runner, setup, **search)


_add_adaptive(
    "waypoints",
    "Tune the waypoints for travel time with the genetic algorithm.",
    _waypoints,
    200,
    click.option("--population", type=options.Number(4, 1000, int), default=24, help="Members of a generation (24)."),
    click.option("--destinations", type=options.Number(2, 2000, int), default=100, help="For each member (100)."),
    click.option("--generations", type=options.Number(1, 1000, int), default=20, help="Generations (20)."),
)
_add_adaptive("poaching", "Learn which poaching spot pays.", poaching.run, 200, options.senses)
_add_adaptive(
    "press", "Press never, when ahead or always, against a weak and a strong team.", press.run, 200, options.senses
)
_add_adaptive(
    "reassignment",
    "Move players towards or away from the opponent's favourite flank.",
    reassignment.run,
    200,
    options.senses,
)
_add_adaptive("loose-balls", "Map where loose balls turn up, and use the map.", loose_balls.run, 100)
_add_adaptive(
    "adaptations",
    "Switch each of adaptive's mechanisms on and off alone.",
    switches.run,
    100,
    _some_of("--switch", "switches", switches.SWITCHES),
    options.senses,
)
