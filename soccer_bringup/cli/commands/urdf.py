import click

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.pitch import MAX_PLAYERS
from soccer_bringup.backends.hardware.urdf import controllers, urdf
from soccer_bringup.cli import options


@click.command("urdf")
@options.pitch
@click.option("--shirt", type=options.Number(0, MAX_PLAYERS - 1, int), default=1, help="Whose (1); 0 is the keeper.")
@click.option("--controllers", "settings", is_flag=True, help="Print its ros2_control settings instead.")
def command(pitch: str, shirt: int, settings: bool) -> None:
    """Print the URDF of one of a pitch's robots."""
    builds = load_pitch(pitch).builds
    if shirt >= len(builds):
        raise BadInput(f"--shirt: this pitch has shirts 0 to {len(builds) - 1}")
    click.echo((controllers if settings else urdf)(builds[shirt]), nl=False)
