"""The players' and the simulator's nodes. Matches are short and small, since CI may be emulating."""

import json
import math
import urllib.request

import pytest

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.observation import Command, Phase, robot_names
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import Writer, frame_stamp, read_intent, stamp_of
from soccer_sim.match import Match

SMALL = ["red_0", "red_1", "blue_0", "blue_1", "blue_coach"]


def expected(harness, seed, duration):
    return Match(load_team("swarm"), load_team("coach"), load_pitch(harness.pitch), seed, duration).play()


def frame(simulator):
    return simulator.backend.simulator.scene.game.frame


@pytest.fixture
def hasty(monkeypatch, ros):
    """Shortens the waits for the absent."""
    monkeypatch.setattr("soccer_bringup.backends.sim.backend.REPEAT_PERIOD", 0.1)


@pytest.fixture
def paused(harness):
    """A paused simulator with no players, in open play, and red_1 with room to drive."""
    simulator = harness.add("simulator", paused=True, wait=0)
    assert harness.set("place", ball=[0.0, 2.0], red_1=[-2.0, -1.0]).successful
    return simulator


def steps(harness, simulator, count, before=lambda: None):
    """Step, and give red_1 as it then is."""
    for _ in range(count):
        before()
        assert harness.call("step").success
    return simulator.backend.simulator.observation.robots[1]


def command(harness, stamp=0, **fields):
    from soccer_bringup.nodes.base import blank, shared_pitch

    harness.send(topics.command("red_1"), Writer(blank, shared_pitch(harness.pitch)).command(stamp, Command(**fields)))


def test_lock_step_gives_the_match_of_one_process_and_writes_its_result(harness, tmp_path):
    file = tmp_path / "result.json"
    for name in robot_names(2):
        harness.add(name)
    simulator = harness.add("simulator", lockstep=True, seed=3, duration=4, result=str(file))
    clock, intents = harness.hear(topics.CLOCK), harness.hear(topics.intent("red_1"))
    harness.until(lambda: len(clock) > 1)
    assert frame(simulator) == 0  # Blue's coach is not there yet.
    harness.add("blue_coach")
    harness.until(lambda: simulator.finished)
    assert json.loads(file.read_text()) == expected(harness, 3, 4)
    assert len({(tick.clock.sec, tick.clock.nanosec) for tick in clock}) == 81
    assert len({read_intent(each)[0].why for each in intents}) > 1


def test_in_lock_step_a_slow_coach_skips_no_frame(harness):
    coach = [harness.add(name) for name in SMALL][-1]
    signals = harness.hear(topics.signals(1))
    simulator = harness.add("simulator", lockstep=True)
    harness.until(lambda: frame(simulator) > 3)
    harness.executor.remove_node(coach)
    first, length = coach.played, frame_stamp(simulator.pitch, 0)
    harness.until(lambda: simulator.backend.controls.now == first + 2 * length)
    harness.executor.add_node(coach)

    def spoken():
        return {stamp_of(each) for each in signals if each.status[0].name == "blue_coach"}

    harness.until(lambda: max(spoken()) > first + length)
    assert first + length in spoken()


@pytest.mark.usefixtures("full_ros")
def test_a_reset_plays_the_new_seed_afresh_and_keeps_the_first_result(harness, tmp_path):
    (tmp_path / "r.json").write_text("Forced out by the first match alone.")
    options = {"lockstep": True, "duration": 2, "stay": True, "force": True}
    simulator = harness.add("simulator", result=str(tmp_path / "r.json"), **options)
    for name in SMALL:
        harness.add(name)
    harness.until(lambda: simulator.over)
    assert not harness.set("simulator/set_parameters_atomically", seed=-1).successful
    assert "did you mean 'seed'" in harness.set("simulator/set_parameters_atomically", sed=5).reason
    assert harness.set("simulator/set_parameters_atomically", seed=5).successful
    assert harness.call("reset").success
    harness.until(lambda: frame(simulator) in range(5, 30))
    assert harness.call("reset").success
    harness.until((tmp_path / "r-2.json").exists)
    assert json.loads((tmp_path / "r.json").read_text()) == expected(harness, 0, 2)
    assert json.loads((tmp_path / "r-2.json").read_text()) == expected(harness, 5, 2)


@pytest.mark.usefixtures("full_ros")
def test_lock_step_goes_on_without_a_dead_player_or_coach_and_takes_them_back(harness, hasty):
    nodes = {name: harness.add(name) for name in SMALL}
    simulator = harness.add("simulator", lockstep=True)
    harness.until(lambda: frame(simulator) > 5)
    for name in ("red_1", "blue_coach"):
        harness.remove(nodes[name])
    harness.until(lambda: harness.said("red_1 halts") and frame(simulator) > 30)
    assert simulator.backend.simulator.observation.robots[1].speed == 0
    assert simulator.backend.controls.robots[3].present
    for name in ("red_1", "blue_coach"):
        harness.add(name)
    harness.until(lambda: harness.said("red_1 has commands again") and not nodes["blue_1"].signal_buffer.lost)
    assert len(harness.said("red_1 halts")) == 1


def test_a_result_names_the_absent_and_a_player_of_another_team_is_logged(harness, hasty, tmp_path):
    file = tmp_path / "result.json"
    simulator = harness.add("simulator", lockstep=True, duration=0.5, red="chaser", result=str(file))
    for name in set(SMALL) - {"red_1"}:
        harness.add(name)
    harness.until(lambda: sum(robot.present for robot in simulator.backend.controls.robots) == 3)
    assert harness.call("resume").success
    harness.until(lambda: simulator.finished and harness.said("joined"))
    assert json.loads(file.read_text())["absent"] == ["red_1"]
    assert harness.said("joined") == ["a red player has joined for swarm, not chaser"]


@pytest.mark.usefixtures("full_ros")
def test_players_outlive_their_simulator(harness):
    players = [harness.add(name) for name in SMALL]
    harness.until(lambda: len(harness.said("waiting for a simulator")) == 4)
    first = harness.add("simulator", speed=2)
    harness.until(lambda: frame(first) > 5 and all(player.played for player in players))
    harness.remove(first)
    second = harness.add("simulator", lockstep=True, duration=2)
    results = harness.hear(topics.RESULT)
    harness.until(lambda: results and second.over)
    assert json.loads(results[-1].data) == expected(harness, 0, 2)


def test_a_robot_halts_a_quarter_second_after_its_last_command_however_long_the_pause(harness, paused):
    states = harness.hear(topics.STATE)
    command(harness, left=0.5, right=0.5)
    harness.until(lambda: len(states) > 2)  # Repeats: a second or more has passed.
    assert steps(harness, paused, 5).speed == 0.5
    assert steps(harness, paused, 1).speed == 0
    harness.until(lambda: harness.said("red_1 halts"))


def test_a_bad_command_halts_its_robot_with_one_warning_and_one_too_fast_is_clamped(harness, paused):
    assert steps(harness, paused, 6, lambda: command(harness, left=100.0, right=100.0)).speed == 2.55
    robot = steps(harness, paused, 6, lambda: command(harness, left=math.nan, right=1.0))
    assert (robot.speed, robot.spin) == (0, 0)
    harness.until(lambda: harness.said("finite"))
    assert len(harness.said("finite")) == 1


def test_nothing_decided_before_a_placement_is_carried_out_after_it(harness, paused):
    steps(harness, paused, 3, lambda: command(harness, left=1.0, right=2.0))
    before = frame_stamp(paused.pitch, frame(paused))
    assert harness.set("place", red_1=[1.0, 1.0, 0.0], ball=[1.15, 1.0]).successful
    robot = steps(harness, paused, 4, lambda: command(harness, before, left=1.0, right=1.0, kick=5.0))
    assert (robot.position, robot.speed, robot.spin, robot.busy) == ((1, 1), 0, 0, False)
    steps(harness, paused, 4, lambda: command(harness, kick=5.0))
    assert paused.backend.simulator.observation.ball.velocity.x > 4


def test_a_kick_off_finds_everything_at_rest_and_no_kick_pending(harness, paused):
    assert harness.set("place", red_1=[1.0, 1.0, 0.0], ball=[1.15, 1.0]).successful
    assert steps(harness, paused, 3, lambda: command(harness, left=1.0, right=2.0, dribble=True)).spin
    assert steps(harness, paused, 1, lambda: command(harness, left=1.0, right=2.0, kick=5.0)).busy
    command(harness, paused.backend.controls.now, left=1.0, right=2.0, kick=5.0)
    assert harness.call("reset").success
    for _ in range(5):
        seen = paused.backend.simulator.observation
        assert not any(seen.ball.velocity) and not any(each.speed or each.spin or each.busy for each in seen.robots)
        steps(harness, paused, 1)


def test_cmd_vel_takes_a_robot_from_its_player(harness, paused):
    from geometry_msgs.msg import Twist, TwistStamped, Vector3

    twist = Twist(linear=Vector3(x=0.4), angular=Vector3(z=1.0))

    def both():
        command(harness, left=-1.0, right=-1.0)
        harness.send(topics.cmd_vel("red_1"), twist)

    robot = steps(harness, paused, 3, both)
    assert (robot.speed, robot.spin) == (0.4, 1.0)
    twist.linear.x = -0.3
    stamped = TwistStamped(twist=twist)
    assert steps(harness, paused, 4, lambda: harness.send(topics.cmd_vel_stamped("red_1"), stamped)).speed == -0.3
    assert steps(harness, paused, 6).speed == 0


def test_pause_place_step_and_resume(harness):
    simulator = harness.add("simulator", wait=0)
    states = harness.hear(topics.STATE)
    assert harness.call("step").message == "pause first"
    assert harness.call("pause").success
    paused_at = frame(simulator)
    assert "did you mean 'red_1'" in harness.set("place", red1=[0.0, 0.0]).reason
    assert "x: must be from" in harness.set("place", ball=[1.0, 1.0], red_1=[9.0, 0.0]).reason
    assert "expected a number" in harness.set("place", ball=[math.nan, 1.0]).reason
    assert simulator.backend.simulator.observation.ball.position == (0, 0)
    assert harness.set("place", ball=[1.0, -2.0, 0.5]).successful
    harness.until(lambda: states and states[-1].transforms[0].translation.z == 0.55)
    assert harness.call("step").message == f"frame {paused_at + 1}"
    harness.until(lambda: stamp_of(states[-1]) == frame_stamp(simulator.pitch, paused_at + 1))
    assert states[-1].transforms[0].translation.z < 0.55
    assert simulator.backend.simulator.scene.game.phase == Phase.PLAY
    assert harness.call("resume").success
    harness.until(lambda: frame(simulator) > paused_at + 5)


def test_tactic_parameters_are_checked_and_reach_the_player(harness):
    player, service = harness.add("red_1", top_spin=5), "red_1/set_parameters_atomically"
    assert player.squad.players[0].skills.top_spin == 5
    assert harness.set(service, top_spin=7, runs=False).successful
    assert "must be from 1 to 40" in harness.set(service, top_spin=99.0, runs=True).reason
    assert "did you mean 'top_spin'" in harness.set(service, top_spn=7.0).reason
    assert "team file" in harness.set(service, paint_defence=False).reason
    harness.add("simulator", seed=9)
    harness.until(lambda: player.played)
    me = player.squad.players[0]
    assert (me.skills.top_spin, me.tactic.state.runs, player.get_parameter("top_spin").value) == (7, False, 7)
    with pytest.raises(BadInput, match="top_spin: must be"):
        harness.add("red_0", top_spin=-1.0)


def test_a_player_on_the_wrong_pitch_says_so_and_stays_still(harness, hasty):
    player = harness.add("red_1", pitch="aiwc")
    simulator = harness.add("simulator", wait=0.3)
    harness.until(lambda: harness.said("kicking off without") and frame(simulator) > 3 and harness.said("another"))
    assert "players is 5 here and 2 in the match" in harness.said("another pitch")[0]
    assert not player.played


def test_the_live_page_has_each_frame_once(harness):
    viewer, other = harness.add("viewer"), harness.add("viewer")
    assert viewer.server.url != other.server.url
    harness.remove(other)
    simulator = harness.add("simulator", duration=1, paused=True, red="chaser")

    def export():
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{viewer.server.url}frames") as reply:
            return json.load(reply)

    harness.until(lambda: viewer.server.reel() and viewer.server.reel().frames)
    harness.call("resume")
    harness.until(lambda: simulator.finished and viewer.server.reel().frames >= 21)
    assert export()["teams"] == ["chaser", "blue"]
    assert export()["clips"][-1]["end"] == 21


def test_tf_and_markers_show_every_body(harness):
    pytest.importorskip("tf2_msgs", reason="tf2_msgs comes only with a full ROS 2")
    harness.add("markers")
    harness.add("red_1")
    simulator = harness.add("simulator")
    tf, scenery, captions = (harness.hear(topic) for topic in (topics.TF, topics.SCENERY, topics.MARKERS))
    harness.until(lambda: tf and scenery and captions and any(":" in each.text for each in captions[-1].markers[1:]))
    poses = {each.child_frame_id: each.transform.translation for each in tf[-1].transforms}
    at = poses["blue_0/base_link"]
    assert (at.x, at.y) == simulator.backend.simulator.observation.robots[2].position
    assert {each.header.frame_id for each in scenery[-1].markers[1:]} == {"map", *poses}
    assert len(poses) == 5
