"""Matches and wiring checks on rigid bodies, through camera packets and the guard, in simulated time."""

import math
import random
import statistics

import pytest

pytest.importorskip("mujoco", reason="the simulated hardware needs MuJoCo")
pytest.importorskip("google.protobuf", reason="camera packets need protobuf")

from doubles.hardware import Imperfections, MujocoHardware, MujocoMatch, everyone_driven

from soccer_brains.errors import BadInput
from soccer_brains.observation import Command, Phase, Side
from soccer_brains.pitch import Restart
from soccer_bringup.backends.hardware.calibration.wiring_check import Check
from soccer_bringup.backends.hardware.file import load_hardware
from soccer_bringup.backends.hardware.vision.sightings import Vision
from soccer_sim.rules.referee import award

EXAMPLE = load_hardware("vsss3")


def new_match(red="idle", blue="idle", hardware=None, duration=600, **imperfections):
    match = MujocoMatch(hardware or everyone_driven(EXAMPLE), red, blue, 1, duration, Imperfections(**imperfections))
    match.wait(0.3)
    return match, match.game, match.physical.scene


def test_swarm_scores_against_idle_in_a_whole_match():
    match, game, _ = new_match("swarm", hardware=everyone_driven(EXAMPLE, speed_cap=10), duration=120)
    red, blue = match.play()
    assert red > blue and game.seen.game.half == 2 and not game.guard.armed
    assert not [line for line in match.log if "halts" in line]


def test_a_goal_stops_the_robots_and_they_drive_to_the_kick_off():
    match, game, scene = new_match()
    game.play_on(match.physical.now)
    scene.place_robot(2, 0.4, 0.45, 2.0)
    scene.place_ball(0.5, 0.13, 1.0, 0.0)
    match.wait(1)
    assert game.referee.score == "red 1 - 0 blue" and game.seen.game.phase == Phase.STOPPED and not game.guard.armed
    with pytest.raises(BadInput, match=r"kick off for blue: put the ball at \(0, 0\)"):
        game.start(match.physical.now)
    clock, spots = game.seen.game.clock, game.referee.awarded.spots
    match.restart()
    while game.seen.game.phase == Phase.STOPPED:
        assert game.seen.game.clock == clock
        match.step()
    assert game.seen.game.phase == Phase.KICK_OFF and game.seen.game.taker == 5
    assert all(math.dist(scene.robot(index)[:2], spot.position) < 0.06 for index, spot in spots.items())
    assert math.hypot(*scene.ball()[:2]) < 0.02


def line_up(match):
    """Give how far the robots push the ball on the way to their spots."""
    match.restart()
    ball = match.physical.scene.ball()[:2]
    while match.game.guard.armed and match.game.seen.game.phase == Phase.STOPPED:
        match.step()
    return math.dist(match.physical.scene.ball()[:2], ball)


@pytest.mark.parametrize("seed", range(4))
def test_robots_that_all_line_up_from_beyond_the_ball_leave_it_alone(seed):
    (match, game, scene), rng = new_match(), random.Random(seed)
    for index, spot in game.referee.awarded.spots.items():
        x = -math.copysign(0.14 + 0.13 * (index % 3), spot.position.x)
        scene.place_robot(index, x, rng.uniform(-0.15, 0.15), rng.uniform(-math.pi, math.pi))
    assert line_up(match) < 0.005 and match.log[-1].startswith("kick off for red")


@pytest.mark.parametrize("restart", [Restart.PENALTY, Restart.GOAL_KICK, Restart.FREE_BALL])
def test_robots_reach_their_spots_for_each_set_piece(restart):
    match, game, _ = new_match()
    award(game.referee._simulator.referee, game.referee.scene, restart, Side.BLUE.value)
    piece = game.referee.awarded = game.referee._set_piece()
    assert line_up(match) < 0.005 and match.log[-1] == piece.name


@pytest.mark.parametrize("start", [0.2, 0.3, 0.4])
def test_a_robot_that_has_run_square_into_a_wall_is_not_believed_to_drive_on(start):
    match, game, scene = new_match()
    scene.place_robot(2, -0.3, start, math.pi / 2)
    match.wait(0.5)
    game.play_on(match.physical.now)
    want = game.guard.want
    game.guard.want = lambda index, command, at: want(index, wheels if index == 2 else command, at)
    wheels = Command(left=1.0, right=1.0)
    match.wait(2)
    assert scene.robot(2).y > 0.6 and abs(scene.robot(2).speed) < 0.02
    wheels = Command()
    match.wait(0.3)
    assert abs(game.seen.robots[2].speed) < 0.1


def test_a_shot_that_is_stopped_on_the_line_is_no_goal():
    match, game, scene = new_match()
    game.play_on(match.physical.now)
    scene.place_ball(0.0, 0.13, 2.0, 0.0)
    while scene.ball().x < 0.7:
        match.step()
    scene.place_ball(0.72, 0.13)
    match.wait(1)
    assert game.referee.score == "red 0 - 0 blue" and game.guard.armed


def test_the_operator_stops_scores_and_resets():
    match, game, scene = new_match("swarm", "chaser")
    match.restart()
    match.wait(4)
    game.stop()
    match.wait(0.5)
    clock = game.seen.game.clock
    match.wait(0.5)
    assert 0 < clock == game.seen.game.clock and all(abs(scene.robot(index).speed) < 0.01 for index in range(6))
    assert "red 0 - 1 blue; kick off for red" in game.goal(Side.BLUE)
    assert "red 1 - 1 blue; kick off for blue" in game.goal(Side.RED)
    assert game.cancel_goal() == "red 0 - 1 blue"
    game.emergency_stop()
    assert game.reset().startswith("red 0 - 0 blue; kick off for red")
    with pytest.raises(BadInput, match="latched"):
        game.play_on(match.physical.now)


def test_a_ball_that_nobody_moves_is_a_free_ball_for_the_operator():
    match, game, scene = new_match()
    scene.place_ball(0.1, -0.4)
    match.wait(0.3)
    game.play_on(match.physical.now)
    match.wait(game.pitch.rules.deadlock_time + 1)
    assert not game.guard.armed and "free ball for red: put the ball at" in match.log[-1]
    line_up(match)
    match.step()
    assert game.seen.game.phase == Phase.PLAY


def test_players_coast_while_the_ball_is_hidden_and_then_wait_for_the_operator():
    match, game, scene = new_match("swarm", hardware=EXAMPLE, false_balls=0)
    scene.place_ball(0.3, 0.4)
    match.wait(0.3)
    game.play_on(match.physical.now)
    match.physical.imperfections.hidden_ball = True
    match.wait(0.2)
    assert game.seen.robots[2].active and math.dist(game.seen.ball.position, (0.3, 0.4)) < 0.03
    match.wait(2.3)
    match.physical.imperfections.hidden_ball = False
    match.wait(0.5)
    assert "the ball is not seen, so play is stopped" in match.log[-1]
    assert all(each.left == each.right == 0 for each in game.commands(match.physical.now).values())


@pytest.mark.parametrize(
    "imperfections", [{"stamp_jitter": 0.01}, {"stamped": False}, {"rate": 30}, {"false_balls": 0.1}]
)
def test_speeds_stay_near_the_truth_through_the_cameras_flaws(imperfections):
    match, game, scene = new_match(hardware=EXAMPLE, **imperfections)
    scene.place_ball(-0.6, 0.5, 0.7, 0.0)
    scene.drive(5, -0.15, 0.15)  # Through ±π, again and again.
    match.wait(0.4)
    ball, spin = [], []
    for _ in range(75):
        match.step()
        ball.append(math.dist(game.seen.ball.velocity, scene.ball()[3:]))
        spin.append(abs(game.seen.robots[5].spin - scene.robot(5).spin))
    assert statistics.median(ball) < 0.08 and max(ball) < 0.7 and max(spin) < 6


def checked(*wiring, hardware=EXAMPLE, **imperfections):
    physical, vision = (
        MujocoHardware(hardware.pitch, imperfections=Imperfections(wiring={1: wiring}, **imperfections)),
        Vision(hardware, print),
    )
    check, start = None, physical.scene.robot(1)
    while not (check and check.done):
        for data, at in physical.advance(physical.now + 0.01):
            vision.add_packet(data, at)
        if physical.now > 0.2:
            check = check or Check(hardware, hardware.robots[1], vision, physical.now)
            command = check.command(physical.now)
            physical.drive(1, command.left, command.right)
        assert math.dist(start[:2], physical.scene.robot(1)[:2]) < 0.06 and physical.now < 7
    return check.report()


def test_the_check_passes_a_sound_robot_and_measures_the_delay():
    sound, slow = checked(), checked(camera_delay=0.145)
    assert sound.faults == [] and sound.delay == pytest.approx(0.06, abs=0.015)
    assert slow.delay - sound.delay == pytest.approx(0.1, abs=0.01)
    assert slow.faults == [f"the hardware file says delay: 0.06; make it {slow.delay:g}"]


@pytest.mark.parametrize(
    ("wiring", "faults"),
    [
        (["swapped"], ["the wheels are swapped"]),
        (["left_reversed"], ["the left wheel is reversed"]),
        (["left_reversed", "right_reversed"], ["the left wheel is reversed", "the right wheel is reversed"]),
        (["swapped", "right_reversed"], ["the wheels are swapped", "the right wheel is reversed"]),
        (["left_dead"], ["nothing moves when the left wheel should"]),
        (["wrong_id"], ["wrong id: yellow 2 moved, and yellow 1 did not"]),
    ],
)
def test_the_check_names_a_wiring_fault(wiring, faults):
    assert checked(*wiring).faults == faults


def test_the_check_says_how_to_mend_a_wrong_heading():
    [fault] = checked("turned").faults
    robots = list(EXAMPLE.robots)
    robots[1] = robots[1]._replace(turned=math.radians(int(fault.rpartition("turned: ")[2])))
    assert checked("turned", hardware=EXAMPLE._replace(robots=robots)).faults == []


def test_the_check_drives_no_robot_that_it_cannot_see():
    [fault] = checked(dropped=1).faults
    assert "red_1 is not seen (yellow 1); in view: nothing" in fault
