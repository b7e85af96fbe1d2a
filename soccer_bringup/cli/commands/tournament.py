from functools import partial
from pathlib import Path

import click

from soccer_brains.errors import BadInput
from soccer_brains.files.output import own_files, same_place
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import locate
from soccer_brains.files.senses_file import load_senses
from soccer_brains.team.lineup import check_shirts
from soccer_bringup.backends.hosting import hosted
from soccer_bringup.cli import options, runs, viewing
from soccer_sim.runner import Runner
from soccer_sim.tournament import RoundRobin, output, summarise
from soccer_sim.tournament.games import spreadsheet
from soccer_sim.tournament.round_robin import Recorder


@click.command("tournament")
@click.argument("teams", nargs=-1, required=True, metavar="TEAM...")
@runs.count("--games", 100, "Games for each pair")
@options.seed
@options.duration
@options.pitch
@options.senses
@options.reply_limit
@options.real_time
@click.option("--html", type=options.OUTPUT, metavar="F", help="Write the report as a page.")
@click.option("--record", type=options.OUTPUT, metavar="F", help="Write a folder with a rosbag2 of each game.")
@click.option("--maps", is_flag=True, default=None, help="Add heat, pass and shot maps of all games to the report.")
@options.force
@partial(runs.reported, free=("html", "force"))
def command(
    runner: Runner,
    teams: tuple[str, ...],
    games: int,
    seed: int,
    duration: float,
    pitch: str,
    senses: str,
    reply_limit: float,
    real_time: bool,
    html: Path | None,
    record: Path | None,
    maps: bool | None,
    force: bool,
) -> runs.Outcome:
    """Play a round robin, and say which teams are better."""
    sides, ground = [options.team_or_guest(team) for team in teams], load_pitch(pitch)
    check_shirts(sides, ground)
    if html:
        viewing.check_page(html, force, record)
    recorder = _recorder(record, runner.out, force) if record else None
    host = partial(hosted, reply_limit=reply_limit, real_time=real_time)
    tournament = RoundRobin(sides, ground, games, seed, duration, load_senses(senses, ground), host)
    files = {"pitch": locate("pitches", pitch), "senses": locate("senses", senses)}
    inputs = {option: path.read_bytes() for option, path in files.items()}
    results = tournament.play(runner, inputs, recorder, bool(maps))
    runner.save("games.csv", spreadsheet(results))
    summary = summarise(tournament, results)
    report = output.report(summary, results)
    if maps:
        output.add_studies(report, tournament, results)
    return summary, report


def _recorder(folder: Path, out: Path | None, force: bool) -> Recorder:
    from soccer_bringup.recording.recorder import record_into

    if folder.is_file() or folder.suffix.lower() == ".mcap":
        raise BadInput(f"--record: {folder}: expected a folder, since each game has its own recording")
    viewing.check_new("--record", folder, force)
    if out is None or not same_place(folder, out):  # The runner checks its own folder.
        own_files(folder, r"\d+[-\w]*_v_\d+[-\w]*_seed\d+\.mcap")
    return partial(record_into, folder.absolute())
