from typing import TYPE_CHECKING

import click

from soccer_bringup.cli import adaptation, options, runs

if TYPE_CHECKING:
    from soccer_sim.papers.experiments.adaptation.arms import Setup
    from soccer_sim.runner import Runner


@click.command("reassignment")
@options.senses
@adaptation.experiment(games=200)
def command(runner: "Runner", setup: "Setup") -> runs.Outcome:
    """Move players towards or away from the opponent's favourite flank."""
    from soccer_sim.papers.experiments.adaptation.reassignment import run

    return run(runner, setup)
