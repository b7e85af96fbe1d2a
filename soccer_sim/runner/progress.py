"""Progress on standard error: a bar on a terminal, and a line now and then in a log."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

LINE_EVERY = 5.0  # Seconds.
LONG_SILENCE = 60.0  # Seconds.


@contextmanager
def progress(name: str, done: int, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number done so far."""
    with (_bar if sys.stderr.isatty() else _lines)(name, done, total) as show:
        yield show


@contextmanager
def watchdog(done: Callable[[], int], complain: Callable[[float], None]) -> Iterator[None]:
    """Calls `complain` with the seconds for which `done` has stood still, at ever longer intervals."""
    over = threading.Event()

    def watch() -> None:
        seen, silences = done(), 0
        while not over.wait(LONG_SILENCE):
            seen, silences = done(), silences + 1 if done() == seen else 0
            if silences.bit_count() == 1:
                complain(silences * LONG_SILENCE)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        over.set()


@contextmanager
def _bar(name: str, done: int, total: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task(name, total=total, completed=done)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def _lines(name: str, done: int, total: int) -> Iterator[Callable[[int], None]]:
    shown = time.monotonic()

    def show(done: int) -> None:
        nonlocal shown
        if done == total or time.monotonic() > shown + LINE_EVERY:
            shown = time.monotonic()
            print(f"{name}: {done}/{total}", file=sys.stderr, flush=True)

    yield show
