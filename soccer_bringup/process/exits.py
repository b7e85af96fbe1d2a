"""Launch takes status 0 for success, so a brain must not end a process with it."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from os import _exit as exit_now
from typing import NoReturn

__all__ = ["exit_now", "exits_as_failures"]


@contextmanager
def exits_as_failures() -> Iterator[None]:
    """Make `os._exit(0)` in this process give a message and status 2. Our own code calls `exit_now`."""
    process = os.getpid()

    def fail(status: int) -> NoReturn:
        if status == 0 and os.getpid() == process:
            caller = traceback.extract_stack(limit=2)[0]
            print(f"{caller.filename}: line {caller.lineno}: called os._exit(0)", file=sys.stderr, flush=True)
            status = 2
        exit_now(status)

    os._exit = fail
    try:
        yield
    finally:
        os._exit = exit_now
