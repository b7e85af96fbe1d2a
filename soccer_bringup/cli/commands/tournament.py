from functools import partial
from typing import TYPE_CHECKING

import click

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import locate
from soccer_brains.files.senses_file import load_senses
from soccer_brains.team import check_shirts
from soccer_bringup.aiwc.host import hosted
from soccer_bringup.cli import options, runs

if TYPE_CHECKING:
    from soccer_sim.runner import Runner


@click.command("tournament")
@click.argument("teams", nargs=-1, required=True, metavar="TEAM...")
@runs.count("--games", 100, "Games for each pair")
@options.seed
@options.duration
@options.pitch
@options.senses
@options.reply_limit
@runs.reported
def command(
    runner: "Runner",
    teams: tuple[str, ...],
    games: int,
    seed: int,
    duration: float,
    pitch: str,
    senses: str,
    reply_limit: float,
) -> runs.Outcome:
    """Play a round robin, and say which teams are better."""
    from soccer_sim.tournament import RoundRobin, output, summarise

    sides, ground = [options.team_or_guest(team) for team in teams], load_pitch(pitch)
    check_shirts(sides, ground)
    host = partial(hosted, reply_limit=reply_limit)
    tournament = RoundRobin(sides, ground, games, seed, duration, load_senses(senses, ground), host)
    files = {"pitch": locate("pitches", pitch), "senses": locate("senses", senses)}
    results = tournament.play(runner, {option: path.read_bytes() for option, path in files.items()})
    runner.save("games.csv", output.spreadsheet(results))
    summary = summarise(tournament, results)
    return summary, output.report(summary)
