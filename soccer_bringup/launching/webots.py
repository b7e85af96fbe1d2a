"""The launch actions that start Webots on a project of its own, and its supervisor."""

import atexit
import os
import shutil
import socket
import sys
import tempfile
from pathlib import Path
from typing import Any

from launch.actions import ExecuteProcess, TimerAction

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_bringup.backends.webots import process_tree
from soccer_bringup.backends.webots.connection import LIBRARY_TMPDIR, webots_home
from soccer_bringup.backends.webots.world import basic_step, write_project
from soccer_bringup.launching.common import Options, end_launch, process

WRAPPER = ("env", "--block-signal=INT,TERM,HUP", sys.executable, "-m", process_tree.__name__)
QUIT_TIMEOUT = 10.0  # Seconds that Webots gets to quit when its supervisor has told it to.


def webots(options: Options) -> list[Any]:
    """The launch ends with either process. Webots runs in its fast mode, since the supervisor sets the pace."""
    pitch, home = load_pitch(options["pitch"]), webots_home()
    basic_step(pitch)
    command = [*_screen(options["gui"]), str(home / "webots"), "--batch", "--mode=fast", "--stdout", "--stderr"]
    command += [] if options["gui"] else ["--no-rendering", "--minimize"]
    port, folder = _free_port(options["webots_port"]), tempfile.mkdtemp(prefix="swarm_soccer_")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    world = write_project(pitch, Path(folder))
    environment = {"WEBOTS_TMPDIR": LIBRARY_TMPDIR}
    program = ExecuteProcess(
        cmd=[*WRAPPER, str(os.getpid()), *command, f"--port={port}", str(world)],
        name="webots",
        additional_env=environment | {"TMPDIR": folder},  # What xvfb-run leaves behind goes with the project.
        output="screen",
        on_exit=end_launch,
    )
    options = {**options, "webots_port": port, "quit_webots": True}
    supervisor = process(options, ["webots"], "simulator", additional_env=environment, on_exit=_await_quit)
    return [program, supervisor]


def _screen(gui: bool) -> list[str]:
    """The command prefix that gives Webots a display, which it needs even when it draws nothing."""
    if os.environ.get("DISPLAY"):
        return []
    if gui or not shutil.which("xvfb-run"):
        raise BadInput("gui: Webots needs a display; without one, install xvfb and add gui:=false")
    return ["xvfb-run", "--auto-servernum"]


def _free_port(wanted: int) -> int:
    """Given a port that is taken, Webots would move to the next, and the supervisor would join another Webots."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", wanted))
        except OSError as error:
            raise BadInput(f"webots_port: {wanted}: {error.strerror}") from None
        return probe.getsockname()[1]


def _await_quit(event: Any, context: Any) -> list[Any]:
    end = end_launch(event, context)
    return end and [TimerAction(period=QUIT_TIMEOUT, actions=end)]
