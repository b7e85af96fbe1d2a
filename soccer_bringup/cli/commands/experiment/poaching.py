from typing import TYPE_CHECKING

import click

from soccer_bringup.cli import adaptation, options, runs

if TYPE_CHECKING:
    from soccer_sim.papers.experiments.adaptation.arms import Setup
    from soccer_sim.runner import Runner


@click.command("poaching")
@options.senses
@adaptation.experiment(games=200)
def command(runner: "Runner", setup: "Setup") -> runs.Outcome:
    """Learn which poaching spot pays."""
    from soccer_sim.papers.experiments.adaptation.poaching import run

    return run(runner, setup)
