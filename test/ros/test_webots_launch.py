"""webots.launch.py: with a stand-in for Webots that is backed by the double, and with Webots wherever it is."""

import json
import os
import re
import shutil
import signal
from pathlib import Path

import pytest
from ros.test_launch import BARE, launch, pytestmark, setup_script  # noqa: F401

from soccer_brains.files.reader import BadInput
from soccer_bringup.ros import topics
from soccer_bringup.ros.messages import SECOND, stamp_of
from soccer_bringup.webots.install import webots_home


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    pytest.importorskip("mujoco", reason="the double of Webots needs MuJoCo")
    pytest.importorskip("greenlet", reason="the double of Webots needs greenlet")
    from rig.webots_stand_in import install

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


def play(launch, stadium, folder, duration):  # noqa: F811
    """The result of swarm against idle."""
    match = {"pitch": "aiwc", "blue": "idle", "duration": duration, "result": "r.json"}
    launched = launch("webots", gui=False, lockstep=True, one_process=True, **match, **BARE)
    clock = stadium.hear(topics.CLOCK)
    stadium.until(lambda: launched.poll() is not None)
    assert not re.search("ERROR|WARNING: .*(Soccer|soccer.wbt)", launched.ends())  # Webots' words on a bad world.
    assert clock[-1].clock.sec == duration and not left_running(launched)
    return json.loads((folder / "r.json").read_text())


def test_swarm_beats_idle_in_webots(real, launch, stadium, tmp_path):  # noqa: F811
    red, blue = play(launch, stadium, tmp_path, 120)["score"]
    assert red > blue


def test_a_match_is_played_to_its_end(stand_in, launch, stadium, tmp_path):  # noqa: F811
    outcome = play(launch, stadium, tmp_path, 6)
    assert outcome["frames"] == 120 and outcome["stats"]["possession"] == [1, 0]


def test_play_starts_again_after_the_reset_button_and_ends_with_the_window(stand_in, launch, stadium):  # noqa: F811
    launched = launch("webots", lockstep=True, one_process=True, duration=6000, **BARE)
    states = stadium.hear(topics.STATE)
    stadium.until(lambda: states and stamp_of(states[-1]) > 8 * SECOND)
    world = next(stand_in.glob("*.open")).resolve()
    (stand_in / "reset").touch()
    stadium.until(lambda: stamp_of(states[-1]) < 4 * SECOND)
    stadium.until(lambda: stamp_of(states[-1]) > 2 * SECOND and abs(states[-1].twist[0].linear.x) > 0.5)
    next(stand_in.glob("*.open")).unlink()
    assert "Webots has been reset" in launched.ends()
    assert not left_running(launched) and not world.exists()


def test_webots_ends_with_a_launch_that_is_killed(stand_in, launch, stadium):  # noqa: F811
    launched = launch("webots", one_process=True, **BARE)
    states = stadium.hear(topics.STATE)
    stadium.until(lambda: states and stamp_of(states[-1]) > SECOND)
    project = next(stand_in.glob("*.open")).resolve().parents[1]
    launched.send_signal(signal.SIGKILL)
    stadium.until(lambda: not left_running(launched))
    shutil.rmtree(project)


def test_a_missing_webots_gets_one_line(launch, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setenv("WEBOTS_HOME", str(tmp_path))
    said = [line for line in launch("webots").ends(2).splitlines() if not line.startswith("[INFO] [launch]")]
    assert len(said) == 1 and "Webots is missing" in said[0]
