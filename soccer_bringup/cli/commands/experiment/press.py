from typing import TYPE_CHECKING

import click

from soccer_bringup.cli import adaptation, options, runs

if TYPE_CHECKING:
    from soccer_sim.papers.experiments.adaptation.arms import Setup
    from soccer_sim.runner import Runner


@click.command("press")
@options.senses
@adaptation.experiment(games=200)
def command(runner: "Runner", setup: "Setup") -> runs.Outcome:
    """Press never, when ahead or always, against a weak and a strong team."""
    from soccer_sim.papers.experiments.adaptation.press import run

    return run(runner, setup)
