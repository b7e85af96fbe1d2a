"""Launch takes status 0 for success, so a brain must not end a process with it."""

import os
import sys
import traceback
from typing import NoReturn


def treat_exits_as_failures() -> None:
    """Make `os._exit(0)` in this process give a message and status 2. Our own code imports `_exit` beforehand."""
    process, exit_now = os.getpid(), os._exit

    def fail(status: int) -> NoReturn:
        if status == 0 and os.getpid() == process:
            caller = traceback.extract_stack(limit=2)[0]
            print(f"soccer_node: {caller.filename}: line {caller.lineno}: called os._exit(0)", file=sys.stderr)
            status = 2
        exit_now(status)

    os._exit = fail
