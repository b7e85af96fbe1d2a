from typing import TYPE_CHECKING

import click

from soccer_bringup.cli import adaptation, options, runs

if TYPE_CHECKING:
    from soccer_sim.papers.experiments.adaptation.arms import Setup
    from soccer_sim.runner import Runner


@click.command("waypoints")
@click.option("--population", type=options.Number(4, 1000, int), default=24, help="Members of a generation (24).")
@click.option("--destinations", type=options.Number(2, 2000, int), default=100, help="For each member (100).")
@click.option("--generations", type=options.Number(1, 1000, int), default=20, help="Generations (20).")
@adaptation.experiment(games=200)
def command(runner: "Runner", setup: "Setup", population: int, destinations: int, generations: int) -> runs.Outcome:
    """Tune the waypoints for travel time with the genetic algorithm."""
    from soccer_sim.papers.experiments.adaptation.waypoints import run

    return run(runner, setup, population, destinations, generations)
