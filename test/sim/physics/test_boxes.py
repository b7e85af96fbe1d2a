"""Box bodies, motors and the rolling ball. The values for firasim3 were measured in FIRASim."""

import math

import pytest

from soccer_brains.geometry import distance, wrapped
from soccer_brains.prediction.loose_ball import forecast
from soccer_brains.prediction.motion import ball_roll, position_at
from soccer_sim.audit import Audit, broken, inspect
from soccer_sim.scenario import Scenario

FRAME = 0.016


def staged(pitch="firasim3", **robots):
    game = Scenario(pitch=pitch, fouls=False)
    game.only(*robots)
    for name, pose in robots.items():
        game.place(name, *pose)
    game.place_ball(-0.6, -0.5)
    return game


def driven(left, right, frames, pose=(-0.5, 0, 0, 0)):
    """The robot after its wheels have obeyed for that many frames."""
    game = staged(red_1=pose)
    game.command("red_1", left=left, right=right)
    game.run((frames + 1) * FRAME)
    return game.robot("red_1")


def test_a_command_acts_one_frame_late():
    assert driven(1, 1, frames=0).speed == 0
    assert driven(1, 1, frames=1).speed == pytest.approx(0.0202, abs=0.0005)


def test_speeding_up_braking_and_turning_have_their_own_limits():
    assert driven(1, 1, frames=30).speed == pytest.approx(1.26 * 30 * FRAME, rel=0.02)
    assert driven(0, 0, frames=4, pose=(-0.5, 0, 0, 1)).speed == pytest.approx(1 - 7.1 * 5 * FRAME, abs=0.04)
    assert driven(-1, 1, frames=5).spin == pytest.approx(157 * 5 * FRAME, rel=0.02)


def test_saturated_motors_do_not_steer():
    assert driven(0.8, 1.2, frames=20).heading == 0
    assert driven(0.1, 0.5, frames=20).heading > 0.3


def test_tyres_slip_in_a_bend_that_is_too_fast():
    def slide(speed):
        game = staged(red_1=(0, -0.3, 0, speed))
        game.robot("red_1").spin = 10
        game.command("red_1", left=speed - 0.4, right=speed + 0.4)
        game.run(0.15)
        return abs(game.robot("red_1").slide)

    assert slide(0.4) < 0.02 and slide(1.05) > 0.1


def test_a_wall_turns_a_robot_square_and_stops_it_at_its_face():
    robot = driven(0.5, 0.5, frames=90, pose=(0, 0.5, math.pi / 2 - 0.15, 0))
    assert robot.position.y == pytest.approx(0.65 - 0.0375, abs=0.002)
    assert robot.heading == pytest.approx(math.pi / 2, abs=0.02)


def test_a_post_stops_a_robot_that_overlaps_it():
    assert driven(0.3, 0.3, frames=60, pose=(0.6, 0.2, 0, 0)).position.x == pytest.approx(0.75 - 0.0375, abs=0.004)


def test_robots_that_push_each_other_stay_face_to_face():
    game = staged(red_1=(-0.2, 0, 0), blue_1=(0.2, 0, math.pi))
    for name in ("red_1", "blue_1"):
        game.command(name, left=1, right=1)
    game.run(1.5)
    assert game.robot("red_1").position == pytest.approx((-0.0375, 0), abs=0.003)
    assert game.robot("blue_1").position == pytest.approx((0.0375, 0), abs=0.003)


def test_the_ball_loses_speed_at_a_constant_rate_and_stops():
    game = staged()
    game.place_ball(-0.6, 0, velocity=(0.3, 0))
    game.run(2)
    assert game.ball.velocity.x == pytest.approx(0.3 - 2 * 0.075, abs=0.005)
    game.run(2.2)
    assert game.ball.velocity == (0, 0)


def test_the_ball_leaves_a_wall_at_half_its_speed_and_skids_to_a_quarter():
    game = staged()
    game.place_ball(0, 0.55, velocity=(0, 1))
    game.eventually(lambda: game.ball.velocity.y < 0, within=0.2)
    assert game.ball.velocity.y == pytest.approx(-0.45, abs=0.08)
    game.run(0.1)
    assert game.ball.velocity.y == pytest.approx(-0.27, abs=0.02)


def test_the_ball_does_not_bounce_off_a_standing_robot():
    game = staged(red_1=(0.2, 0, 0))
    game.place_ball(0, 0, velocity=(0.6, 0))
    game.run(0.6)
    assert game.ball.position.x == pytest.approx(0.2 - 0.059, abs=0.015)


@pytest.mark.parametrize("pitch", ["firasim3", "vsss3"])
def test_a_ball_that_is_squeezed_against_a_wall_stops_the_robot(pitch):
    game = staged(pitch, red_1=(0, 0.3, math.pi / 2))
    game.place_ball(0, 0.62)
    game.command("red_1", left=1, right=1)
    game.always(lambda: game.ball.position.y < 0.635 and game.robot("red_1").position.y < 0.582)
    game.run(1.5)
    assert game.robot("red_1").position.y == pytest.approx(0.65 - 0.043 - 0.0375, abs=0.004)


def test_the_audit_sees_a_corner_in_a_wall_but_not_boxes_side_by_side():
    def faults(**robots):
        game, audit = Scenario(pitch="firasim3"), Audit()
        for name, pose in robots.items():
            game.place(name, *pose)
        for _ in range(80):
            inspect(audit, game.scene)
        return broken({name: getattr(audit.worst, name) for name in audit.worst.kinds}).keys()

    assert not faults(red_1=(0, 0.6125, 0), red_2=(0.075, 0.6125, 0))
    assert faults(red_1=(0, 0.625, math.pi / 4)) == {"outside"}
    assert faults(red_1=(0, 0.5, math.pi / 4), red_2=(0.085, 0.5, math.pi / 4)) == {"overlap"}


def test_players_predict_the_roll_and_the_rebound():
    game = staged(red_1=(-0.6, 0.5, 0))
    game.place_ball(-0.4, 0, velocity=(0.3, 0))
    game.step()
    expected = position_at(ball_roll(game.world("red_1")), 3.0)
    game.run(3)
    assert distance(game.ball.position, expected) < 0.005
    game.place_ball(-0.3, 0.2, velocity=(0.3, 0.6))
    game.step()
    expected = position_at(forecast(game.world("red_1")).rebound.path, 1.6)
    game.run(1.6)
    assert distance(game.ball.position, expected) < 0.03


def test_a_player_sees_itself_as_it_will_be_when_its_command_acts():
    game = Scenario("chaser", pitch="firasim3", fouls=False)
    game.only("red_2")
    game.place("red_2", -0.4, 0.3, 2)
    game.place_ball(0.5, 0)
    game.step()
    for _ in range(25):
        game.step()
        believed, robot = game.world("red_2").teammates[2], game.robot("red_2")
        assert distance(believed.position, robot.position) < 0.001 and abs(believed.spin - robot.spin) < 0.3
        assert abs(wrapped(believed.heading - robot.heading)) < 0.01
