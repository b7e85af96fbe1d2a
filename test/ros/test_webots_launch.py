"""webots.launch.py: with a stand-in for Webots that is backed by the double, and with Webots wherever it is."""

import json
import os
import re
import shutil
import signal
import sys
import time
from pathlib import Path

import psutil
import pytest
from ros.test_launch import BARE, launch, pytestmark, setup_script  # noqa: F401

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_bringup.backends.webots.connection import webots_home
from soccer_bringup.backends.webots.world import write_project
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import SECOND, stamp_of


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    pytest.importorskip("mujoco", reason="the double of Webots needs MuJoCo")
    pytest.importorskip("greenlet", reason="the double of Webots needs greenlet")
    from doubles.webots_stand_in import install

    monkeypatch.setenv("WEBOTS_HOME", str(install(tmp_path / "stand-in")))
    monkeypatch.setenv("DISPLAY", ":none")
    return tmp_path / "stand-in"


@pytest.fixture
def real():
    try:
        webots_home()
    except BadInput as error:
        pytest.skip(str(error))
    if not os.environ.get("DISPLAY") and not shutil.which("xvfb-run"):
        pytest.skip("Webots needs a display or xvfb-run")


def left_running(launched):
    pids = re.findall(r"started with pid \[(\d+)\]", launched.output)
    return [pid for pid in pids if Path(f"/proc/{pid}/exe").exists()]


def play(launch, harness, folder, duration):  # noqa: F811
    """The result of swarm against idle."""
    match = {"pitch": "aiwc", "blue": "idle", "duration": duration, "result": "r.json"}
    launched = launch("webots", gui=False, lockstep=True, one_process=True, **match, **BARE)
    clock = harness.hear(topics.CLOCK)
    harness.until(lambda: launched.poll() is not None)
    assert not re.search("ERROR|WARNING: .*(Soccer|soccer.wbt)", launched.ends())  # Webots' words on a bad world.
    assert clock[-1].clock.sec == duration and not left_running(launched)
    return json.loads((folder / "r.json").read_text())


def test_swarm_beats_idle_in_webots(real, launch, harness, tmp_path):  # noqa: F811
    red, blue = play(launch, harness, tmp_path, 120)["score"]
    assert red > blue


def test_a_match_is_played_to_its_end(stand_in, launch, harness, tmp_path):  # noqa: F811
    outcome = play(launch, harness, tmp_path, 6)
    assert outcome["frames"] == 120 and outcome["stats"]["possession"] == [1, 0]


def test_play_starts_again_after_the_reload_button_and_ends_with_the_window(stand_in, launch, harness):  # noqa: F811
    launched = launch("webots", lockstep=True, one_process=True, duration=6000, **BARE)
    states = harness.hear(topics.STATE)
    harness.until(lambda: states and stamp_of(states[-1]) > 8 * SECOND)
    world = next(stand_in.glob("*.open")).resolve()
    (stand_in / "reload").touch()
    harness.until(lambda: stamp_of(states[-1]) < 4 * SECOND)
    harness.until(lambda: stamp_of(states[-1]) > 2 * SECOND and abs(states[-1].twist[0].linear.x) > 0.5)
    next(stand_in.glob("*.open")).unlink()
    assert "Webots has been reset" in launched.ends()
    assert not left_running(launched) and not world.exists()


def test_webots_ends_with_a_launch_that_is_killed(stand_in, launch, harness):  # noqa: F811
    launched = launch("webots", one_process=True, **BARE)
    states = harness.hear(topics.STATE)
    harness.until(lambda: states and stamp_of(states[-1]) > SECOND)
    project = next(stand_in.glob("*.open")).resolve().parents[1]
    launched.send_signal(signal.SIGKILL)
    harness.until(lambda: not left_running(launched))
    shutil.rmtree(project)


def reload(stand_in, launched, harness):
    (stand_in / "reload").touch()
    harness.until(lambda: "Webots has been reset" in launched.output or launched.poll() is not None)
    assert launched.poll() is None, launched.output


def reconnected(stand_in, launched, harness):
    harness.until(lambda: not (stand_in / "dropped").exists() or launched.poll() is not None)
    assert launched.poll() is None, launched.output
    states = harness.hear(topics.STATE)
    harness.until(lambda: len(states) > 2)
    return states


def test_a_reload_in_a_pause_goes_back_to_kick_off_and_stays_paused(stand_in, launch, harness):  # noqa: F811
    launched = launch("webots", one_process=True, **BARE)
    states = harness.hear(topics.STATE)
    harness.until(lambda: states and stamp_of(states[-1]) > SECOND)
    assert harness.call("pause").success
    reload(stand_in, launched, harness)
    assert {stamp_of(state) for state in reconnected(stand_in, launched, harness)} == {stamp_of(states[-1])}
    assert stamp_of(states[-1]) < SECOND / 10
    next(stand_in.glob("*.open")).unlink()
    launched.ends()


def test_a_reload_while_webots_is_paused_waits_for_it_to_run(stand_in, launch, harness):  # noqa: F811
    launched = launch("webots", one_process=True, **BARE)
    states = harness.hear(topics.STATE)
    harness.until(lambda: states and stamp_of(states[-1]) > SECOND)
    (stand_in / "pause").touch()
    reload(stand_in, launched, harness)
    harness.until(lambda: not harness.user.count_publishers(topics.STATE.name))
    harness.until(lambda: "simulator" in harness.user.get_node_names() or launched.poll() is not None)
    time.sleep(2)  # The successor has got as far as connecting.
    (stand_in / "pause").unlink()
    states = reconnected(stand_in, launched, harness)
    harness.until(lambda: stamp_of(states[-1]) > SECOND)


def test_a_reload_after_full_time_keeps_the_first_result(stand_in, launch, harness, tmp_path):  # noqa: F811
    launched = launch("webots", one_process=True, lockstep=True, duration=1, stay=True, result="r.json", **BARE)
    harness.until(lambda: "result written" in launched.output)
    reload(stand_in, launched, harness)
    harness.until(lambda: launched.output.count("result written") == 2 or launched.poll() is not None)
    assert [json.loads((tmp_path / name).read_text())["frames"] for name in ("r.json", "r-2.json")] == [20, 20]


@pytest.mark.parametrize("variable", ["TMPDIR", "WEBOTS_TMPDIR"])
def test_a_match_needs_no_user_and_no_usual_tmpdir(stand_in, launch, tmp_path, monkeypatch, variable):  # noqa: F811
    monkeypatch.setenv(variable, str(tmp_path))
    for name in ("USER", "USERNAME", "LOGNAME"):
        monkeypatch.delenv(name, raising=False)
    assert "full time" in launch("webots", one_process=True, lockstep=True, duration=1, **BARE).ends()


def test_a_supervisor_joins_a_webots_that_was_started_with_a_tmpdir(stand_in, start, harness, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    start(stand_in / "webots", write_project(load_pitch("aiwc"), tmp_path / "world"))
    parameters = ["-r", f"__ns:=/{harness.namespace}", "-p", "wait:=0", "-p", "duration:=0.5"]
    node = start(sys.executable, "-m", "soccer_bringup.process.main", "webots", "--ros-args", *parameters)
    assert "full time" in node.ends()


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="xvfb-run is not installed")
@pytest.mark.parametrize("victim", ["launch", "simulator"])
def test_webots_and_its_x_server_end_with_the_launch(stand_in, launch, harness, monkeypatch, victim):  # noqa: F811
    """Webots is paused, so its supervisor cannot tell it to quit."""
    monkeypatch.delenv("DISPLAY")
    launched = launch("webots", gui=False, one_process=True, **BARE)
    states = harness.hear(topics.STATE)
    harness.until(lambda: states and stamp_of(states[-1]) > SECOND)
    (stand_in / "pause").touch()
    time.sleep(0.5)
    project = next(stand_in.glob("*.open")).resolve().parents[1]
    processes = psutil.Process(launched.pid).children(recursive=True)
    assert {"Xvfb", "webots"} <= {process.name() for process in processes}
    simulator = int(re.search(r"simulator-\d+\]: process started with pid \[(\d+)", launched.output)[1])
    os.kill(launched.pid if victim == "launch" else simulator, signal.SIGKILL)
    harness.until(lambda: not any(Path(f"/proc/{process.pid}/exe").exists() for process in processes))
    shutil.rmtree(project, ignore_errors=True)


def test_a_missing_webots_gets_one_line(launch, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setenv("WEBOTS_HOME", str(tmp_path))
    said = [line for line in launch("webots").ends(2).splitlines() if not line.startswith("[INFO] [launch]")]
    assert len(said) == 1 and "Webots is missing" in said[0]
