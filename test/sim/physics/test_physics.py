import math
import random

import pytest

from soccer_brains.geometry import Vec, distance, polar, relative
from soccer_brains.native import compiler
from soccer_brains.pitch import Dive
from soccer_sim.physics.ball import body_contact
from soccer_sim.scenario import Call, Phase, Scenario

TRIES = 400 if compiler.compiling() else 40


def alone(*robots):
    game = Scenario(fouls=False)
    game.only(*robots)
    game.place_ball(0, 2.8)
    return game


@pytest.mark.parametrize(
    ("robot", "top_speed", "acceleration"), [("red_0", 1.8, 13), ("red_1", 2.1, 26), ("red_4", 2.55, 11)]
)
def test_each_role_has_its_acceleration_and_top_speed(robot, top_speed, acceleration):
    game = alone(robot)
    game.place(robot, -3, 0)
    game.command(robot, left=9, right=9)
    game.step()
    assert game.robot(robot).speed == pytest.approx(acceleration * 0.05)
    game.run(0.95)
    assert game.robot(robot).speed == pytest.approx(top_speed)
    assert game.robot(robot).position == pytest.approx((-3 + top_speed - top_speed**2 / (2 * acceleration), 0))


def test_unequal_wheels_drive_a_circle():
    game = alone("red_4")
    game.place("red_4", 0, 0)
    game.command("red_4", left=1.0, right=1.2)
    game.run(0.5)
    robot, radius = game.robot("red_4"), 0.14 * 1.1 / 0.2
    centre = robot.position + polar(robot.heading + math.pi / 2) * radius
    game.always(lambda: distance(robot.position, centre) == pytest.approx(radius, abs=1e-3))
    game.run(5)


def test_the_heavier_robot_pushes_the_lighter():
    game = alone("red_1", "blue_4")
    game.place("red_1", -0.3, 0)
    game.place("blue_4", 0.3, 0, math.pi)
    for robot in ("red_1", "blue_4"):
        game.command(robot, left=2, right=2)
    game.always(lambda: game.robot("blue_4").position.x - game.robot("red_1").position.x > 0.179)
    game.eventually(lambda: game.robot("red_1").position.x > 0.5, within=5)


@pytest.mark.parametrize(("y", "stops_at"), [(2.0, 4.98), (0.65, 4.98), (0.0, 5.565)], ids=["wall", "post", "net"])
def test_robots_are_stopped(y, stops_at):
    game = alone("red_4")
    game.place("red_4", 3, y)
    game.command("red_4", left=3, right=3)
    game.run(2)
    assert game.robot("red_4").position.x == pytest.approx(stops_at, abs=1e-3)


def test_a_rolling_ball_slows_by_its_drag():
    game = alone()
    game.place_ball(-4, 0, (2, 0))
    game.run(2)
    assert game.ball.velocity.x == pytest.approx(2 * math.exp(-0.7))
    assert game.ball.position.x == pytest.approx(-4 + 2 * (1 - math.exp(-0.7)) / 0.35)


def test_a_dropped_ball_bounces_lower_and_settles():
    game = alone()
    game.place_ball(0, 0, height=2)
    game.eventually(lambda: game.ball.climb > 0, within=0.7)
    game.always(lambda: game.ball.height < 2 * 0.3**2 + 0.01)
    game.eventually(lambda: game.ball.height > 0.15, within=0.3)
    game.eventually(lambda: game.ball.height == game.ball.climb == 0, within=1)


def test_a_lob_clears_a_robot_that_stops_a_low_ball():
    for climb, passes in ((4.0, True), (0.0, False)):
        game = alone("blue_1")
        game.place("blue_1", 0, 0, math.pi)
        game.place_ball(-1.5, 0, (4, 0), climb=climb)
        game.run(1)
        assert (game.ball.position.x > 0) == passes


def test_the_crossbar_keeps_a_ball_out():
    game = alone()
    game.place_ball(4.7, 0, (7, 0), height=0.47)
    game.run(0.5)
    assert game.score == (0, 0)
    assert game.phase == Phase.PLAY
    assert game.ball.position.x < 5.07


def test_the_ball_meets_a_flat_face():
    game = alone("blue_1")
    game.place("blue_1", 0, 0, math.pi)
    game.place_ball(-1, 0.06, (3, 0))  # A disc would turn this one aside.
    game.run(1)
    assert game.ball.position == pytest.approx((-0.125, 0.06), abs=1e-3)


def test_no_shot_tunnels_at_twice_the_top_speed():
    rng, game = random.Random(1), alone("blue_1")
    for _ in range(TRIES):
        heading, course = rng.uniform(-3, 3), polar(rng.uniform(-math.pi, math.pi))
        game.place("blue_1", 0, 0, heading)
        game.place_ball(*course * -rng.uniform(0.3, 1.5), course * rng.uniform(5, 15))
        assert game.run(0.4, until=lambda: game.last_touch == "blue_1")
        assert body_contact(game.pitch, game.ball, game.robot("blue_1")).depth < 0.01
        seen = relative(game.ball.position, polar(heading))
        assert max(abs(seen.x), abs(seen.y)) > 0.075


def test_goals_count_only_through_the_mouth():
    rng, game = random.Random(2), alone()
    for _ in range(TRIES):
        start = Vec(rng.uniform(3, 4.9), rng.uniform(-2.9, 2.9))
        target = Vec(5.07, rng.choice([rng.uniform(-0.55, 0.55), rng.uniform(0.66, 2), rng.uniform(-2, -0.66)]))
        if abs(target.y - start.y) > target.x - start.x:
            continue
        goals = game.score[0]
        game.place_ball(*start, (target - start) * (rng.uniform(5, 15) / distance(target, start)))
        game.run(0.7, until=lambda: game.phase != Phase.PLAY or game.ball.velocity.x < 0)
        assert game.score[0] - goals == (abs(target.y) < 0.6)
        assert game.ball.position.x < (5.07 + 0.585 if abs(target.y) < 0.6 else 5.07)


def test_a_kick_leaves_after_its_wind_up_with_its_speed_and_loft():
    game = alone("red_4")
    game.place("red_4", -3, 0)
    game.place_ball(-2.85, 0)
    game.command("red_4", kick=6.0, loft=0.5)
    assert game.eventually(lambda: game.ball.height > 0, within=1) == pytest.approx(0.2)
    assert game.ball.velocity.x == pytest.approx(6 * math.cos(0.5), rel=0.02)
    assert game.ball.climb == pytest.approx(6 * math.sin(0.5) - 9.81 * 0.05)


@pytest.mark.parametrize("offset", [0.0, 0.03, 0.06, 0.09, 0.12])
def test_a_ball_rolled_into_an_armed_kicker_is_kicked_once(offset):
    game = alone("red_4")
    game.place("red_4", -3, 0)
    game.place_ball(-2 + offset, 0, (-3, 0))
    game.command("red_4", kick=2.0)
    kicks = 0
    for _ in range(30):
        game.step()
        kicks += game.scene.kicker == 4
    assert kicks == 1
    assert game.ball.velocity.x > 1


def test_no_kick_or_dribble_in_the_opposing_area():
    game = alone("red_4")
    game.place("red_4", 4.2, 0)
    game.give_ball("red_4")
    game.command("red_4", kick=5.0, dribble=True)
    game.run(0.5)
    assert game.holder is None
    assert abs(game.ball.velocity) < 0.01


def test_a_dribbler_keeps_the_ball_through_a_turn_at_a_lower_pace():
    game = alone("red_4")
    game.place("red_4", -1, -1)
    game.give_ball("red_4")
    game.command("red_4", left=1.8, right=2.55, dribble=True)
    game.always(lambda: game.holder == "red_4")
    game.run(2)
    assert game.robot("red_4").speed == pytest.approx((1.8 + 0.8 * 2.55) / 2)


def test_a_tackle_takes_the_ball():
    game = alone("red_4", "blue_1")
    game.place("red_4", 0, 0)
    game.place("blue_1", 1, 0, math.pi)
    game.give_ball("red_4")
    game.command("red_4", dribble=True)
    game.command("blue_1", left=1, right=1, dribble=True)
    game.eventually(lambda: game.holder == "blue_1", within=1)


def test_a_jump_rises_and_must_be_recovered_from():
    game = alone("red_1")
    game.command("red_1", jump=9.0)
    heights = [(game.step(), game.robot("red_1").height)[1] for _ in range(22)]
    assert max(heights) == pytest.approx(0.38, abs=0.01)
    assert not any(heights[12:20])
    assert heights[20] > 0


@pytest.mark.parametrize(
    ("dive", "y", "height", "stopped"),
    [
        (Dive.NONE, 0.3, 0.0, False),
        (Dive.FALL_LEFT, 0.3, 0.0, True),
        (Dive.FALL_RIGHT, 0.3, 0.0, False),
        (Dive.FALL_LEFT, 0.58, 0.0, False),
        (Dive.LOW_LEFT, 0.58, 0.0, True),
        (Dive.LOW_RIGHT, -0.58, 0.0, True),
        (Dive.LOW_LEFT, 0.4, 0.33, False),
        (Dive.HIGH_LEFT, 0.4, 0.33, True),
    ],
)
def test_each_dive_has_its_reach(dive, y, height, stopped):
    game = alone("red_0")
    game.place("red_0", -4.8, 0)
    game.place_ball(-3.0, y, (-7, 0), climb=height and height / 0.25 + 9.81 * 0.25 / 2)
    game.command("red_0", dive=dive)
    game.run(0.4, until=lambda: game.happened(Call.GOAL))
    assert (game.last_touch == "red_0") == stopped


def test_a_keeper_stays_down_and_only_keepers_dive():
    game = alone("red_0", "red_1")
    for robot in ("red_0", "red_1"):
        game.command(robot, dive=Dive.LOW_LEFT)
    game.run(0.3)
    assert (game.robot("red_0").lean, game.robot("red_1").lean) == (1.5, 0)
    game.command("red_0", left=1, right=1)
    assert game.eventually(lambda: game.robot("red_0").speed > 0, within=1) == pytest.approx(0.75)
    assert game.eventually(lambda: not game.robot("red_0").busy, within=1) == pytest.approx(0.25)
