"""The `soccer_node` program, in processes of its own."""

import json
import math
import re
import signal
import sys
import time
from pathlib import Path

import pytest
from doubles.league import GAME_ON, HALT
from doubles.league_simulator import Simulator

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_bringup.messages import topics
from soccer_sim.match import Match

ROOT = Path(__file__).parents[2]


@pytest.fixture
def soccer_node(start, harness):
    def soccer_node(*arguments, **parameters):
        settings = [f"{name}:={json.dumps(each)}" for name, each in ({"pitch": harness.pitch} | parameters).items()]
        ros = ["--ros-args", "-r", f"__ns:=/{harness.namespace}", *(word for each in settings for word in ("-p", each))]
        return start(sys.executable, "-m", "soccer_bringup.process.main", *arguments, *ros, cwd=ROOT)

    return soccer_node


@pytest.mark.usefixtures("full_ros")
def test_lock_step_across_processes_ends_by_itself_with_the_same_result(soccer_node, harness, tmp_path):
    file = tmp_path / "result.json"
    programs = [
        soccer_node("red_0", "blue_1"),
        soccer_node("simulator", lockstep=True, seed=2, duration=3, result=str(file)),
        soccer_node("red_1", "blue_0", "blue_coach"),
    ]
    for program in programs:
        program.ends()
    alone = Match(load_team("swarm"), load_team("coach"), load_pitch(harness.pitch), seed=2, duration=3).play()
    assert json.loads(file.read_text()) == alone


@pytest.mark.parametrize("ending", ["os._exit(0)", "raise asyncio.CancelledError"])
def test_a_brain_that_ends_its_process_gives_a_message_and_status_2(soccer_node, tmp_path, ending):
    brain = tmp_path / "quits.py"
    brain.write_text(f"import asyncio, os\nclass Brain:\n    def act(self, me, world):\n        {ending}")
    program = soccer_node("simulator", "red_1", red=f"{brain}:Brain", wait=0)
    assert program.wait() == 2 and re.search(r"quits\.py.* line 4", program.output)


def test_an_interrupted_player_halts_its_robot_and_ends_cleanly(soccer_node, harness):
    player = soccer_node("red_1")
    harness.add("simulator", paused=True)
    harness.set("place", ball=[3.0, 0.0])
    commands = harness.hear(topics.command("red_1"))
    harness.until(lambda: commands and any(commands[-1].velocity))
    player.send_signal(signal.SIGINT)
    harness.until(lambda: not any(commands[-1].velocity))
    player.ends()


@pytest.mark.usefixtures("full_ros")
def test_a_node_ends_with_the_launch_that_started_it(soccer_node, start, harness):
    launch = start("sleep", "1000")
    simulator = soccer_node("simulator", f"--launch={launch.pid}")
    states = harness.hear(topics.STATE)
    simulator.send_signal(signal.SIGSTOP)  # Ctrl-Z and fg do not end it.
    time.sleep(0.5)
    simulator.send_signal(signal.SIGCONT)
    harness.until(lambda: len(states) > 4 or simulator.poll() is not None)
    assert simulator.poll() is None
    launch.kill()
    launch.wait()
    simulator.ends()


def test_cmd_vel_of_the_wrong_type_is_named(soccer_node, harness):
    from geometry_msgs.msg import TwistStamped

    harness.user.create_publisher(TwistStamped, "red_1/cmd_vel", 1)
    soccer_node("simulator")
    harness.until(
        lambda: harness.said("red_1/cmd_vel takes geometry_msgs/msg/Twist, not geometry_msgs/msg/TwistStamped")
    )


def test_a_bad_parameter_gets_one_message(soccer_node):
    assert soccer_node("simulator", duration=-1).ends(2).splitlines()[-1].startswith("soccer_node: duration: must be")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"top_spn": 3}, "top_spn: unknown parameter; did you mean 'top_spin'"),
        ({"durration": 3}, "durration: unknown parameter; did you mean 'duration'"),
        ({"team": "coach"}, "team: only a launch file takes it"),
    ],
)
def test_an_unknown_parameter_is_refused_and_one_of_another_node_is_not(harness, given, message):
    from soccer_bringup.process.host import check_parameters

    with pytest.raises(BadInput, match=message):
        check_parameters([harness.add("blue_coach", seed=1, runs=False, use_sim_time=False, **given)])


@pytest.mark.parametrize("lockstep", [False, True])
def test_play_resumes_after_a_player_a_coach_and_the_simulator_are_killed(full_ros, soccer_node, harness, lockstep):
    def start(name):
        return soccer_node(name, red="coach", lockstep=lockstep, wait=0, duration=3000)

    def speed():
        return math.hypot(states[-1].twist[2].linear.x, states[-1].twist[2].linear.y)

    keeper = harness.add("red_0", red="coach")
    programs = {name: start(name) for name in ("simulator", "red_1", "red_coach")}
    states = harness.hear(topics.STATE)
    for name, cause, all_clear in (
        ("red_1", "red_1 halts", "red_1 has commands again"),
        ("red_coach", "red_0]: no signal from red_coach", "red_0]: red_coach is heard again"),
        ("simulator", "red_1]: no frame for", "red_1]: frames are coming again"),
    ):
        harness.until(
            lambda: (
                states and speed() > 1 and not keeper.signal_buffer.lost and "red_coach" in keeper.signal_buffer.known
            )
        )
        before = len(harness.said(cause)), len(harness.said(all_clear))
        programs[name].kill()
        harness.until(lambda cause=cause, before=before: len(harness.said(cause)) > before[0])
        if name == "red_1":
            harness.until(lambda: speed() == 0)
        programs[name] = start(name)
        harness.until(lambda all_clear=all_clear, before=before: len(harness.said(all_clear)) > before[1])
        assert len(harness.said(cause)) == before[0] + 1
    states.clear()
    harness.until(lambda: states and speed() > 1)
    assert not any("Traceback" in program.output for program in programs.values())


@pytest.mark.usefixtures("full_ros")
def test_players_drive_in_a_league_simulator_until_they_die_and_an_interrupted_game_has_a_result(soccer_node, tmp_path):
    file = tmp_path / "result.json"
    with Simulator() as sim:
        players = soccer_node("red_0", "red_1", "red_2", pitch="firasim3")
        sim.client = soccer_node("vsss", colour="yellow", pitch="firasim3", result=str(file), **sim.addresses)
        sim.until(moving=True)
        sim.call(HALT)
        sim.until(moving=False)
        sim.call(GAME_ON)
        sim.until(moving=True)
        players.kill()
        sim.until(moving=False)
        sim.client.send_signal(signal.SIGINT)
        sim.client.ends()
    result = json.loads(file.read_text())
    assert result["teams"] == ["swarm", "blue"] and result["goals"] == {"yellow": 0, "blue": 0}
    assert result["problems"]["unanswered"] and "every player is ready" in sim.client.output
