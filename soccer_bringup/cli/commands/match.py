from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_bringup.backends.hosting import hosted
from soccer_bringup.cli import options, viewing
from soccer_sim.match import Match


@click.command("match")
@options.match
@viewing.html
@click.option("--record", type=options.OUTPUT, metavar="F", help="Write a rosbag2: a folder, or one file F.mcap.")
@options.force
@options.as_json
def command(
    red: str,
    blue: str,
    seed: int,
    duration: float,
    pitch: str,
    senses: str,
    html: Path | None,
    record: Path | None,
    force: bool,
    as_json: bool,
    **hosting: Any,
) -> None:
    """Play one match. A team is a shipped name, a team file, FILE.py:Name or aiwc:PATH."""
    teams, ground = (options.team_or_guest(red), options.team_or_guest(blue)), load_pitch(pitch)
    if html:
        viewing.check_page(html, force, record)
        _check_fits_page(duration, ground.frame)
    if record:
        viewing.check_new("--record", record, force)
    with hosted(*teams, ground, seed, duration, senses, **hosting) as match:
        if html or record:
            _record(match, html, record, force)
        result = match.play()
    if as_json:
        options.print_json(result)
    else:
        click.echo(summary(result))


def _check_fits_page(duration: float, frame: float) -> None:
    from soccer_sim.viewer import MAX_FRAMES

    if round(duration / frame) > MAX_FRAMES:
        raise BadInput(f"--html: a page holds {MAX_FRAMES * frame:g} s of play at most, and --duration is {duration:g}")


def _record(match: Match, html: Path | None, record: Path | None, force: bool) -> None:
    """Play the match frame by frame, for the page, the recording or both."""
    from soccer_sim.viewer import match_camera

    camera = match_camera(match)
    shots = [camera.shoot] if html else []
    with ExitStack() as stack:
        if record:
            from soccer_bringup.recording.recorder import Recorder

            stack.enter_context(viewing.writing("--record", record))
            shots.append(stack.enter_context(Recorder(match, record, force)).record_frame)
        for _ in match.frames():
            for shoot in shots:
                shoot()
    if record:
        click.echo(f"wrote {record}", err=True)
    if html:
        viewing.write_page(camera.reel, html, force)


def summary(result: dict[str, Any]) -> str:
    (red, blue), (red_goals, blue_goals), stats = result["teams"], result["score"], result["stats"]
    lines = [f"{red} {red_goals} - {blue_goals} {blue}"]
    lines += [
        f"  {name.replace('_', ' '):<11}{stats[name][0]:>4} {stats[name][1]:>4}"
        for name in ("shots", "passes", "saves", "own_goals")
    ]
    lines += [f"  {'possession':<11}{stats['possession'][0]:>4.0%} {stats['possession'][1]:>4.0%}"]
    return "\n".join([*lines, f"  {'deadlocks':<11}{stats['deadlocks']:>4}"])
