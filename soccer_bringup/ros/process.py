"""The `soccer_node` program: any set of this project's nodes in one process, which always ends cleanly.

Signals stay blocked, and a thread looks out for them. No code is therefore ever interrupted, whether it is
importing, compiling or publishing.
"""

import argparse
import os
import signal
import sys
import threading
import time
from collections.abc import Callable

STOPS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
GRACE = 3.0  # Seconds that the nodes get to finish what they are doing.


class Watch(threading.Thread):
    """Ends the process on a signal, or when the launch that started it has gone."""

    def __init__(self, launch: int | None) -> None:
        super().__init__(daemon=True)
        self.stop: Callable[[], None] = lambda: os._exit(0)  # Until the nodes run, there is nothing to tidy.
        self.launch, self._parent = launch, os.getppid()

    def run(self) -> None:
        # Not sigtimedwait, which reports a signal that was never sent once the process has been suspended.
        while not signal.sigpending() & STOPS and not self._orphaned():
            time.sleep(0.1)
        self.stop()
        time.sleep(GRACE)
        os._exit(0)

    def _orphaned(self) -> bool:
        return bool(self.launch) and (os.getppid() != self._parent or not os.path.exists(f"/proc/{self.launch}"))


def local_environment() -> dict[str, str]:
    """The environment variables that keep ROS's discovery on this machine."""
    if os.environ.get("ROS_DISTRO") == "humble":
        return {"ROS_LOCALHOST_ONLY": "1"}
    return {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST", "ROS_STATIC_PEERS": "", "ROS_DISCOVERY_SERVER": ""}


def main() -> None:
    signal.pthread_sigmask(signal.SIG_BLOCK, STOPS)
    own = sys.argv[1 : sys.argv.index("--ros-args") if "--ros-args" in sys.argv else None]
    parser = argparse.ArgumentParser("soccer_node", description="Run nodes of a match in one process.")
    parser.add_argument("nodes", nargs="+", help="simulator, red_0, blue_4, red_coach, viewer or markers")
    parser.add_argument("--network", action="store_true", help="let other machines take part")
    parser.add_argument("--launch", type=int, metavar="PID", help="end when that process ends")
    arguments = parser.parse_args(own)
    watch = Watch(arguments.launch)
    watch.start()
    if not arguments.network:
        os.environ.update(local_environment())
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Or every node starts a thread for every core.

    from soccer_brains.errors import BadInput
    from soccer_bringup.ros.nodes.host import host

    try:
        host(arguments.nodes, watch)
    except BadInput as error:
        parser.exit(2, f"soccer_node: {error}\n")


if __name__ == "__main__":
    main()
