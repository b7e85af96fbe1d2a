"""Runs a command for a launch, and ends every process of it on a signal or when the launch has gone.

A launch signals only its own child, and `xvfb-run` passes no signal on to Webots or to the X server.
The launch starts this program with its stop signals blocked.
"""

import os
import signal
import sys
import time
from contextlib import suppress

import psutil

from soccer_bringup.ros.process import STOPS

TIMEOUT = 3.0  # Seconds from SIGTERM to SIGKILL. The launch waits for 5.


def run(launch: int, command: list[str]) -> int:
    """Give the command's status, or 0 if it was stopped."""
    child = psutil.Popen(["env", "--default-signal=INT,TERM,HUP", *command])
    while os.getppid() == launch and not signal.sigpending() & STOPS:
        if (status := child.poll()) is not None:
            return status
        time.sleep(0.1)
    child.suspend()  # It must start nothing more while its descendants are listed.
    processes = [*child.children(recursive=True), child]
    _send(processes, signal.SIGTERM)
    child.resume()
    _send(psutil.wait_procs(processes, TIMEOUT)[1], signal.SIGKILL)
    return 0


def _send(processes: list[psutil.Process], number: int) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


if __name__ == "__main__":
    sys.exit(run(int(sys.argv[1]), sys.argv[2:]))
