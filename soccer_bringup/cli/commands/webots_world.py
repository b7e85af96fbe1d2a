from pathlib import Path

import click

from soccer_brains.files.pitch_file import load_pitch
from soccer_bringup.cli import options


@click.command("webots-world")
@click.argument("folder", type=options.OUTPUT)
@options.pitch
@options.force
def command(folder: Path, pitch: str, force: bool) -> None:
    """Write a pitch to FOLDER as a Webots project."""
    from soccer_bringup.backends.webots.world import write_project

    click.echo(write_project(load_pitch(pitch), folder, force))
