from typing import TYPE_CHECKING

import click

from soccer_brains.files.pitch_file import load_pitch
from soccer_bringup.cli import options, runs

if TYPE_CHECKING:
    from soccer_sim.runner import Runner


@click.command("keepers")
@runs.count("--shots", 2000, "Shots at each keeper")
@options.seed
@runs.reported
def command(runner: "Runner", shots: int, seed: int) -> runs.Outcome:
    """Shoot at each keeper's weakest region."""
    from soccer_sim.papers.experiments.keepers import positioning

    return positioning(runner, load_pitch("aiwc"), shots, seed)
