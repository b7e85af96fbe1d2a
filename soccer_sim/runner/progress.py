"""Progress on standard error: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

LINE_EVERY = 5.0  # Seconds.
REDRAW_EVERY = 0.25  # Seconds.


@contextmanager
def progress(name: str, done: int, total: int) -> Iterator[Callable[[int], None]]:
    """Give a callback that takes the number done so far. Only it draws, so a debugger's prompt is left alone."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    columns = "{task.description}", BarColumn(), "{task.completed}/{task.total}", TimeRemainingColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
    task, terminal, shown = bar.add_task(name, total=total, completed=done), sys.stderr.isatty(), time.monotonic()

    def show(done: int) -> None:
        nonlocal shown
        if done == total or time.monotonic() > shown + (REDRAW_EVERY if terminal else LINE_EVERY):
            shown = time.monotonic()
            if terminal:
                bar.update(task, completed=done, refresh=True)
            else:
                print(f"{name}: {done}/{total}", file=sys.stderr, flush=True)

    with bar if terminal else nullcontext():
        yield show
