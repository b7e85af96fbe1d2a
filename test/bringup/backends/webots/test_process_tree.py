"""The program that runs Webots for a launch. A shell stands for `xvfb-run`, since it passes no signal on either."""

import os
import signal
import subprocess
import sys

import pytest

from soccer_bringup.backends.webots import process_tree

RUNNER = ["env", "--block-signal=INT,TERM,HUP", sys.executable, "-m", process_tree.__name__]


def test_the_status_is_the_commands():
    assert subprocess.run([*RUNNER, str(os.getpid()), "sh", "-c", "exit 7"]).returncode == 7


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_every_process_ends_on_a_signal_or_with_the_launch(stop):
    """SIGKILL goes to a shell that stands for the launch."""
    parent = ["sh", "-c", '"$@" $$ sh -c "$0"; :'] if stop == signal.SIGKILL else None
    script = "sleep 60 & sleep 60 & echo started; wait"
    command = [*parent, script, *RUNNER] if parent else [*RUNNER, str(os.getpid()), "sh", "-c", script]
    program = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert program.stdout.readline() == "started\n"
    program.send_signal(stop)
    assert program.communicate(timeout=30) == ("", "")  # The pipes stay open for as long as any process lives.
    assert program.returncode == (-stop if parent else 0)


def test_a_process_that_the_command_leaves_behind_is_ended():
    subprocess.run([*RUNNER, str(os.getpid()), "sh", "-c", "sleep 60 &"], capture_output=True, timeout=30, check=True)
