"""What tournaments, experiments and tuning share: their options, their runner and their output."""

import functools
import json
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

import click

from soccer_brains.files.output import write_file
from soccer_bringup.cli import options, supervisor, viewing
from soccer_sim.report import Report
from soccer_sim.runner import Runner, Stopped
from soccer_sim.runner.rows import in_words

MAX_COUNT = 1_000_000
MAX_JOBS = 1024
FAILURES_LISTED = 20  # A report lists so many. The summary has them all.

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
                _publish(runner, *command(runner, **given), as_json, given.get("html"))
        except BrokenPipeError:
            raise
        except (Stopped, OSError) as error:
            raise click.ClickException(f"{error}{'; the same command resumes' if out else ''}") from None
        if runner.failures:
            raise click.ClickException(f"{len(runner.failures)} failed, and the results leave them out")

    return run


def _publish(runner: Runner, summary: dict[str, Any], report: Report, as_json: bool, html: Path | None) -> None:
    summary = {**summary, "failures": [failed._asdict() for failed in runner.failures]}
    if runner.failures:
        report.text(f"Failed, and left out of these results: {len(runner.failures)}.")
        listed = ([in_words(each.task), each.error.partition("\n")[0]] for each in runner.failures[:FAILURES_LISTED])
        report.table("Failed", ["task", "error"], listed, labels=2)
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
