from pathlib import Path
from typing import Any

import click

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_bringup.backends.hosting import hosted
from soccer_bringup.cli import options, video, viewing


@click.command("match")
@options.match
@viewing.html
@viewing.record
@video.option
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
    film: Path | None,
    force: bool,
    as_json: bool,
    **hosting: Any,
) -> None:
    """Play one match. A team is a shipped name, a team file, FILE.py:Name, aiwc:PATH or vsss:PATH."""
    teams, ground = (options.team_or_guest(red), options.team_or_guest(blue)), load_pitch(pitch)
    viewing.check_outputs(html, record, force)
    if html:
        _check_fits_page(duration, ground.frame)
    if film:
        video.check(film, force, (html, record))
    with hosted(*teams, ground, seed, duration, senses, **hosting) as match:
        if html or record or film:
            with viewing.capturing(match, html, record, force) as capture, video.recording(match, film) as shoot:
                for _ in match.frames():
                    capture()
                    shoot()
        result = match.play()
    if as_json:
        options.print_json(result)
    else:
        click.echo(viewing.summary(result))


def _check_fits_page(duration: float, frame: float) -> None:
    from soccer_sim.viewer import MAX_FRAMES

    if round(duration / frame) > MAX_FRAMES:
        raise BadInput(f"--html: a page holds {MAX_FRAMES * frame:g} s of play at most, and --duration is {duration:g}")
