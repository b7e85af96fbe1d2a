import time

import click

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_bringup.cli import options, showing
from soccer_bringup.cli.commands.match import summary
from soccer_sim.match import Match

MOST_BEHIND = 0.25  # Seconds that it hurries to make up. After a longer stall it carries on at the usual pace.


@click.command("watch")
@click.argument("red", default="swarm")
@click.argument("blue", default="coach")
@options.seed
@options.duration
@options.pitch
@options.senses
@click.option("--speed", type=options.Number(0.01, 100), default=1, help="Times real time (1).")
@showing.port
@showing.no_browser
def command(
    red: str, blue: str, seed: int, duration: float, pitch: str, senses: str, speed: float, port: int, no_browser: bool
) -> None:
    """Play one match, live in the browser."""
    from soccer_sim.viewer import match_camera

    match = Match(load_team(red), load_team(blue), load_pitch(pitch), seed, duration, senses)
    camera = match_camera(match)

    def play() -> None:
        due = time.monotonic()
        for _ in match.frames():
            camera.shoot()
            due = max(due + match.pitch.frame / speed, time.monotonic() - MOST_BEHIND)
            time.sleep(max(due - time.monotonic(), 0.0))
        click.echo(summary(match.result()))

    showing.serve(camera.reel, port, no_browser, play)
