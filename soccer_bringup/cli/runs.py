"""What tournaments, experiments and tuning share: their options, their runner and their output."""

import functools
import json
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

import click

from soccer_brains.files.output import write_file
from soccer_brains.files.pitch_file import load_pitch
from soccer_bringup import __version__
from soccer_bringup.cli import options, supervisor, viewing
from soccer_sim.report import Cell, Report
from soccer_sim.report.style import pitch_text
from soccer_sim.runner import Failure, Runner, Stopped
from soccer_sim.runner.rows import in_words
from soccer_sim.tournament import games
from soccer_sim.tournament.round_robin import Game

MAX_COUNT = 1_000_000
MAX_JOBS = 1024
UNSTATED = ("html", "record", "maps", "save", "force", "reply_limit")  # Options that do not change what is played.

Outcome = tuple[dict[str, Any], Report]  # What --json prints, and what people read.


def count(option: str, default: int, meaning: str) -> options.Decorator:
    """An option such as --games or --shots."""
    return click.option(option, type=options.Number(1, MAX_COUNT, int), default=default, help=f"{meaning} ({default}).")


def reported(command: Callable[..., Outcome], free: Collection[str] = ()) -> Callable[..., None]:
    """Add --jobs, --cluster, --brain-timeout, --out and --json, and call the command with a `Runner` first.

    Prints the command's outcome, and with --out keeps it as summary.json and report.html. The folder belongs to
    this command with these options, but for the `free` ones. If any task failed, the summary lists it under
    `failures` and the status is 1. A command with an --html of its own has its report written there too.
    """

    @click.option("--jobs", type=options.Number(1, MAX_JOBS, int), help="Processes to use (one a core).")
    @click.option("--cluster", metavar="ADDRESS", help="Run on the Dask scheduler at this address instead.")
    @options.brain_timeout
    @click.option("--out", type=options.OUTPUT, metavar="DIR", help="Keep rows and a report here, and resume from it.")
    @options.as_json
    @functools.wraps(command)
    def run(jobs: int | None, cluster: str | None, out: Path | None, as_json: bool, **given: Any) -> None:
        context = click.get_current_context()
        settings = {name: each for name, each in given.items() if name not in free}
        timeout = supervisor.shared.timeout
        try:
            with Runner(jobs, cluster, out, {"command": context.command.name, **settings}, timeout) as runner:
                facts = _facts(given)
                summary, report = command(runner, **given)
                report.played(**facts)
                _publish(runner, summary, report, as_json, given.get("html"))
        except BrokenPipeError:
            raise
        except (Stopped, OSError) as error:
            raise click.ClickException(f"{error}{'; the same command resumes' if out else ''}") from None
        if runner.failures:
            raise click.ClickException(f"{len(runner.failures)} failed, and the results leave them out")

    return run


def _facts(given: dict[str, Any]) -> dict[str, Any]:
    """The command's options and the version, which complete a report's account of what was played."""
    facts = {}
    for name, option in given.items():
        if name == "pitch":
            option = pitch_text(option, load_pitch(option))
        elif name == "duration":
            option = f"{option:g} s"
        elif isinstance(option, tuple):
            option = ", ".join(option)
        if name not in UNSTATED and option not in (None, ""):
            facts[name] = option
    return {**facts, "version": f"swarm_soccer {__version__}"}


def _failure_row(failed: Failure) -> tuple[Cell, str]:
    """A tournament's game links to its replay. A traceback gives its first line and its last."""
    first, *rest = failed.error.splitlines() or [""]
    game = Game(**failed.task) if isinstance(failed.task, dict) and "replay" in failed.task else None
    task = (
        Cell(f"{game.red} v {game.blue}, seed {game.seed}", games.link(game)) if game else Cell(in_words(failed.task))
    )
    return task, ": ".join([first, *rest[-1:]])


def _publish(runner: Runner, summary: dict[str, Any], report: Report, as_json: bool, html: Path | None) -> None:
    summary = {**summary, "version": __version__, "failures": [failed._asdict() for failed in runner.failures]}
    report.failed([_failure_row(failed) for failed in runner.failures])
    if runner.out:
        runner.save("summary.json", json.dumps(summary, indent=2) + "\n")
        runner.save("report.html", report.html())
        click.echo(f"wrote {runner.out / 'report.html'}", err=True)
    if as_json:
        options.print_json(summary)
    else:
        report.print()
    if html:
        with viewing.writing("--html", html):
            write_file(html, report.html())
        click.echo(f"wrote {html}", err=True)
