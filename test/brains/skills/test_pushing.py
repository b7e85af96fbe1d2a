"""How a robot without a kicker drives and plays the ball."""

import math
import random

import pytest

from soccer_brains.geometry import Vec
from soccer_brains.intent import Action, Intent
from soccer_brains.native.compiler import compiling
from soccer_brains.pitch import Restart
from soccer_sim.scenario import Scenario

pytestmark = pytest.mark.skipif(not compiling(), reason="the rollouts are too slow without numba")
PITCHES = ["vsss3", "firasim3"]


def alone(pitch, robot, ball, velocity=(0, 0), seed=0, others=()):
    play = Scenario("chaser", "chaser", pitch=pitch, seed=seed, fouls=False)
    play.only("red_2", *others)
    play.place("red_2", *robot)
    play.place_ball(*ball, velocity)
    return play


def goal_within(play, seconds):
    while play.time < seconds and play.score == (0, 0):
        play.step()
    return play.score == (1, 0)


@pytest.mark.parametrize("pitch", PITCHES)
def test_it_scores_quickly_from_a_rolling_ball_anywhere(pitch):
    draw, goals = random.Random(7).uniform, 0
    for seed in range(12):
        robot, ball = (draw(-0.5, -0.2), draw(-0.5, 0.5), draw(0, 6)), (draw(0, 0.5), draw(-0.5, 0.5))
        goals += goal_within(alone(pitch, robot, ball, (draw(-0.3, 0.3), draw(-0.3, 0.3)), seed), 4)
    assert goals >= 10


def test_it_steers_while_weak_motors_speed_it_up():
    play = alone("firasim3", (-0.6, -0.3, 0, 0.6), (0.6, -0.5))
    play.intend("red_2", Intent(Action.RUN, "", Vec(0.4, 0.2)))
    play.run(0.5)
    robot = play.robot("red_2")
    assert robot.speed > 0.75 and robot.heading == pytest.approx(0.5, abs=0.15)


@pytest.mark.parametrize("side", [-1, 1])
def test_it_shoots_past_a_keeper_that_stands_in_the_straight_line(side):
    goals = 0
    for seed in range(10):
        play = alone("firasim3", (0.1, 0, 0), (0.4, 0), seed=seed, others=["blue_0"])
        play.place("blue_0", 0.7, 0.04 * side, math.pi / 2)
        play.command("blue_0")
        goals += goal_within(play, 1.5)
    assert goals >= 7


@pytest.mark.parametrize("pitch", PITCHES)
def test_it_takes_the_ball_to_the_target_of_its_intent_and_not_to_an_open_goal(pitch):
    play = alone(pitch, (0, 0, 0), (0.2, 0))
    play.intend("red_2", Intent(Action.DRIBBLE, "", Vec(0.1, 0.45)))
    play.eventually(lambda: abs(play.ball.position - Vec(0.1, 0.45)) < 0.1, 4)
    assert play.score == (0, 0)


def test_it_spins_the_ball_out_of_a_head_on_scrum():
    play = alone("firasim3", (-0.06, 0, 0), (0, 0), others=["blue_2"])
    play.place("blue_2", 0.06, 0, math.pi)
    play.command("blue_2", left=0.5, right=0.5)
    play.eventually(lambda: abs(play.ball.position.y) > 0.15, 2)


def penalties_scored(opponent, prepare=lambda play: None):
    play = Scenario("adaptive", opponent, pitch="firasim3", seed=3)
    for _ in range(8):
        play.award(Restart.PENALTY, "red")
        prepare(play)
        play.run(1.5)
    return play.score[0]


def test_penalties_curve_round_a_keeper_that_charges():
    def charge(play):
        play.place("blue_0", 0.71, 0, math.pi)
        play.command("blue_0", left=1.5, right=1.5)

    assert penalties_scored("idle", charge) >= 6


def test_a_team_learns_to_take_a_run_up_against_a_keeper_on_its_line():
    assert penalties_scored("chaser") >= 5
