"""The `soccer_node` program, in processes of its own."""

import json
import signal
import sys
import time
from pathlib import Path

import pytest

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import BadInput
from soccer_brains.files.team_file import load_team
from soccer_bringup.ros import topics
from soccer_sim.match import Match

ROOT = Path(__file__).parents[2]


@pytest.fixture
def soccer_node(start, stadium):
    def soccer_node(*arguments, **parameters):
        settings = [f"{name}:={json.dumps(each)}" for name, each in ({"pitch": stadium.pitch} | parameters).items()]
        ros = ["--ros-args", "-r", f"__ns:=/{stadium.namespace}", *(word for each in settings for word in ("-p", each))]
        return start(sys.executable, "-m", "soccer_bringup.ros.process", *arguments, *ros, cwd=ROOT)

    return soccer_node


def test_lock_step_across_processes_ends_by_itself_with_the_same_result(soccer_node, stadium, tmp_path):
    file = tmp_path / "result.json"
    programs = [
        soccer_node("red_0", "blue_1"),
        soccer_node("simulator", lockstep=True, seed=2, duration=3, result=str(file)),
        soccer_node("red_1", "blue_0", "blue_coach"),
    ]
    for program in programs:
        program.ends()
    alone = Match(load_team("swarm"), load_team("coach"), load_pitch(stadium.pitch), seed=2, duration=3).play()
    assert json.loads(file.read_text()) == alone


def test_an_interrupted_player_halts_its_robot_and_ends_cleanly(soccer_node, stadium):
    player = soccer_node("red_1")
    stadium.add("simulator", paused=True)
    stadium.set("place", ball=[3.0, 0.0])
    commands = stadium.hear(topics.command("red_1"))
    stadium.until(lambda: commands and any(commands[-1].velocity))
    player.send_signal(signal.SIGINT)
    stadium.until(lambda: not any(commands[-1].velocity))
    player.ends()


def test_a_node_ends_with_the_launch_that_started_it(soccer_node, start, stadium):
    launch = start("sleep", "1000")
    simulator = soccer_node("simulator", f"--launch={launch.pid}")
    states = stadium.hear(topics.STATE)
    simulator.send_signal(signal.SIGSTOP)  # Ctrl-Z and fg do not end it.
    time.sleep(0.5)
    simulator.send_signal(signal.SIGCONT)
    stadium.until(lambda: len(states) > 4 or simulator.poll() is not None)
    assert simulator.poll() is None
    launch.kill()
    launch.wait()
    simulator.ends()


def test_cmd_vel_of_the_wrong_type_is_named(soccer_node, stadium):
    from geometry_msgs.msg import TwistStamped

    stadium.user.create_publisher(TwistStamped, "red_1/cmd_vel", 1)
    soccer_node("simulator")
    stadium.until(
        lambda: stadium.said("red_1/cmd_vel takes geometry_msgs/msg/Twist, not geometry_msgs/msg/TwistStamped")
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
def test_an_unknown_parameter_is_refused_and_one_of_another_node_is_not(stadium, given, message):
    from soccer_bringup.ros.nodes.host import check_parameters

    with pytest.raises(BadInput, match=message):
        check_parameters([stadium.add("blue_coach", seed=1, runs=False, use_sim_time=False, **given)])
