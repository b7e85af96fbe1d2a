"""Defending with robots that only push."""

from random import Random

import pytest

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.intent import Action
from soccer_brains.native.compiler import compiling
from soccer_brains.pitch import in_our_area
from soccer_sim.scenario import Scenario

pytestmark = pytest.mark.skipif(not compiling(), reason="these take too long without numba")


@pytest.mark.parametrize("team", ["swarm", "adaptive"])
@pytest.mark.parametrize(("pitch", "senses"), [("firasim3", "perfect"), ("vsss3", "camera"), ("vsss5", "perfect")])
def test_the_keeper_clears_a_ball_that_lies_behind_it(team, pitch, senses):
    dice, line, own_goals, cleared = Random(2), -load_pitch(pitch).length / 2, 0, 0
    for seed in range(20):
        play, across = Scenario(team, "idle", pitch=pitch, senses=senses, seed=seed), dice.uniform(-0.15, 0.15)
        play.only("red_0")
        play.place("red_0", line + 0.12, across + dice.uniform(-0.03, 0.03), dice.uniform(-3.1, 3.1))
        play.place_ball(line + 0.03, across)
        gone = play.run(
            5, until=lambda p=play: p.score[1] or p.ball.position.x > line + 0.15 or abs(p.ball.position.y) > 0.35
        )
        own_goals, cleared = own_goals + play.score[1], cleared + gone - play.score[1]
    assert own_goals <= 1 and cleared >= 17


@pytest.mark.parametrize("side", [-1, 1])
def test_the_predictive_keeper_sets_off_during_a_run_up(side):
    play = Scenario("adaptive", "idle", pitch="firasim3")
    play.only("red_0", "blue_2")
    play.place("red_0", -0.694, 0, 1.571)
    play.place("blue_2", -0.1, -0.11 * side, 3.1416 - 0.3805 * side)
    play.place_ball(-0.375, 0)
    play.command("blue_2", left=1.5, right=1.5)
    play.eventually(lambda: abs(play.ball.velocity) > 0.1, 1)
    assert play.robot("red_0").position.y * side > 0.02
    assert not play.run(0.8, until=lambda: play.score[1] > 0)


@pytest.mark.parametrize("team", ["swarm", "adaptive", "chaser"])
@pytest.mark.parametrize("pitch", ["vsss3", "firasim3"])
def test_nobody_follows_the_ball_into_the_keepers_area(team, pitch):
    play = Scenario(team, "idle", pitch=pitch, fouls=False)
    play.only("red_1", "red_2")
    play.place("red_1", 0.1, 0.1, 3.14)
    play.place("red_2", 0.0, -0.2, 3.14)
    play.place_ball(-0.68, 0.05)
    area = load_pitch(pitch)
    assert not play.run(3, until=lambda: any(in_our_area(area, play.robot(f"red_{n}").position, 0.0) for n in (1, 2)))


@pytest.mark.parametrize("team", ["swarm", "adaptive"])
def test_of_two_robots_the_one_behind_the_ball_goes_and_the_other_runs_back(team):
    play = Scenario(team, "idle", pitch="firasim3", fouls=False)
    play.only("red_1", "red_2")
    play.place("red_1", -0.35, 0.1, 0)
    play.place("red_2", 0.2, 0.2, 0)
    play.place_ball(0, 0.1)
    play.run(0.3)
    assert [play.player(name).intent.action for name in ("red_1", "red_2")] == [Action.INTERCEPT, Action.RUN]
    assert play.player("red_2").intent.target.x < -0.3


@pytest.mark.parametrize("team", ["swarm", "adaptive"])
def test_the_keeper_meets_a_ball_on_the_end_wall_outside_its_post(team):
    play = Scenario(team, "idle", pitch="vsss3")
    play.only("red_0")
    play.place("red_0", -0.694, 0.15, 1.571)
    play.place_ball(-0.728, 0.45)
    play.run(0.8)
    assert play.robot("red_0").position.y > 0.23
