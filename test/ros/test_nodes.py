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


def expected(stadium, seed, duration):
    return Match(load_team("swarm"), load_team("coach"), load_pitch(stadium.pitch), seed, duration).play()


def frame(simulator):
    return simulator.backend.simulator.scene.game.frame


@pytest.fixture
def hasty(monkeypatch, ros):
    """Shortens the waits for the absent."""
    monkeypatch.setattr("soccer_bringup.backends.sim.backend.REPEAT_PERIOD", 0.1)


@pytest.fixture
def paused(stadium):
    """A paused simulator with no players, in open play, and red_1 with room to drive."""
    simulator = stadium.add("simulator", paused=True, wait=0)
    assert stadium.set("place", ball=[0.0, 2.0], red_1=[-2.0, -1.0]).successful
    return simulator


def steps(stadium, simulator, count, before=lambda: None):
    """Step, and give red_1 as it then is."""
    for _ in range(count):
        before()
        assert stadium.call("step").success
    return simulator.backend.simulator.observation.robots[1]


def command(stadium, stamp=0, **fields):
    from soccer_bringup.nodes.base import blank, shared_pitch

    stadium.send(topics.command("red_1"), Writer(blank, shared_pitch(stadium.pitch)).command(stamp, Command(**fields)))


def test_lock_step_gives_the_match_of_one_process_and_writes_its_result(stadium, tmp_path):
    file = tmp_path / "result.json"
    for name in robot_names(2):
        stadium.add(name)
    simulator = stadium.add("simulator", lockstep=True, seed=3, duration=4, result=str(file))
    clock, intents = stadium.hear(topics.CLOCK), stadium.hear(topics.intent("red_1"))
    stadium.until(lambda: len(clock) > 1)
    assert frame(simulator) == 0  # Blue's coach is not there yet.
    stadium.add("blue_coach")
    stadium.until(lambda: simulator.finished)
    assert json.loads(file.read_text()) == expected(stadium, 3, 4)
    assert len({(tick.clock.sec, tick.clock.nanosec) for tick in clock}) == 81
    assert len({read_intent(each)[0].why for each in intents}) > 1


def test_in_lock_step_a_slow_coach_skips_no_frame(stadium):
    coach = [stadium.add(name) for name in SMALL][-1]
    signals = stadium.hear(topics.signals(1))
    simulator = stadium.add("simulator", lockstep=True)
    stadium.until(lambda: frame(simulator) > 3)
    stadium.executor.remove_node(coach)
    first, length = coach.played, frame_stamp(simulator.pitch, 0)
    stadium.until(lambda: simulator.backend.controls.now == first + 2 * length)
    stadium.executor.add_node(coach)

    def spoken():
        return {stamp_of(each) for each in signals if each.status[0].name == "blue_coach"}

    stadium.until(lambda: max(spoken()) > first + length)
    assert first + length in spoken()


def test_a_reset_plays_the_new_seed_afresh_and_keeps_the_first_result(stadium, tmp_path):
    (tmp_path / "r.json").write_text("Forced out by the first match alone.")
    options = {"lockstep": True, "duration": 2, "stay": True, "force": True}
    simulator = stadium.add("simulator", result=str(tmp_path / "r.json"), **options)
    for name in SMALL:
        stadium.add(name)
    stadium.until(lambda: simulator.over)
    assert not stadium.set("simulator/set_parameters_atomically", seed=-1).successful
    assert "did you mean 'seed'" in stadium.set("simulator/set_parameters_atomically", sed=5).reason
    assert stadium.set("simulator/set_parameters_atomically", seed=5).successful
    assert stadium.call("reset").success
    stadium.until(lambda: frame(simulator) in range(5, 30))
    assert stadium.call("reset").success
    stadium.until((tmp_path / "r-2.json").exists)
    assert json.loads((tmp_path / "r.json").read_text()) == expected(stadium, 0, 2)
    assert json.loads((tmp_path / "r-2.json").read_text()) == expected(stadium, 5, 2)


def test_lock_step_goes_on_without_a_dead_player_or_coach_and_takes_them_back(stadium, hasty):
    nodes = {name: stadium.add(name) for name in SMALL}
    simulator = stadium.add("simulator", lockstep=True)
    stadium.until(lambda: frame(simulator) > 5)
    for name in ("red_1", "blue_coach"):
        stadium.remove(nodes[name])
    stadium.until(lambda: stadium.said("red_1 halts") and frame(simulator) > 30)
    assert simulator.backend.simulator.observation.robots[1].speed == 0
    assert simulator.backend.controls.robots[3].present
    for name in ("red_1", "blue_coach"):
        stadium.add(name)
    stadium.until(lambda: stadium.said("red_1 has commands again") and not nodes["blue_1"].signal_buffer.lost)
    assert len(stadium.said("red_1 halts")) == 1


def test_a_result_names_the_absent_and_a_player_of_another_team_is_logged(stadium, hasty, tmp_path):
    file = tmp_path / "result.json"
    simulator = stadium.add("simulator", lockstep=True, duration=0.5, red="chaser", result=str(file))
    for name in set(SMALL) - {"red_1"}:
        stadium.add(name)
    stadium.until(lambda: sum(robot.present for robot in simulator.backend.controls.robots) == 3)
    assert stadium.call("resume").success
    stadium.until(lambda: simulator.finished and stadium.said("joined"))
    assert json.loads(file.read_text())["absent"] == ["red_1"]
    assert stadium.said("joined") == ["a red player has joined for swarm, not chaser"]


def test_players_outlive_their_simulator(stadium):
    players = [stadium.add(name) for name in SMALL]
    stadium.until(lambda: len(stadium.said("waiting for a simulator")) == 4)
    first = stadium.add("simulator", speed=2)
    stadium.until(lambda: frame(first) > 5 and all(player.played for player in players))
    stadium.remove(first)
    second = stadium.add("simulator", lockstep=True, duration=2)
    results = stadium.hear(topics.RESULT)
    stadium.until(lambda: results and second.over)
    assert json.loads(results[-1].data) == expected(stadium, 0, 2)


def test_a_robot_halts_a_quarter_second_after_its_last_command_however_long_the_pause(stadium, paused):
    states = stadium.hear(topics.STATE)
    command(stadium, left=0.5, right=0.5)
    stadium.until(lambda: len(states) > 2)  # Repeats: a second or more has passed.
    assert steps(stadium, paused, 5).speed == 0.5
    assert steps(stadium, paused, 1).speed == 0
    stadium.until(lambda: stadium.said("red_1 halts"))


def test_a_bad_command_halts_its_robot_with_one_warning_and_one_too_fast_is_clamped(stadium, paused):
    assert steps(stadium, paused, 6, lambda: command(stadium, left=100.0, right=100.0)).speed == 2.55
    robot = steps(stadium, paused, 6, lambda: command(stadium, left=math.nan, right=1.0))
    assert (robot.speed, robot.spin) == (0, 0)
    stadium.until(lambda: stadium.said("finite"))
    assert len(stadium.said("finite")) == 1


def test_nothing_decided_before_a_placement_is_carried_out_after_it(stadium, paused):
    steps(stadium, paused, 3, lambda: command(stadium, left=1.0, right=2.0))
    before = frame_stamp(paused.pitch, frame(paused))
    assert stadium.set("place", red_1=[1.0, 1.0, 0.0], ball=[1.15, 1.0]).successful
    robot = steps(stadium, paused, 4, lambda: command(stadium, before, left=1.0, right=1.0, kick=5.0))
    assert (robot.position, robot.speed, robot.spin, robot.busy) == ((1, 1), 0, 0, False)
    steps(stadium, paused, 4, lambda: command(stadium, kick=5.0))
    assert paused.backend.simulator.observation.ball.velocity.x > 4


def test_a_kick_off_finds_everything_at_rest_and_no_kick_pending(stadium, paused):
    assert stadium.set("place", red_1=[1.0, 1.0, 0.0], ball=[1.15, 1.0]).successful
    assert steps(stadium, paused, 3, lambda: command(stadium, left=1.0, right=2.0, dribble=True)).spin
    assert steps(stadium, paused, 1, lambda: command(stadium, left=1.0, right=2.0, kick=5.0)).busy
    command(stadium, paused.backend.controls.now, left=1.0, right=2.0, kick=5.0)
    assert stadium.call("reset").success
    for _ in range(5):
        seen = paused.backend.simulator.observation
        assert not any(seen.ball.velocity) and not any(each.speed or each.spin or each.busy for each in seen.robots)
        steps(stadium, paused, 1)


def test_cmd_vel_takes_a_robot_from_its_player(stadium, paused):
    from geometry_msgs.msg import Twist, TwistStamped, Vector3

    twist = Twist(linear=Vector3(x=0.4), angular=Vector3(z=1.0))

    def both():
        command(stadium, left=-1.0, right=-1.0)
        stadium.send(topics.cmd_vel("red_1"), twist)

    robot = steps(stadium, paused, 3, both)
    assert (robot.speed, robot.spin) == (0.4, 1.0)
    twist.linear.x = -0.3
    stamped = TwistStamped(twist=twist)
    assert steps(stadium, paused, 4, lambda: stadium.send(topics.cmd_vel_stamped("red_1"), stamped)).speed == -0.3
    assert steps(stadium, paused, 6).speed == 0


def test_pause_place_step_and_resume(stadium):
    simulator = stadium.add("simulator", wait=0)
    states = stadium.hear(topics.STATE)
    assert stadium.call("step").message == "pause first"
    assert stadium.call("pause").success
    paused_at = frame(simulator)
    assert "did you mean 'red_1'" in stadium.set("place", red1=[0.0, 0.0]).reason
    assert "x: must be from" in stadium.set("place", ball=[1.0, 1.0], red_1=[9.0, 0.0]).reason
    assert "expected a number" in stadium.set("place", ball=[math.nan, 1.0]).reason
    assert simulator.backend.simulator.observation.ball.position == (0, 0)
    assert stadium.set("place", ball=[1.0, -2.0, 0.5]).successful
    stadium.until(lambda: states and states[-1].transforms[0].translation.z == 0.55)
    assert stadium.call("step").message == f"frame {paused_at + 1}"
    stadium.until(lambda: stamp_of(states[-1]) == frame_stamp(simulator.pitch, paused_at + 1))
    assert states[-1].transforms[0].translation.z < 0.55
    assert simulator.backend.simulator.scene.game.phase == Phase.PLAY
    assert stadium.call("resume").success
    stadium.until(lambda: frame(simulator) > paused_at + 5)


def test_tactic_parameters_are_checked_and_reach_the_player(stadium):
    player, service = stadium.add("red_1", top_spin=5), "red_1/set_parameters_atomically"
    assert player.squad.players[0].skills.top_spin == 5
    assert stadium.set(service, top_spin=7, runs=False).successful
    assert "must be from 1 to 40" in stadium.set(service, top_spin=99.0, runs=True).reason
    assert "did you mean 'top_spin'" in stadium.set(service, top_spn=7.0).reason
    assert "team file" in stadium.set(service, paint_defence=False).reason
    stadium.add("simulator", seed=9)
    stadium.until(lambda: player.played)
    me = player.squad.players[0]
    assert (me.skills.top_spin, me.tactic.state.runs, player.get_parameter("top_spin").value) == (7, False, 7)
    with pytest.raises(BadInput, match="top_spin: must be"):
        stadium.add("red_0", top_spin=-1.0)


def test_a_player_on_the_wrong_pitch_says_so_and_stays_still(stadium, hasty):
    player = stadium.add("red_1", pitch="aiwc")
    simulator = stadium.add("simulator", wait=0.3)
    stadium.until(lambda: stadium.said("kicking off without") and frame(simulator) > 3 and stadium.said("another"))
    assert "players is 5 here and 2 in the match" in stadium.said("another pitch")[0]
    assert not player.played


def test_the_live_page_has_each_frame_once(stadium):
    viewer, other = stadium.add("viewer"), stadium.add("viewer")
    assert viewer.server.url != other.server.url
    stadium.remove(other)
    simulator = stadium.add("simulator", duration=1, paused=True, red="chaser")

    def export():
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{viewer.server.url}frames") as reply:
            return json.load(reply)

    stadium.until(lambda: viewer.server.reel() and viewer.server.reel().frames)
    stadium.call("resume")
    stadium.until(lambda: simulator.finished and viewer.server.reel().frames >= 21)
    assert export()["teams"] == ["chaser", "blue"]
    assert export()["clips"][-1]["end"] == 21


def test_tf_and_markers_show_every_body(stadium):
    pytest.importorskip("tf2_msgs", reason="tf2_msgs comes only with a full ROS 2")
    stadium.add("markers")
    stadium.add("red_1")
    simulator = stadium.add("simulator")
    tf, scenery, captions = (stadium.hear(topic) for topic in (topics.TF, topics.SCENERY, topics.MARKERS))
    stadium.until(lambda: tf and scenery and captions and any(":" in each.text for each in captions[-1].markers[1:]))
    poses = {each.child_frame_id: each.transform.translation for each in tf[-1].transforms}
    at = poses["blue_0/base_link"]
    assert (at.x, at.y) == simulator.backend.simulator.observation.robots[2].position
    assert {each.header.frame_id for each in scenery[-1].markers[1:]} == {"map", *poses}
    assert len(poses) == 5
