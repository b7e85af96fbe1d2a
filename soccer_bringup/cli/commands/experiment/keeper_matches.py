from typing import TYPE_CHECKING

import click

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_bringup.cli import options, runs

if TYPE_CHECKING:
    from soccer_sim.runner import Runner

KEEPERS = ("basic", "arc", "line", "teamwork", "predictive")
OPPONENTS = ("swarm", "coach", "chaser")


@click.command("keeper-matches")
@runs.count("--games", 120, "Games for each keeper")
@click.option("--team", default="swarm", metavar="TEAM", help="The team in front of every keeper (swarm).")
@click.option("--against", multiple=True, default=OPPONENTS, metavar="TEAM", help="An opponent; repeat it for more.")
@click.option(
    "--keeper",
    "keepers",
    multiple=True,
    type=click.Choice(KEEPERS),
    default=KEEPERS,
    help="Try only this one; repeat it for more.",
)
@options.seed
@options.duration
@options.pitch
@runs.reported
def command(
    runner: "Runner",
    games: int,
    team: str,
    against: tuple[str, ...],
    keepers: tuple[str, ...],
    seed: int,
    duration: float,
    pitch: str,
) -> runs.Outcome:
    """Count the goals that each keeper concedes in full matches."""
    from soccer_sim.papers.experiments import keeper_matches

    opponents = [load_team(name) for name in against]
    summary = keeper_matches.run(runner, load_pitch(pitch), load_team(team), opponents, games, seed, duration, keepers)
    return summary, keeper_matches.report(summary)
