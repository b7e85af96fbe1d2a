from pathlib import Path
from typing import TYPE_CHECKING

import click

from soccer_bringup.cli import options, runs
from soccer_bringup.cli.commands.arena import constants

if TYPE_CHECKING:
    from soccer_sim.runner import Runner


@click.command("swarm-ideas")
@runs.count("--games", 100, "Games for each idea and formation")
@options.seed
@constants
@options.pitch
@runs.reported
def command(runner: "Runner", games: int, seed: int, constants: Path | None, pitch: str) -> runs.Outcome:
    """Try each swarm idea alone, in the arena and on the robots."""
    from soccer_brains.files.pitch_file import load_pitch
    from soccer_sim.arena import load_model
    from soccer_sim.papers.experiments import thesis_ideas

    summary = thesis_ideas.run(runner, load_model(constants), load_pitch(pitch), games, seed)
    return summary, thesis_ideas.report(summary)
