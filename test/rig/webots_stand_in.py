"""A folder that passes for an installation of Webots, backed by the double.

Its `webots` program only says which world is open on its port. The world runs in the process that connects to it.
"""

import argparse
import os
import re
import signal
import sys
import time
from pathlib import Path


def install(home):
    """Make the folder. To press the reset button, create `home/reset`; to close the window, delete `home/PORT.open`."""
    package = home / "lib/controller/python/controller"
    package.mkdir(parents=True)
    path = f"import sys\nsys.path.insert(0, {str(Path(__file__).parents[1])!r})\n"
    (package / "__init__.py").write_text(f"{path}from rig.webots_stand_in import connect as Supervisor\n")
    (home / "webots").write_text(f"#!{sys.executable}\n{path}from rig.webots_stand_in import main\nmain()\n")
    (home / "webots").chmod(0o755)
    return home


def main():
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for flag in ("--batch", "--stdout", "--stderr", "--no-rendering", "--minimize"):
        parser.add_argument(flag, action="store_true")
    parser.add_argument("--mode", choices=["pause", "realtime", "fast"])
    parser.add_argument("--port", type=int, default=1234)
    parser.add_argument("world")
    arguments = parser.parse_args()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))
    notice = Path(sys.argv[0]).resolve().with_name(f"{arguments.port}.open")
    notice.symlink_to(arguments.world)
    try:
        while notice.is_symlink():
            time.sleep(0.1)
    finally:
        notice.unlink(missing_ok=True)


def connect():
    from rig.webots_double import Supervisor, World

    home = Path(os.environ["WEBOTS_HOME"])
    port, name = re.fullmatch(r"ipc://(\d+)/(\w+)", os.environ["WEBOTS_CONTROLLER_URL"]).groups()
    notice, button = home / f"{port}.open", home / "reset"
    deadline = time.monotonic() + 50
    while not notice.is_symlink():
        if time.monotonic() > deadline:
            os._exit(1)
        time.sleep(0.1)
    button.unlink(missing_ok=True)
    world = World(notice.resolve())

    class Extern(Supervisor):
        def step(self, time_step=None):
            world.closing = button.exists() or not notice.is_symlink()  # Either ends an extern controller.
            return super().step(time_step)

        def simulationQuit(self, status):
            super().simulationQuit(status)
            notice.unlink(missing_ok=True)

    return Extern(world, name)
