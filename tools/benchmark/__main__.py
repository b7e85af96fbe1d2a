import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from functools import partial

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Before numpy: idle threads spin.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.

import click

from tools.benchmark import commands, data, learning, matches, ros, tournament, uncompiled
from tools.benchmark.table import HEADER, Row, Unavailable, machine

GROUPS: dict[str, Callable[[], Iterator[Row]]] = {
    "match": matches.default_match,
    "others": matches.other_matches,
    "python": matches.python_players,
    "eleven": matches.eleven_a_side,
    "arena": matches.arena,
    "batched": learning.batched,
    "gymnasium": learning.gymnasium_task,
    "pettingzoo": learning.pettingzoo,
    "tournament": tournament.tournament,
    "lockstep": ros.lockstep,
    "realtime": ros.real_time,
    "realtime-vsss3": partial(ros.real_time, pitch="vsss3"),
    "whole-realtime": partial(ros.real_time, duration=600),
    "uncompiled": uncompiled.decisions,
    "start": commands.start,
    "first": commands.first_match,
    "launch": ros.first_launch,
    "output": commands.output,
    "recordings": data.recordings,
    "maps": data.maps,
    "drawings": data.drawings,
    "scrub": commands.scrubbing,
}
APART = {"whole-realtime"}


@click.command(epilog=f"Rows: {', '.join(GROUPS)}.")
@click.argument("names", nargs=-1, type=click.Choice(list(GROUPS)), metavar="[ROW]...")
def main(names: tuple[str, ...]) -> None:
    """Print the table of speeds in Markdown: the rows named, or all but the ten minutes of whole-realtime."""
    click.echo(f"{machine()}\n\n{HEADER}")
    failed = False
    for name in names or [name for name in GROUPS if name not in APART]:
        start, cpu = time.monotonic(), sum(os.times()[:4])
        try:
            for row in GROUPS[name]():
                click.echo(row.markdown())
        except (ModuleNotFoundError, Unavailable) as lack:
            click.echo(Row(name, f"not run: needs {lack.name}").markdown())
        except Exception:  # The other rows are still worth having.
            traceback.print_exc()
            click.echo(Row(name, "failed").markdown())
            failed = True
        click.echo(
            f"({name} took {time.monotonic() - start:.0f} s, and {sum(os.times()[:4]) - cpu:.0f} s of CPU)", err=True
        )
    sys.exit(failed)


if __name__ == "__main__":
    main(prog_name="python -m tools.benchmark")
