from pathlib import Path
from typing import TYPE_CHECKING

import click

from soccer_bringup.cli import options, runs
from soccer_bringup.cli.commands.arena import constants

if TYPE_CHECKING:
    from soccer_sim.runner import Runner


@click.command("swarm")
@runs.count("--games", 100, "Games of a million turns in each test")
@options.seed
@constants
@runs.reported
def command(runner: "Runner", games: int, seed: int, constants: Path | None) -> runs.Outcome:
    """Play the Swarm AI thesis's four tests in its arena."""
    from soccer_sim.arena import load_model
    from soccer_sim.papers.experiments import thesis

    summary = thesis.run(runner, load_model(constants), games, seed)
    return summary, thesis.report(summary)
