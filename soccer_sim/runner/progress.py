"""Progress on standard error: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

LINE_EVERY = 5.0  # Seconds.
REDRAW_EVERY = 0.25  # Seconds.


@contextmanager
def progress(name: str, done: int, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number done so far."""
    with (_bar if sys.stderr.isatty() else _lines)(name, done, total) as show:
        yield show


@contextmanager
def _bar(name: str, done: int, total: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    drawn = time.monotonic()

    def show(done: int) -> None:
        """The bar is drawn only here, so that it leaves a debugger's prompt alone."""
        nonlocal drawn
        if time.monotonic() > drawn + REDRAW_EVERY:
            drawn = time.monotonic()
            bar.update(task, completed=done, refresh=True)

    with Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task(name, total=total, completed=done)
        yield show


@contextmanager
def _lines(name: str, done: int, total: int) -> Iterator[Callable[[int], None]]:
    shown = time.monotonic()

    def show(done: int) -> None:
        nonlocal shown
        if done == total or time.monotonic() > shown + LINE_EVERY:
            shown = time.monotonic()
            print(f"{name}: {done}/{total}", file=sys.stderr, flush=True)

    yield show
