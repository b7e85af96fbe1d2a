"""Outside nodes: typed topics, and the bridge's senses, signals and skills."""

import json
import math
import sys
from pathlib import Path

import pytest

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import Vec
from soccer_brains.observation import Phase
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import read_signal, stamp_of
from soccer_sim.match import Match

ROOT = Path(__file__).parents[2]


def numbers(message):
    return dict(zip(message.name, message.velocity, strict=True))


def send(harness, topic, **values):
    from sensor_msgs.msg import JointState

    harness.send(topic, JointState(name=list(values), velocity=[float(each) for each in values.values()]))


def latest(harness, simulator, *heard):
    """Each topic's message for the simulator's present frame."""
    harness.until(lambda: all(each and stamp_of(each[-1]) == simulator.frame.stamp for each in heard))
    return [each[-1] for each in heard]


def test_the_example_striker_scores_with_our_camera_and_skills(harness, start):
    start(
        sys.executable, ROOT / "examples/outside_striker.py", "red_1", "--ros-args", "-r", f"__ns:=/{harness.namespace}"
    )
    harness.add("red_1_bridge", senses="camera")
    harness.add("red_0", senses="camera", red="idle")
    simulator = harness.add("simulator", senses="camera", lockstep=True, paused=True, wait=0)
    harness.until(lambda: all(robot.present for robot in simulator.backend.controls.robots[:2]))
    assert harness.set("set_game", half=2).successful
    assert harness.set(
        "place", ball=[-3.0, 0.2], red_1=[-2.5, 0.0, 3.0], blue_0=[-4.8, 0.8], blue_1=[1.0, 3.0]
    ).successful
    assert harness.call("resume").success
    game = simulator.backend.simulator.scene.game
    harness.until(lambda: game.red_goals or game.clock > 305)
    assert game.red_goals == 1 and simulator.backend.late == 0


@pytest.mark.usefixtures("full_ros")
def test_typed_topics_agree_with_the_state_and_cost_nothing_unheard(harness, monkeypatch):
    from soccer_bringup.messages.typed import TypedWriter

    made = []
    for name in ("odometry", "robot_game"):
        make = getattr(TypedWriter, name)
        monkeypatch.setattr(
            TypedWriter, name, lambda self, body, *rest, make=make: made.append(body) or make(self, body, *rest)
        )
    simulator = harness.add("simulator", paused=True, wait=0)
    assert harness.set("set_game", half=2, red_goals=2).successful
    assert harness.set("place", blue_1=[1.0, -2.0, 0.5]).successful
    assert not made
    heard = map(
        harness.hear, (topics.odometry("blue_1"), topics.robot_game("blue_1"), topics.robot_game("red_1"), topics.GAME)
    )
    odometry, blue, red, game = latest(harness, simulator, *heard)
    assert set(made) == {"blue_1", "red_1"}
    at, turn = odometry.pose.pose.position, odometry.pose.pose.orientation
    assert (at.x, at.y, 2 * math.atan2(turn.z, turn.w)) == pytest.approx((1.0, -2.0, 0.5))
    assert (odometry.header.frame_id, odometry.child_frame_id) == ("map", "blue_1/base_link")
    line, shared = (
        simulator.pitch.length / 2,
        {"phase": Phase.KICK_OFF, "half": 2, "clock": 300, "busy": 0, "has_ball": 0},
    )
    assert numbers(blue) == shared | {
        "side": 1,
        "our_goals": 0,
        "their_goals": 2,
        "goal_x": line,
        "may_move": 1,
        "is_taker": 1,
    }
    assert numbers(red) == shared | {
        "side": 0,
        "our_goals": 2,
        "their_goals": 0,
        "goal_x": -line,
        "may_move": 0,
        "is_taker": 0,
    }
    fields = {pair.key: pair.value for pair in game.status[0].values}
    assert (fields["taker"], fields["taker_name"], fields["holder_name"]) == ("3", "blue_1", "")


@pytest.mark.usefixtures("full_ros")
@pytest.mark.parametrize("senses", ["perfect", "onboard"])
def test_a_bridge_leaves_the_match_alone_if_the_outside_node_is_one_of_our_players(harness, tmp_path, senses):
    file = tmp_path / "result.json"
    for name in ("red_0", "red_1", "red_1_bridge", "blue_0", "blue_1", "blue_coach"):
        harness.add(name, senses=senses, red="swarm")
    simulator = harness.add("simulator", senses=senses, lockstep=True, seed=3, duration=4, result=str(file))
    harness.until(lambda: simulator.finished)
    alone = Match(load_team("swarm"), load_team("coach"), load_pitch(harness.pitch), 3, 4, senses).play()
    assert json.loads(file.read_text()) == alone
    assert not harness.said("more than one player")


@pytest.mark.usefixtures("full_ros")
def test_detections_are_noisy_and_the_estimate_is_that_of_our_own_player(harness):
    player = harness.add("blue_1", senses="camera", blue="chaser")
    for name in ("blue_0", "blue_1_bridge"):
        harness.add(name, senses="camera", blue="chaser")
    simulator = harness.add("simulator", senses="camera", lockstep=True, paused=True, wait=0)
    heard = list(map(harness.hear, (topics.detections("blue_1"), topics.estimate("blue_1"), topics.STATE)))
    harness.until(lambda: all(robot.present for robot in simulator.backend.controls.robots[2:]) and all(heard))
    assert harness.set("place", ball=[0.0, 2.0]).successful
    for _ in range(12):
        stamp = simulator.frame.stamp
        assert harness.call("step").success
        harness.until(lambda: stamp < player.played == simulator.frame.stamp)  # noqa: B023
    seen, estimate, truth = (
        {
            name: Vec(at.translation.x, at.translation.y)
            for name, at in zip(each.joint_names, each.transforms, strict=True)
        }
        for each in latest(harness, simulator, *heard)
    )
    assert 0 < abs(seen["red_0"] - truth["red_0"]) < 0.1
    world = player.squad.world
    assert estimate["ball"] == -world.ball.position != truth["ball"]
    assert estimate["blue_1"] == -world.teammates[1].position


@pytest.mark.usefixtures("full_ros")
def test_signals_pass_both_ways_in_the_frame_of_the_map(harness):
    for name in ("blue_0_bridge", "blue_1_bridge"):
        harness.add(name)
    simulator = harness.add("simulator", paused=True, wait=0)
    signals, team = harness.hear(topics.signals(1)), harness.hear(topics.team_signals("blue_0"))
    assert harness.set("place", ball=[0.0, 2.0]).successful
    latest(harness, simulator, team)
    send(harness, topics.set_signal("blue_1"), claim=1, mark=1, pass_x=2, pass_y=-1)
    send(harness, topics.command("blue_1"), left=0.1)
    harness.until(lambda: signals)
    sender, signal = read_signal(signals[-1])
    assert (sender, signal.claim, signal.mark, signal.pass_to) == ("blue_1", True, 1, Vec(-2.0, 1.0))
    assert harness.call("step").success
    [heard] = map(numbers, latest(harness, simulator, team))
    assert [heard[f"blue_1/{name}"] for name in ("claim", "mark", "pass_x", "pass_y")] == [1, 1, 2, -1]


@pytest.mark.usefixtures("full_ros")
@pytest.mark.parametrize("fault", ["silence", "bad intent"])
def test_an_intent_stands_for_half_a_second_and_a_bad_one_halts_the_robot(harness, fault):
    bridge, simulator = harness.add("red_1_bridge"), harness.add("simulator", paused=True, wait=0)
    assert harness.set("place", ball=[0.0, 2.0], red_1=[-2.0, -1.0]).successful
    control, speeds = simulator.backend.controls.robots[1], []
    harness.until(lambda: bridge.played == simulator.frame.stamp)
    send(harness, topics.set_intent("red_1"), run=1, x=3, y=-1)
    for frame in range(12):
        harness.until(lambda: control.answered == simulator.frame.stamp)
        speeds.append(control.command().left)
        if fault == "bad intent" and frame == 3:
            send(harness, topics.set_intent("red_1"), run=1, x=math.nan, y=0)
            harness.until(lambda: bridge.collect() or harness.said("set_intent: x: expected a finite number"))
        assert harness.call("step").success
    assert [speed > 0 for speed in speeds] == [frame <= (10 if fault == "silence" else 3) for frame in range(12)]
