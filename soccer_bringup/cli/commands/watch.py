import time
from typing import Any

import click

from soccer_brains.custom import BrainFailed
from soccer_brains.files.pitch_file import load_pitch
from soccer_bringup.backends.hosting import hosted
from soccer_bringup.cli import options, viewing

MAX_CATCH_UP = 0.25  # The most lost time that playback makes up for after a stall, in s.


@click.command("watch")
@options.match
@click.option("--speed", type=options.Number(0.01, 100), default=1, help="Times real time (1).")
@viewing.port
@viewing.no_browser
def command(
    red: str,
    blue: str,
    seed: int,
    duration: float,
    pitch: str,
    senses: str,
    speed: float,
    port: int,
    no_browser: bool,
    **hosting: Any,
) -> None:
    """Play one match, live in the browser."""
    from soccer_sim.viewer import capture_match

    def play() -> None:
        due = time.monotonic()
        try:
            for _ in match.frames():
                capture.add_frame()
                due = max(due + match.pitch.frame / speed, time.monotonic() - MAX_CATCH_UP)
                time.sleep(max(due - time.monotonic(), 0.0))
        except BrainFailed as error:
            capture.reel.fail(error)
            raise
        click.echo(viewing.summary(match.result()))

    teams = options.team_or_guest(red), options.team_or_guest(blue)
    with hosted(*teams, load_pitch(pitch), seed, duration, senses, **hosting) as match:
        capture = capture_match(match)
        viewing.serve(capture.reel, port, no_browser, play)
