"""Runs a command for a launch, and ends every process of it on a signal or when the launch has gone.

A launch signals only its own child, and `xvfb-run` passes no signal on to Webots or to the X server.
The launch starts this program with its stop signals blocked.
"""

import ctypes
import os
import signal
import sys
import time
from contextlib import suppress

import psutil

from soccer_bringup.nodes.shutdown import STOPS

TIMEOUT = 3.0  # Seconds from SIGTERM to SIGKILL. The launch waits for 5.
PR_SET_CHILD_SUBREAPER = 36


def run(launch: int, command: list[str]) -> int:
    """Give the command's status, or 0 if it was stopped."""
    # Orphans become this process's children. A terminal's hang-up ends `xvfb-run`, but not its X server.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    child = psutil.Popen(["env", "--default-signal=INT,TERM,HUP", *command])
    status = None
    while os.getppid() == launch and not signal.sigpending() & STOPS and (status := child.poll()) is None:
        time.sleep(0.1)
    for number in (signal.SIGTERM, signal.SIGKILL):
        processes = psutil.Process().children(recursive=True)
        _send(processes, number)
        psutil.wait_procs(processes, TIMEOUT)
    return status or 0


def _send(processes: list[psutil.Process], number: int) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


if __name__ == "__main__":
    sys.exit(run(int(sys.argv[1]), sys.argv[2:]))
