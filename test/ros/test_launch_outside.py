"""What every launch file takes: outside nodes, respawning, recordings and results."""

import json
import os
import re
import signal
import sys
from collections import Counter

import pytest
from ros.test_launch import BARE, ROOT, alone, launch, pytestmark, setup_script  # noqa: F401

from soccer_bringup.messages import topics


def example(start, harness, name, robot):
    return start(sys.executable, ROOT / "examples" / name, robot, "--ros-args", "-r", f"__ns:=/{harness.namespace}")


def test_a_match_waits_for_outside_nodes_and_repeats_in_lock_step(launch, start, harness, tmp_path):  # noqa: F811
    example(start, harness, "outside_striker.py", "red_1")
    for result in ("a.json", "b.json"):
        launched = launch(
            "match", outside="red_1,blue_1", senses="lab", lockstep=True, duration=6, result=result, **BARE
        )
        harness.until(lambda: "waiting for blue_1;" in launched.output)  # noqa: B023
        wheels = example(start, harness, "outside_node.py", "blue_1")
        assert "WARN" not in launched.ends()
        wheels.terminate()
    first, second = (json.loads((tmp_path / name).read_text()) for name in ("a.json", "b.json"))
    assert first == second and "absent" not in first and sum(first["stats"]["possession"])


def test_the_launch_testing_example_passes(start, setup_script):  # noqa: F811
    test = start("bash", "-c", '. "$0" && launch_test "$1"', setup_script, ROOT / "examples/penalty_launch_test.py")
    assert "test_the_striker_equalises" in test.ends()


def test_a_player_that_crashes_is_started_again_up_to_the_limit(launch, harness):  # noqa: F811
    launched = launch("match", red="chaser", blue="idle", respawn=1, **BARE)
    commands = harness.hear(topics.command("red_1"))
    for life in (1, 2):
        harness.until(lambda: len(re.findall(r"red_1-\d+\]: process started", launched.output)) == life)  # noqa: B023
        harness.until(lambda: launched.output.count("red_1 halts") == life - 1)  # noqa: B023
        commands.clear()
        harness.until(lambda: len(commands) > 30 and "are here" in launched.output)
        os.kill(int(re.findall(r"red_1-\d+\]: process started with pid \[(\d+)", launched.output)[-1]), signal.SIGKILL)
    harness.until(lambda: "red_1_placeholder" in launched.output)
    assert launched.output.count("starting red_1 again") == launched.output.count("red_1 has commands again") == 1


def test_the_simulator_and_a_team_each_record_the_whole_match_and_its_result(launch, harness, tmp_path):  # noqa: F811
    playback = pytest.importorskip("soccer_bringup.recording.playback")
    reading = pytest.importorskip("soccer_bringup.recording.reading")
    red = launch("team", team="chaser", record="red.mcap", result="red.json", one_process=True)
    blue = launch("team", team="coach", side="blue", one_process=True)
    simulator = launch("sim", lockstep=True, duration=5, record="bag", result="sim.json", **BARE)
    for each in (simulator, red, blue):
        each.ends()
    for record, result in (("bag", "sim.json"), ("red.mcap", "red.json")):
        assert json.loads((tmp_path / result).read_text()) == alone("chaser", "coach", harness.pitch, 0, 5)
        assert playback.read_recording(tmp_path / record).frames == 101
        counts = Counter(name for name, _ in reading.bag_messages(tmp_path / record))
        assert counts["/blue_1/command"] >= 100 and counts["/result"] == 1 and counts["/red_1/intent"]
