import os
import sys
from pathlib import Path

import click

from soccer_brains.errors import BadInput
from soccer_brains.files.output import write_file
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import shipped
from soccer_brains.files.team_file import load_team
from soccer_bringup.cli import options, viewing

LAUNCHER = '''#!/usr/bin/env python3
"""A swarm_soccer team, for the `executable` of the AI World Cup's config.json. Written by `soccer participant`."""

import os
import sys

os.chdir({folder!r})
os.environ["PYTHONPATH"] = {search!r}
command = {command!r}
os.execv(command[0], command + sys.argv[1:])
'''


@click.command("participant")
@click.argument("team")
@click.argument("platform", nargs=-1, metavar="[HOST PORT KEY DATAPATH]")
@click.option("--write", type=options.OUTPUT, metavar="F.py", help="Compile, and write a program for config.json.")
@options.force
@options.seed
@click.option("--pitch", metavar="P", help="A shipped pitch or a pitch file (the one that the platform describes).")
def command(
    team: str, platform: tuple[str, ...], write: Path | None, force: bool, seed: int, pitch: str | None
) -> None:
    """Play TEAM on the AI World Cup's platform. With --write, write a program that does."""
    from soccer_bringup.backends.aiwc.contestant import Contestant, compiled_squad

    if len(platform) not in ((0,) if write else (3, 4)):
        raise BadInput("give either --write FILE.py, or the platform's arguments HOST PORT KEY DATAPATH")
    playing, ground = load_team(team), load_pitch(pitch) if pitch else None
    if write:
        viewing.check_new("--write", write, force)
        compiled_squad(playing, ground or load_pitch("aiwc"), seed)
        _write_launcher(write, team, seed, pitch)
        return
    host, port = platform[0], options.Number(1, 65535, int).convert(platform[1], click.Argument(["port"]), None)
    try:
        contestant = Contestant(playing, ground, seed, list(platform))
    except OSError as error:
        raise click.ClickException(f"no platform answers at {host}, port {port}: {error.strerror}") from None
    contestant.run()


def _write_launcher(path: Path, team: str, seed: int, pitch: str | None) -> None:
    """Write a script that starts this Python with this path, and in this folder if its arguments name files."""
    given = [f"--seed={seed}", *[f"--pitch={pitch}"] * bool(pitch), "--", team]
    names_files = team not in shipped("teams") or (pitch or "aiwc") not in shipped("pitches")
    folders = [str(Path(__file__).parents[3]), *filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))]
    text = LAUNCHER.format(
        folder=os.getcwd() if names_files else os.sep,
        search=os.pathsep.join(map(os.path.abspath, folders)),
        command=[sys.executable, "-m", "soccer_bringup.cli", "participant", *given],
    )
    with viewing.writing("--write", path):
        write_file(path, text)
        path.chmod(0o755)
    click.echo(f"wrote {path}", err=True)
