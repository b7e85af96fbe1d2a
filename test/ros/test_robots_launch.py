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
from doubles.radio import SECTION

from soccer_bringup.messages import topics
from soccer_bringup.messages.topics import Topic

ROOT = Path(__file__).parents[2]
DRIVE = Topic("red_1/drive", "geometry_msgs/msg/TwistStamped")
HARDWARE = """
pitch: pitch.yaml
camera: {address: 127.0.0.1, port: %d}
robots: {red_1: {id: 1, topic: /%s/red_1/drive}}
"""
# Only one program can listen on the camera's unicast port.
OTHER_HARDWARE = """
pitch: pitch.yaml
poses: {ball: ball}
robots: {red_1: {pose: pose, topic: /%s/red_1/drive}}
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


def free_port():
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture
def robots(start, harness, tmp_path):
    return serve(start, harness, tmp_path, HARDWARE % (free_port(), harness.namespace))


def serve(start, harness, tmp_path, hardware):
    (tmp_path / "lab.yaml").write_text(hardware)
    (tmp_path / "pitch.yaml").write_text("base: vsss3\nrules: {deadlock_time: 1000}")
    (tmp_path / "brain.py").write_text(BRAIN)
    command = "-m", "doubles.hardware", "serve", tmp_path / "lab.yaml", "--namespace", harness.namespace
    paths = os.pathsep.join([str(ROOT), os.environ["PYTHONPATH"]])
    robots = start(sys.executable, *command, cwd=ROOT / "test", env=os.environ | {"PYTHONPATH": paths})
    harness.until(lambda: "running" in robots.output or robots.poll())
    return robots


def plant(harness, faults):
    from std_msgs.msg import String

    harness.send(Topic("faults", topics.TEXT), String(data=faults))


class Game:
    """A launch with one robot that spins, and what is sent to that robot."""

    def __init__(self, launched, harness):
        self.launched, self.harness, self.heard = launched, harness, harness.hear(DRIVE)
        plant(harness, "")

    def pid(self, node):
        return int(re.search(rf"\[{node}-\d+\]: process started with pid \[(\d+)\]", self.launched.output)[1])

    def moving(self):
        return bool(self.heard) and self.heard[-1].twist.angular.z != 0

    def get_going(self):
        self.harness.until(lambda: self.harness.call("play_on").success and self.moving())
        count = len(self.heard)
        self.harness.until(lambda: len(self.heard) > count + 20)
        if not self.moving():  # This machine has stalled.
            self.get_going()

    def stops(self, why, cause):
        self.get_going()
        began = time.monotonic()
        cause()
        self.harness.until(lambda: not self.moving())
        print(f"{why}: zero after {time.monotonic() - began:.3f} s")


@pytest.fixture
def game(start, installed, harness, robots, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    keyboard, terminal = os.openpty()
    given = "hardware:=lab.yaml", "red:=brain.py:Spinner", "viewer:=false", "markers:=false"
    command = "ros2", "launch", "swarm_soccer", "robots.launch.py", *given, f"namespace:={harness.namespace}"
    yield Game(start(*installed, *command, cwd=tmp_path, stdin=terminal), harness)
    os.close(keyboard)
    os.close(terminal)


def test_each_fault_halts_a_robot(game, harness, robots, tmp_path):
    harness.until(lambda: len(game.heard) > 50 and harness.user.count_publishers("red_1/command"))
    assert not any(each.twist.angular.z for each in game.heard)  # Disarmed.
    game.stops("stop", lambda: harness.call("stop"))
    game.stops("emergency stop", lambda: harness.call("emergency_stop"))
    assert "latched" in harness.call("play_on").message and harness.call("release").success
    game.stops("stale vision", lambda: robots.send_signal(signal.SIGSTOP))
    harness.until(lambda: harness.said("until the next start: it is not seen"))
    robots.send_signal(signal.SIGCONT)
    game.stops("off the pitch", lambda: plant(harness, "red_1=lifted"))
    harness.until(lambda: harness.said("until the next start: it is off the pitch"))
    plant(harness, "")
    game.stops("the robots' node hangs", lambda: os.kill(game.pid("robots"), signal.SIGSTOP))
    os.kill(game.pid("robots"), signal.SIGCONT)
    game.stops("a dead brain", lambda: os.kill(game.pid("red_1"), signal.SIGSTOP))
    harness.until(lambda: harness.said("until the next start: it has no commands"))
    os.kill(game.pid("red_1"), signal.SIGCONT)
    game.stops("a NaN", (tmp_path / "nan").touch)


def test_a_killed_button_a_second_player_a_check_and_a_second_launch_move_nothing(
    game, start, installed, harness, tmp_path
):
    def run(*words):
        return start(*installed, "ros2", *words, cwd=tmp_path)

    game.get_going()
    names = "-r", f"__ns:=/{harness.namespace}", "-p", "pitch:=./pitch.yaml"
    assert "red_1: refused" in run("run", "swarm_soccer", "soccer_node", "red_1", "--ros-args", *names).ends(2)
    button = start(sys.executable, "-c", BUTTON)
    harness.until(lambda: "repeating" in button.output)
    game.stops("a killed button", button.kill)
    harness.until(lambda: harness.said("has fallen silent"))
    count = len(game.heard)
    (tmp_path / "other.yaml").write_text(OTHER_HARDWARE % harness.namespace)
    check = "run", "swarm_soccer", "soccer", "check", "red_1", "--hardware", "other.yaml"
    assert "the emergency stop is pressed" in run(*check).ends(1)
    given = "hardware:=other.yaml", "viewer:=false", "markers:=false", f"namespace:={harness.namespace}/b"
    run("launch", "swarm_soccer", "robots.launch.py", *given)
    harness.until(lambda: re.search("latched.*also driven by", harness.call("b/start").message))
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
def test_the_last_command_is_zero_however_the_launch_ends(game, harness, way):
    game.stops(way, lambda: ENDS[way](game))
    harness.until(lambda: game.launched.poll() is not None and not harness.user.count_publishers(DRIVE.name))
    assert not game.moving()
    if way == "Ctrl-C":
        assert "ERROR" not in game.launched.ends()


@pytest.mark.parametrize(
    ("fault", "words"), [("swapped", "the wheels are swapped"), ("wrong_id", "wrong id: yellow 2 moved")]
)
def test_the_check_finds_a_planted_fault(start, installed, harness, robots, tmp_path, fault, words):
    plant(harness, f"red_1={fault}")
    command = "ros2", "run", "swarm_soccer", "soccer", "check", "red_1", "--hardware", "lab.yaml", "--json"
    output = start(*installed, *command, cwd=tmp_path).ends(1)
    assert words in json.loads(re.search(r"^\{.*", output, re.MULTILINE)[0])["faults"][0]


def test_the_check_heeds_a_button_that_was_pressed_before_it_began(start, installed, harness, robots, tmp_path):
    from std_msgs.msg import Bool

    from soccer_bringup.backends.hardware.ros.interlock import BUTTON
    from soccer_bringup.nodes.base import qos_profile

    harness.user.create_publisher(Bool, f"/{BUTTON.name}", qos_profile(BUTTON._replace(latched=True), 1)).publish(
        Bool(data=True)
    )
    command = "ros2", "run", "swarm_soccer", "soccer", "check", "red_1", "--hardware", "lab.yaml"
    assert "red_1: the emergency stop is pressed" in start(*installed, *command, cwd=tmp_path).ends(1)


def test_a_match_by_radio_survives_unplugging_and_is_tracked_again_from_its_recording(
    start, installed, harness, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    robots = "{red_0: {id: 0, radio_id: 5}, red_1: {id: 1, radio_id: 6}, red_2: {id: 2, radio_id: 7}}"
    text = re.sub("robots: .*", f"robots: {robots}\ndrive: serial{SECTION}  address: {tmp_path}/radio", HARDWARE)
    serve(start, harness, tmp_path, text.replace("%d", str(free_port())))
    given = "hardware:=lab.yaml", "record:=match.mcap", "viewer:=false", "markers:=false", "one_process:=true"
    command = "ros2", "launch", "swarm_soccer", "robots.launch.py", *given, f"namespace:={harness.namespace}"
    launched, states = start(*installed, *command, cwd=tmp_path), harness.hear(topics.STATE)

    def plays():
        harness.until(lambda: harness.call("play_on").success)
        count = len(states)
        harness.until(lambda: len(states) > count + 100)
        assert any(abs(twist.linear.x) > 0.1 for state in states[count:] for twist in state.twist[1:4])

    plays()
    plant(harness, "unplugged")
    harness.until(lambda: harness.said("until the next start: it cannot be reached"))
    plant(harness, "")
    plays()
    os.killpg(launched.pid, signal.SIGINT)
    launched.ends()
    command = "ros2", "run", "swarm_soccer", "soccer", "retrack", "match.mcap", "--hardware", "lab.yaml", "--json"
    result = json.loads(re.search(r"^\{.*", start(*installed, *command, cwd=tmp_path).ends(), re.MULTILINE)[0])
    assert result["frames"] > 200 and result["retracked"] == pytest.approx(result["recorded"], abs=0.001)
