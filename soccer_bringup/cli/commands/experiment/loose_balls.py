from typing import TYPE_CHECKING

import click

from soccer_bringup.cli import adaptation, runs

if TYPE_CHECKING:
    from soccer_sim.papers.experiments.adaptation.arms import Setup
    from soccer_sim.runner import Runner


@click.command("loose-balls")
@adaptation.experiment(games=100)
def command(runner: "Runner", setup: "Setup") -> runs.Outcome:
    """Map where loose balls turn up, and use the map."""
    from soccer_sim.papers.experiments.adaptation.loose_balls import run

    return run(runner, setup)
