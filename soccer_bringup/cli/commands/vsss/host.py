from typing import Any

import click

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.observation import Side
from soccer_bringup.backends.guests.match import HostedMatch
from soccer_bringup.backends.vsss.host import Timing, VsssAdapter
from soccer_bringup.backends.vsss.play import outside_team
from soccer_bringup.cli import league, options

SECONDS = options.Number(0, 3600)


@click.command("host")
@click.option("--blue", metavar="TEAM", help="One of our teams, to play blue (a league program).")
@click.option("--yellow", metavar="TEAM", help="One of our teams, to play yellow (a league program).")
@options.duration
@options.senses
@click.option("--lockstep", is_flag=True, help="Play each frame as soon as the programs have answered the last.")
@click.option("--wait", type=SECONDS, default=30, metavar="S", help="Longest wait for the programs to start (30).")
@click.option("--pause", type=SECONDS, default=1, metavar="S", help="From a foul to STOP, and from that to play (1).")
@options.reply_limit
@league.shared_options
def command(
    blue: str | None,
    yellow: str | None,
    duration: float,
    senses: str,
    lockstep: bool,
    wait: float,
    pause: float,
    reply_limit: float,
    pitch: str,
    seed: int,
    **given: Any,
) -> None:
    """Stand in for FIRASim and VSSReferee, for league programs that you start yourself."""
    if blue and yellow:
        raise BadInput("--blue and --yellow: that leaves no side for a league program; use soccer match")
    ours = {Side.RED: yellow, Side.BLUE: blue}
    with league.Session(given) as session:
        teams = [load_team(name) if name else outside_team(side) for side, name in ours.items()]
        match = HostedMatch(*teams, load_pitch(pitch), seed, duration, senses)
        host = session.enter_context(VsssAdapter(match, Timing(not lockstep, reply_limit, pause, wait)))
        host.listen(session.network, [side for side, name in ours.items() if not name])
        match.adapters.append(host)
        session.play(match, host.start, host.abandon)
