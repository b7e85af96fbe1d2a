"""A folder that passes for an installation of Webots, backed by the double.

Its `webots` program only says which world is open on its port. The world runs in the process that connects to it.
As in Webots, the program keeps its socket under WEBOTS_TMPDIR or TMPDIR, and the library looks only under /tmp.
"""

import argparse
import os
import re
import shutil
import signal
import sys
import time
from pathlib import Path


def install(home):
    """Make the folder. Create `reload` in it to press that button, and keep `pause` there to hold that one down.
    Delete `PORT.open` to close the window."""
    package = home / "lib/controller/python/controller"
    package.mkdir(parents=True)
    path = f"import sys\nsys.path.insert(0, {str(Path(__file__).parents[1])!r})\n"
    (package / "__init__.py").write_text(f"{path}from doubles.webots_stand_in import connect as Supervisor\n")
    (home / "webots").write_text(f"#!{sys.executable}\n{path}from doubles.webots_stand_in import main\nmain()\n")
    (home / "webots").chmod(0o755)
    return home


def socket_file(tmpdir, port):
    user = os.getenv("USER") or os.getenv("USERNAME") or "default"
    return Path(tmpdir, "webots", user, str(port), "ipc/referee/extern")


def main():
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for flag in ("--batch", "--stdout", "--stderr", "--no-rendering", "--minimize"):
        parser.add_argument(flag, action="store_true")
    parser.add_argument("--mode", choices=["pause", "realtime", "fast"])
    parser.add_argument("--port", type=int, default=1234)
    parser.add_argument("world")
    arguments = parser.parse_args()
    stops = []
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, _: stops.append(number))
    home = Path(sys.argv[0]).resolve().parent
    notice, dropped = home / f"{arguments.port}.open", home / "dropped"
    socket = socket_file(os.getenv("WEBOTS_TMPDIR") or os.getenv("TMPDIR") or "/tmp", arguments.port)
    socket.parent.mkdir(parents=True, exist_ok=True)
    notice.symlink_to(arguments.world)
    while notice.is_symlink() and not stops:
        if (home / "reload").exists():
            socket.unlink(missing_ok=True)
            dropped.touch()
            (home / "reload").unlink()
        elif not (home / "pause").exists():  # Controllers are started at a world's first step.
            socket.touch()
        time.sleep(0.1)
    dropped.touch()
    notice.unlink(missing_ok=True)
    shutil.rmtree(socket.parents[2])


def connect():
    from doubles.webots_double import Supervisor, World

    home, url = Path(os.environ["WEBOTS_HOME"]), os.environ["WEBOTS_CONTROLLER_URL"]
    scheme, port, name = re.fullmatch(r"(ipc://|tcp://127\.0\.0\.1:)(\d+)/(\w+)", url).groups()
    notice, dropped, pause = home / f"{port}.open", home / "dropped", home / "pause"
    deadline = time.monotonic() + 50
    while not (socket_file("/tmp", port).exists() if scheme == "ipc://" else notice.is_symlink()):
        if time.monotonic() > deadline or pause.exists():  # A pause is taken to outlast the 50 s.
            os._exit(1)
        time.sleep(0.1)
    dropped.unlink(missing_ok=True)

    class Remote(World):
        exit = staticmethod(os._exit)  # It is C's exit, so Python tidies nothing.

        def request(self):
            if dropped.exists():
                self.dropped_at = dropped.stat().st_mtime
            super().request()

    class Extern(Supervisor):
        def step(self, time_step=None):
            while time_step and pause.exists() and not dropped.exists():
                time.sleep(0.1)
            return super().step(time_step)

        def simulationQuit(self, status):
            super().simulationQuit(status)
            notice.unlink(missing_ok=True)

    return Extern(Remote(notice.resolve()), name)
