from typing import Any

import click

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_bringup.backends.vsss.conversions import side_of
from soccer_bringup.backends.vsss.network import stock_addresses
from soccer_bringup.backends.vsss.play import LeagueMatch
from soccer_bringup.cli import league, options
from soccer_sim.match import MAX_DURATION


@click.command("play")
@click.argument("team")
@click.option("--colour", "--color", type=click.Choice(["blue", "yellow"]), required=True, help="The team's colour.")
@click.option(
    "--duration",
    type=options.Number(0.1, MAX_DURATION),
    default=MAX_DURATION,
    metavar="S",
    help="Playing time in seconds (until it is interrupted).",
)
@click.option("--travesim", is_flag=True, help="Send the wheel commands to TraveSim's port for the colour.")
@click.option("--wait-for-referee", is_flag=True, help="Stand still until the referee starts play.")
@league.shared_options
def command(
    team: str, colour: str, duration: float, travesim: bool, wait_for_referee: bool, pitch: str, seed: int, **given: Any
) -> None:
    """Play TEAM in FIRASim or TraveSim, with VSSReferee or without."""
    with league.Session(given, stock_addresses(colour, travesim)) as session:
        match = LeagueMatch(load_team(team), side_of(colour), load_pitch(pitch), seed, duration)
        client = session.enter_context(match.connect(session.network, wait_for_referee))
        session.play(match, match.advance, client.finish)
