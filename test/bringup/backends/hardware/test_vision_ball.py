"""False, hidden and hand-placed balls: only a real goal counts."""

import pytest
from bringup.backends.hardware.faulty_camera import SOURCES, Lab

from soccer_brains.geometry import Vec, distance


def ball_at(*balls):
    return lambda poses, _: (poses, balls)


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize(("hidden", "shown"), [(0, 0.04), (0.06, 0.04), (0.06, 0.5), (0.1, 3), (1, 0.1)])
def test_a_false_ball_in_the_goal_is_no_goal(tmp_path, source, hidden, shown):
    lab = Lab(tmp_path, source)
    for lab.glitch, seconds in ((ball_at(), hidden), (ball_at((0.8, 0.05)), shown), (None, 0.5)):
        for _ in lab.frames(seconds):
            assert distance(lab.game.seen.ball.position, lab.ball) < 0.03 or not lab.game.guard.armed
    assert lab.game.referee.score == "red 0 - 0 blue" and lab.game.guard.armed == (shown < 2)


def test_nor_is_one_that_flickers(tmp_path):
    lab = Lab(tmp_path)
    for lab.glitch in [ball_at((0.8, 0.05)), ball_at()] * 8:
        lab.run(0.1)
    assert lab.game.referee.score == "red 0 - 0 blue"


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("speed", [0.5, 1.8, 3.2])
@pytest.mark.parametrize("hidden", [(0, 0), (0.3, 0.6), (0.3, 0.75), (0, 0.6), (0, 0.75)], ids=str)
def test_a_shot_scores_though_it_is_hidden_and_bounces_out(tmp_path, source, speed, hidden):
    lab = Lab(tmp_path, source)
    lab.ball = Vec(0.1, 0.1)
    lab.run(0.3)
    lab.glitch = lambda poses, balls: (poses, [] if hidden[0] < lab.ball.x < hidden[1] else balls)
    lab.velocity = Vec(speed, 0)
    lab.run(0.65 / speed + 0.4)
    assert lab.game.referee.score == "red 1 - 0 blue"


def test_a_hidden_shot_that_is_next_seen_at_rest_in_the_goal_scores(tmp_path):
    lab = Lab(tmp_path)
    lab.glitch = ball_at()
    lab.run(0.6)
    lab.glitch, lab.ball = None, Vec(0.8, 0.05)
    lab.run(0.3)
    assert lab.game.referee.score == "red 1 - 0 blue"


@pytest.mark.parametrize("source", SOURCES)
def test_a_ball_that_is_placed_by_hand_is_followed_in_time(tmp_path, source):
    lab = Lab(tmp_path, source)
    for lab.ball in (Vec(0.7, 0), Vec(-0.61, -0.2), Vec(0, 0)):
        lab.run(0.2)
        assert distance(lab.game.seen.ball.position, lab.ball) < 0.04
    assert lab.game.referee.score == "red 0 - 0 blue"
