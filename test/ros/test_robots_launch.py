"""robots.launch.py and `soccer check` against robots in MuJoCo, in real time. These need a full ROS 2.

With `-s` they print how long each way of stopping took.
"""

import importlib.util
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from soccer_bringup.messages import topics
from soccer_bringup.messages.topics import Topic

ROOT = Path(__file__).parents[2]
DRIVE = Topic("red_1/drive", "geometry_msgs/msg/TwistStamped")
HARDWARE = """
pitch: pitch.yaml
camera: {address: 127.0.0.1, port: %d}
robots: {red_1: {id: 1, topic: /%s/red_1/drive}}
"""
BRAIN = """
import math, os

class Spinner:
    def act(self, me, world):
        return me.drive(math.nan if os.path.exists("nan") else -0.2, 0.2)
"""
BUTTON = """
import itertools, time, rclpy
from std_msgs.msg import Bool

rclpy.init()
publisher = rclpy.create_node("button").create_publisher(Bool, "/emergency_stop", 1)
for count in itertools.count():
    publisher.publish(Bool(data=False))
    print("repeating" * (count == 40), flush=True)
    time.sleep(0.1)
"""

pytestmark = pytest.mark.skipif(
    not (shutil.which("ros2") and shutil.which("colcon") and importlib.util.find_spec("mujoco")),
    reason="needs a full ROS 2 with colcon, and MuJoCo",
)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """What to put before a command for it to find the package."""
    folder = tmp_path_factory.mktemp("workspace")
    subprocess.run(["colcon", "build", "--paths", ROOT], cwd=folder, check=True, capture_output=True)
    return "bash", "-c", '. "$0" && exec "$@"', folder / "install/local_setup.bash"


@pytest.fixture
def robots(start, stadium, tmp_path):
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        (tmp_path / "lab.yaml").write_text(HARDWARE % (probe.getsockname()[1], stadium.namespace))
    (tmp_path / "pitch.yaml").write_text("base: vsss3\nrules: {deadlock_time: 1000}")
    (tmp_path / "brain.py").write_text(BRAIN)
    command = "-m", "doubles.hardware", "serve", tmp_path / "lab.yaml", "--namespace", stadium.namespace
    paths = os.pathsep.join([str(ROOT), os.environ["PYTHONPATH"]])
    robots = start(sys.executable, *command, cwd=ROOT / "test", env=os.environ | {"PYTHONPATH": paths})
    stadium.until(lambda: "running" in robots.output or robots.poll())
    return robots


def plant(stadium, faults):
    from std_msgs.msg import String

    stadium.send(Topic("faults", topics.TEXT), String(data=faults))


class Game:
    """A launch with one robot that spins, and what is sent to that robot."""

    def __init__(self, launched, stadium):
        self.launched, self.stadium, self.heard = launched, stadium, stadium.hear(DRIVE)
        plant(stadium, "")

    def pid(self, node):
        return int(re.search(rf"\[{node}-\d+\]: process started with pid \[(\d+)\]", self.launched.output)[1])

    def moving(self):
        return bool(self.heard) and self.heard[-1].twist.angular.z != 0

    def get_going(self):
        self.stadium.until(lambda: self.stadium.call("play_on").success and self.moving())
        count = len(self.heard)
        self.stadium.until(lambda: len(self.heard) > count + 20)
        if not self.moving():  # This machine has stalled.
            self.get_going()

    def stops(self, why, cause):
        self.get_going()
        began = time.monotonic()
        cause()
        self.stadium.until(lambda: not self.moving())
        print(f"{why}: zero after {time.monotonic() - began:.3f} s")


@pytest.fixture
def game(start, installed, stadium, robots, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    keyboard, terminal = os.openpty()
    given = "hardware:=lab.yaml", "red:=brain.py:Spinner", "viewer:=false", "markers:=false"
    command = "ros2", "launch", "swarm_soccer", "robots.launch.py", *given, f"namespace:={stadium.namespace}"
    yield Game(start(*installed, *command, cwd=tmp_path, stdin=terminal), stadium)
    os.close(keyboard)
    os.close(terminal)


def test_each_fault_halts_a_robot(game, stadium, robots, tmp_path):
    stadium.until(lambda: len(game.heard) > 50 and stadium.user.count_publishers("red_1/command"))
    assert not any(each.twist.angular.z for each in game.heard)  # Disarmed.
    game.stops("stop", lambda: stadium.call("stop"))
    game.stops("emergency stop", lambda: stadium.call("emergency_stop"))
    assert "latched" in stadium.call("play_on").message and stadium.call("release").success
    game.stops("stale vision", lambda: robots.send_signal(signal.SIGSTOP))
    stadium.until(lambda: stadium.said("until the next start: it is not seen"))
    robots.send_signal(signal.SIGCONT)
    game.stops("off the pitch", lambda: plant(stadium, "red_1=lifted"))
    stadium.until(lambda: stadium.said("until the next start: it is off the pitch"))
    plant(stadium, "")
    game.stops("the robots' node hangs", lambda: os.kill(game.pid("robots"), signal.SIGSTOP))
    os.kill(game.pid("robots"), signal.SIGCONT)
    game.stops("a dead brain", lambda: os.kill(game.pid("red_1"), signal.SIGSTOP))
    stadium.until(lambda: stadium.said("until the next start: it has no commands"))
    os.kill(game.pid("red_1"), signal.SIGCONT)
    game.stops("a NaN", (tmp_path / "nan").touch)


def test_a_killed_button_a_second_player_a_check_and_a_second_launch_move_nothing(
    game, start, installed, stadium, tmp_path
):
    def run(*words):
        return start(*installed, "ros2", *words, cwd=tmp_path)

    game.get_going()
    names = "-r", f"__ns:=/{stadium.namespace}", "-p", "pitch:=./pitch.yaml"
    assert "red_1: refused" in run("run", "swarm_soccer", "soccer_node", "red_1", "--ros-args", *names).ends(2)
    button = start(sys.executable, "-c", BUTTON)
    stadium.until(lambda: "repeating" in button.output)
    game.stops("a killed button", button.kill)
    stadium.until(lambda: stadium.said("has fallen silent"))
    count = len(game.heard)
    check = "run", "swarm_soccer", "soccer", "check", "red_1", "--hardware", "lab.yaml"
    assert "the emergency stop is pressed" in run(*check).ends(1)
    given = "hardware:=lab.yaml", "viewer:=false", "markers:=false", f"namespace:={stadium.namespace}/b"
    run("launch", "swarm_soccer", "robots.launch.py", *given)
    stadium.until(lambda: re.search("latched.*also driven by", stadium.call("b/start").message))
    assert not any(each.twist.angular.z or each.twist.linear.x for each in game.heard[count:])


ENDS = {
    "Ctrl-C": lambda game: os.killpg(game.launched.pid, signal.SIGINT),
    "Ctrl-\\": lambda game: os.killpg(game.launched.pid, signal.SIGQUIT),
    "SIGINT to the launch alone": lambda game: game.launched.send_signal(signal.SIGINT),
    "SIGTERM": lambda game: game.launched.terminate(),
    "SIGKILL": lambda game: game.launched.kill(),
    "SIGKILL to the robots' node": lambda game: os.kill(game.pid("robots"), signal.SIGKILL),
}


@pytest.mark.parametrize("way", ENDS)
def test_the_last_command_is_zero_however_the_launch_ends(game, stadium, way):
    game.stops(way, lambda: ENDS[way](game))
    stadium.until(lambda: game.launched.poll() is not None and not stadium.user.count_publishers(DRIVE.name))
    assert not game.moving()
    if way == "Ctrl-C":
        assert "ERROR" not in game.launched.ends()


@pytest.mark.parametrize(
    ("fault", "words"), [("swapped", "the wheels are swapped"), ("wrong_id", "wrong id: yellow 2 moved")]
)
def test_the_check_finds_a_planted_fault(start, installed, stadium, robots, tmp_path, fault, words):
    plant(stadium, f"red_1={fault}")
    command = "ros2", "run", "swarm_soccer", "soccer", "check", "red_1", "--hardware", "lab.yaml", "--json"
    output = start(*installed, *command, cwd=tmp_path).ends(1)
    assert words in json.loads(re.search(r"^\{.*", output, re.MULTILINE)[0])["faults"][0]


def test_the_check_heeds_a_button_that_was_pressed_before_it_began(start, installed, stadium, robots, tmp_path):
    from std_msgs.msg import Bool

    from soccer_bringup.backends.hardware.interlock import BUTTON
    from soccer_bringup.nodes.base import qos_profile

    stadium.user.create_publisher(Bool, f"/{BUTTON.name}", qos_profile(BUTTON._replace(latched=True), 1)).publish(
        Bool(data=True)
    )
    command = "ros2", "run", "swarm_soccer", "soccer", "check", "red_1", "--hardware", "lab.yaml"
    assert "red_1: the emergency stop is pressed" in start(*installed, *command, cwd=tmp_path).ends(1)
