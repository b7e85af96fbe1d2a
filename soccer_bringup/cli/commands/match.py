import json
from pathlib import Path
from typing import Any

import click

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import BadInput
from soccer_brains.files.team_file import load_team
from soccer_bringup.cli import options
from soccer_sim.match import Match


@click.command("match")
@click.argument("red", default="swarm")
@click.argument("blue", default="coach")
@options.seed
@options.duration
@options.pitch
@options.senses
@click.option("--html", type=options.OUTPUT, metavar="F", help="Write a replay page.")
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
    force: bool,
    as_json: bool,
) -> None:
    """Play one match. A team is a shipped name or a team file."""
    if html:
        options.check_output("--html", html)
        if html.exists() and not force:
            raise BadInput(f"--html: {html}: exists; add --force to replace it")
    match = Match(load_team(red), load_team(blue), load_pitch(pitch), seed, duration)
    if html:
        from soccer_sim.viewer import film

        film(match).write(html)
    result = match.play()
    click.echo(json.dumps(result) if as_json else summary(result))


def summary(result: dict[str, Any]) -> str:
    (red, blue), (red_goals, blue_goals), stats = result["teams"], result["score"], result["stats"]
    lines = [f"{red} {red_goals} - {blue_goals} {blue}"]
    lines += [
        f"  {name.replace('_', ' '):<11}{stats[name][0]:>4} {stats[name][1]:>4}"
        for name in ("shots", "passes", "saves", "own_goals")
    ]
    lines += [f"  {'possession':<11}{stats['possession'][0]:>4.0%} {stats['possession'][1]:>4.0%}"]
    return "\n".join([*lines, f"  {'deadlocks':<11}{stats['deadlocks']:>4}"])
