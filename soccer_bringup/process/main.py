"""The `soccer_node` program: any set of this project's nodes in one process, which always ends cleanly.

Signals stay blocked, and a thread polls for them. No code is therefore ever interrupted, whether it is
importing, compiling or publishing.
"""

import argparse
import os
import signal
import sys

from soccer_bringup.nodes.discovery import local_environment
from soccer_bringup.nodes.shutdown import STOPS, ShutdownThread
from soccer_bringup.process.exits import treat_exits_as_failures


def main() -> None:
    signal.pthread_sigmask(signal.SIG_BLOCK, STOPS)
    own = sys.argv[1 : sys.argv.index("--ros-args") if "--ros-args" in sys.argv else None]
    parser = argparse.ArgumentParser("soccer_node", description="Run nodes of a match in one process.")
    parser.add_argument("nodes", nargs="+", help="such as simulator, red_0, red_coach, red_4_bridge or recorder")
    parser.add_argument("--network", action="store_true", help="let other machines take part")
    parser.add_argument("--launch", type=int, metavar="PID", help="end when that process ends")
    arguments = parser.parse_args(own)
    shutdown = ShutdownThread(arguments.launch)
    shutdown.start()
    treat_exits_as_failures()
    if not arguments.network:
        os.environ.update(local_environment())
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Or every node starts a thread for every core.

    from soccer_brains.errors import BadInput
    from soccer_bringup.process.host import host

    try:
        host(arguments.nodes, shutdown)
    except BadInput as error:
        parser.exit(2, f"soccer_node: {error}\n")


if __name__ == "__main__":
    main()
