from pathlib import Path
from typing import Any

import click

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_bringup.backends.hosting import hosted
from soccer_bringup.cli import match_data, options, video, viewing


@click.command("match")
@options.match
@viewing.html
@viewing.record
@video.option
@match_data.outputs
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
    data: Path | None,
    kind: str | None,
    report: Path | None,
    force: bool,
    as_json: bool,
    **hosting: Any,
) -> None:
    """Play one match. A team is a shipped name, a team file, FILE.py:Name, aiwc:PATH or vsss:PATH."""
    teams, ground = (options.team_or_guest(red), options.team_or_guest(blue)), load_pitch(pitch)
    viewing.check_outputs(html, record, force)
    if film:
        video.check(film, force, (html, record))
    wanted = match_data.Wanted(data, kind, report, force)
    wanted.check({"--html": html, "--record": record, "--video": film})
    _check_length({"--html": html, "--data": data, "--report": report}, duration, ground.frame)
    with hosted(*teams, ground, seed, duration, senses, **hosting) as match:
        if html or record or film or wanted:
            with (
                wanted.logging(match, pitch, senses) as log,
                viewing.capturing(match, html, record, force) as capture,
                video.recording(match, film) as shoot,
            ):
                for _ in match.frames():
                    capture()
                    shoot()
                    log()
        result = match.play()
    if as_json:
        options.print_json(result)
    else:
        click.echo(viewing.summary(result))


def _check_length(outputs: dict[str, Path | None], duration: float, frame: float) -> None:
    """These outputs are kept in memory until the end."""
    for option in filter(outputs.get, outputs):
        from soccer_sim.viewer import MAX_FRAMES

        if round(duration / frame) > MAX_FRAMES:
            raise BadInput(f"{option}: holds {MAX_FRAMES * frame:g} s of play at most, and --duration is {duration:g}")
