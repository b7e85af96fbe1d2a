"""The launch files, as installed by colcon. These need a full ROS 2."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.observation import robot_names
from soccer_bringup.messages import topics
from soccer_sim.match import Match

ROOT = Path(__file__).parents[2]
STRIKER_IN_SWARM = f"{ROOT}/examples/striker_in_swarm.yaml+{ROOT}/examples/striker.py"
BARE = {"viewer": False, "markers": False}

pytestmark = pytest.mark.skipif(
    not (shutil.which("ros2") and shutil.which("colcon")), reason="the launch files need a full ROS 2, with colcon"
)


@pytest.fixture(scope="module")
def setup_script(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workspace")
    subprocess.run(["colcon", "build", "--paths", ROOT], cwd=folder, check=True, capture_output=True)
    return folder / "install/local_setup.bash"


@pytest.fixture
def launch(start, setup_script, harness, tmp_path):
    """Launches from a terminal. Without one, launch repeats Ctrl-C to its nodes, and may lose the status of one."""
    keyboard, terminal = os.openpty()

    def launch(file, **arguments):
        given = {"namespace": harness.namespace, "pitch": harness.pitch} | arguments
        command = ["ros2", "launch", "swarm_soccer", f"{file}.launch.py", *(f"{k}:={v}" for k, v in given.items())]
        return start("bash", "-c", '. "$0" && exec "$@"', setup_script, *command, cwd=tmp_path, stdin=terminal)

    yield launch
    os.close(keyboard)
    os.close(terminal)


def alone(red, blue, pitch, seed, duration, senses=None):
    return Match(load_team(red), load_team(blue), load_pitch(pitch), seed, duration, senses).play()


def running(launched):
    """Those of the launch's processes that have not ended."""
    files = [Path(f"/proc/{pid}/cmdline") for pid in re.findall(r"started with pid \[(\d+)\]", launched.output)]
    return [file for file in files if subprocess.run(["grep", "-qs", "soccer_node", file]).returncode == 0]


def test_two_matches_side_by_side_each_equal_soccer_match(launch, harness, tmp_path):
    common = {"pitch": "aiwc", "lockstep": True, "duration": 10}
    apart = launch("match", seed=1, result="apart.json", **common)
    together = launch("match", seed=2, result="é 1.json", one_process=True, namespace=f"{harness.namespace}b", **common)
    addresses = {re.search(r"http://127\.0\.0\.1:\d+", each.ends())[0] for each in (apart, together)}
    assert len(addresses) == 2
    assert json.loads((tmp_path / "apart.json").read_text()) == alone("swarm", "coach", "aiwc", 1, 10)
    assert json.loads((tmp_path / "é 1.json").read_text()) == alone("swarm", "coach", "aiwc", 2, 10)


def test_the_senses_reach_every_player(launch, tmp_path):
    launch("match", pitch="aiwc", senses="onboard", lockstep=True, duration=5, result="r.json", **BARE).ends()
    assert json.loads((tmp_path / "r.json").read_text()) == alone("swarm", "coach", "aiwc", 0, 5, "onboard")
    assert "nothing: no such file" in launch("team", senses="nothing").ends(2)


def test_teams_and_simulator_start_apart_in_either_order(launch, harness, tmp_path):
    red = launch("team", team="coach", side="red")
    harness.until(lambda: harness.said("waiting for a simulator"))
    simulator = launch("sim", lockstep=True, seed=4, duration=5, result="result.json", **BARE)
    harness.until(lambda: harness.said("waiting for blue_0, blue_1"))
    blue = launch("team", team="chaser", side="blue", one_process=True)
    for each in (simulator, red, blue):
        each.ends()
    assert json.loads((tmp_path / "result.json").read_text()) == alone("coach", "chaser", harness.pitch, 4, 5)


def test_a_parameter_file_reaches_every_player_in_a_namespace(launch, harness, tmp_path):
    from rcl_interfaces.srv import GetParameters

    text = "red_1: {ros__parameters: {top_spin: 5e0}}\n/**:\n  ros__parameters:\n    top_spin: 9.5  # Réglé.\n"
    (tmp_path / "mes réglages.yaml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    launch("match", params_file="mes réglages.yaml", **BARE)
    for robot in robot_names(2):
        [value] = harness.call(f"{robot}/get_parameters", GetParameters, names=["top_spin"]).values
        assert value.double_value == (5 if robot == "red_1" else 9.5)


def test_a_players_dumped_parameters_serve_as_a_parameter_file(launch, harness, start, tmp_path):
    from rcl_interfaces.srv import GetParameters

    tuned = harness.add("red_1", top_spin=7.5)
    dump = start("ros2", "param", "dump", "--no-daemon", "--spin-time", 5, f"/{harness.namespace}/red_1")
    harness.until(lambda: dump.poll() is not None)
    (tmp_path / "dump.yaml").write_text(dump.ends())
    harness.remove(tuned)
    launch("team", params_file="dump.yaml", one_process=True)
    [value] = harness.call("red_1/get_parameters", GetParameters, names=["top_spin"]).values
    assert value.double_value == 7.5


def test_kick_off_does_not_wait_for_a_player_and_a_coach_that_die_as_they_start(launch, harness, tmp_path):
    launched = launch("match", lockstep=True, duration=1, result="r.json", respawn=False, **BARE)
    harness.until(lambda: len(running(launched)) == 6)
    for name in ("red_1", "blue_coach"):
        os.kill(int(re.search(rf"{name}-\d+\]: process started with pid \[(\d+)", launched.output)[1]), signal.SIGKILL)
    harness.until(lambda: launched.poll() is not None)
    assert launched.returncode == 0 and "Traceback" not in launched.output
    assert launched.output.count("red_1 halts") == 1 and "no answer from blue" not in launched.output
    assert json.loads((tmp_path / "r.json").read_text())["frames"] == 20


def test_nodes_stay_on_this_machine_whatever_the_shell_says(launch, harness, monkeypatch):
    monkeypatch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "OFF")  # Under which this test could not hear them.
    launch("sim", **BARE)
    states = harness.hear(topics.STATE)
    harness.until(lambda: states)


@pytest.mark.parametrize("moment", ["importing", "playing"])
def test_ctrl_c_leaves_no_traceback_and_no_process(launch, harness, moment):
    launched = launch("match")
    harness.until(lambda: ("are here" if moment == "playing" else "visualisers-7]: process started") in launched.output)
    time.sleep(0.5 if moment == "importing" else 0)
    os.killpg(launched.pid, signal.SIGINT)
    launched.ends()
    harness.until(lambda: not running(launched))


@pytest.mark.parametrize("moment", ["simulator-1]: process started", "visualisers-7]: process started"])
def test_ctrl_c_again_and_again_leaves_no_traceback_and_no_process(launch, harness, moment):
    launched = launch("match")
    harness.until(lambda: moment in launched.output)

    def interrupted():
        os.killpg(launched.pid, signal.SIGINT)
        return launched.poll() is not None

    harness.until(interrupted)
    harness.until(lambda: not running(launched))
    assert "Traceback" not in launched.output


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_no_node_outlives_a_launch_that_is_killed(launch, harness, stop):
    launched = launch("match", **BARE)
    harness.until(lambda: "are here" in launched.output)
    assert len(running(launched)) == 6
    launched.send_signal(stop)
    harness.until(lambda: launched.poll() is not None and not running(launched))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"red": "swrm"}, "did you mean 'swarm'"),
        ({"durration": 5}, "durration: unknown argument; did you mean 'duration'"),
        ({"speed": "nan"}, "speed: expected a number"),
        ({"namespace": "a b"}, "namespace: expected letters"),
        ({"red": STRIKER_IN_SWARM, "pitch": "vsss3"}, "players.4: this pitch has shirts 0 to 2"),
        ({"result": "kept.yaml"}, "result: kept.yaml exists"),
        ({"record": "kept.yaml"}, "record: kept.yaml exists"),
        ({"record": "same", "result": "./same"}, "record: same is the result's file too"),
        ({"outside": "red_4"}, "outside: red_4: not played by this launch (choose from blue, blue_0"),
        ({"params_file": "kept.yaml"}, "top_spn: not a parameter of these teams; did you mean 'top_spin'"),
    ],
)
def test_a_bad_argument_gets_one_message_and_starts_nothing(launch, tmp_path, arguments, message):
    (tmp_path / "kept.yaml").write_text("/**: {ros__parameters: {top_spn: 3}}\n")
    output = launch("match", **arguments).ends(2)
    assert output.count(message) == 1
    assert "process started" not in output


def test_a_port_that_is_taken_starts_nothing(launch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        output = launch("match", port=taken.getsockname()[1]).ends(2)
    assert "port: cannot listen" in output
    assert "process started" not in output
