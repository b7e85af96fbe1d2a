import math

import pytest

from soccer_brains.geometry import Vec, angle_to, distance
from soccer_brains.intent import Action, Intent
from soccer_brains.pitch import Dive, in_their_area
from soccer_sim.scenario import Call, Phase, Restart, Scenario


def alone(*robots, **options):
    game = Scenario(**{"fouls": False, **options})
    game.only(*robots)
    game.place_ball(0, 2.8)
    return game


@pytest.mark.parametrize("heading", [0, 1.5, 3.1, -3.1, -1.5])
def test_it_drives_to_a_spot_and_faces_the_ball(heading):
    game = alone("red_4")
    game.place("red_4", -2, -1, heading)
    game.intend("red_4", Intent(Action.RUN, target=Vec(1, 0.5)))
    game.run(2.5)
    robot = game.robot("red_4")
    assert distance(robot.position, Vec(1, 0.5)) < 0.1
    assert abs(angle_to(robot.facing, game.ball.position - robot.position)) < 0.02


def test_it_reverses_to_a_spot_just_behind_it():
    game = alone("red_4")
    game.place("red_4", 0, 0, math.pi / 2)
    game.intend("red_4", Intent(Action.RUN, target=Vec(0, -0.5)))
    game.always(lambda: abs(game.robot("red_4").heading - math.pi / 2) < 0.1)
    game.eventually(lambda: game.robot("red_4").position.y < -0.42, within=0.7)


def test_it_turns_the_short_way_through_half_a_circle():
    game = alone("red_4")
    game.place("red_4", 0, 0, 3.0)
    game.intend("red_4", Intent(Action.FACE, target=Vec(-1, -0.2)))
    game.always(lambda: game.robot("red_4").facing.x < -0.9)
    game.eventually(lambda: game.robot("red_4").heading == pytest.approx(math.atan2(-0.2, -1), abs=0.01), within=0.5)


def test_it_goes_round_a_robot():
    game = alone("red_4", "blue_1")
    game.place("red_4", -2, 0)
    game.place("blue_1", 0, 0)
    game.intend("red_4", Intent(Action.RUN, target=Vec(2, 0)))
    game.eventually(lambda: game.robot("red_4").position.x > 1.9, within=2.2)
    assert distance(game.robot("blue_1").position, Vec(0, 0)) < 0.03


@pytest.mark.parametrize("target", [Vec(4.7, 2), Vec(4.7, 0)])
def test_it_keeps_out_of_the_opposing_area(target):
    game = alone("red_4")
    game.place("red_4", 4.7, -2, math.pi / 2)
    game.intend("red_4", Intent(Action.RUN, target=target))
    game.never(lambda: in_their_area(game.pitch, game.robot("red_4").position, -0.05))
    game.run(4)
    assert distance(game.robot("red_4").position, target) < (0.1 if target.y else 1.1)


def test_it_leaves_the_opposing_area_before_it_loiters():
    game = alone("red_4", fouls=True)
    game.place("red_4", 4.5, 0)
    game.intend("red_4", Intent(Action.FACE, target=Vec(5, 0)))
    game.run(3)
    assert not game.happened(Call.LOITERING)
    assert game.robot("red_4").position.x < 3.9


@pytest.mark.parametrize(("start", "velocity"), [((0, 0), (0, 0)), ((-3, 0.5), (3, 0)), ((0, -2), (0.5, 1.5))])
def test_it_wins_a_still_an_oncoming_or_a_crossing_ball(start, velocity):
    game = alone("red_4")
    game.place("red_4", 1, 0.4, 2.0)
    game.place_ball(*start, velocity)
    game.intend("red_4", Intent(Action.INTERCEPT))
    game.eventually(lambda: game.holder == "red_4", within=2)


@pytest.mark.parametrize("y", [-0.3, 0.0, 0.4])
def test_it_takes_a_ball_off_our_goal_line_without_scoring(y):
    game = alone("red_1")
    game.place("red_1", -3, 0.3, math.pi)
    game.place_ball(-4.95, y)
    game.intend("red_1", Intent(Action.DRIBBLE, target=Vec(0, 0)))
    game.always(lambda: game.score == (0, 0))
    game.eventually(lambda: game.ball.position.x > -3, within=4)


def test_it_dribbles_to_a_spot():
    game = alone("red_4")
    game.place("red_4", -2, 0, math.pi)
    game.give_ball("red_4")
    game.intend("red_4", Intent(Action.DRIBBLE, target=Vec(2, 1)))
    game.always(lambda: game.holder == "red_4")
    game.eventually(lambda: distance(game.ball.position, Vec(2, 1)) < 0.2, within=3)


@pytest.mark.parametrize("held", [True, False], ids=["held", "from the wrong side"])
def test_it_aims_a_shot(held):
    game = alone("red_4")
    game.place("red_4", 3, -0.5, 2.5)
    game.give_ball("red_4") if held else game.place_ball(2, 0.5)
    game.intend("red_4", Intent(Action.SHOOT, target=Vec(5.07, 0.3), speed=7.5))
    game.eventually(lambda: game.score == (1, 0), within=3)
    assert game.ball.position.y == pytest.approx(0.3, abs=0.2)


def test_it_backs_out_of_a_jam():
    game = alone("red_0")
    game.place("red_0", 0, 2.9, math.pi / 2)
    game.place_ball(0, -2)
    game.intend("red_0", Intent(Action.GUARD, target=Vec(0, 4)))
    game.eventually(lambda: game.robot("red_0").position.y < 2.75, within=1.5)


def test_a_fallen_keeper_is_not_stuck():
    game = alone("red_0")
    game.command("red_0", dive=Dive.FALL_LEFT)
    game.step()
    game.intend("red_0", Intent(Action.GUARD, target=Vec(-4, 0)))
    game.never(lambda: game.robot("red_0").speed < 0)
    game.run(1.5)


@pytest.mark.parametrize("team", ["swarm", "coach", "chaser"])
@pytest.mark.parametrize("restart", sorted({*Restart} - {Restart.FREE_BALL}))
def test_set_pieces_are_kicked_in_time(team, restart):
    game = Scenario(team, "idle")
    game.award(restart, "red")
    game.eventually(lambda: game.phase == Phase.PLAY, within=2.5)
    assert abs(game.ball.velocity) > 3


def test_a_penalty_is_kicked_on_a_pitch_whose_spot_is_in_the_area(tmp_path):
    (tmp_path / "small.yaml").write_text("length: 7.8\nwidth: 4.65")
    game = Scenario("swarm", "idle", pitch=str(tmp_path / "small.yaml"))
    game.award(Restart.PENALTY, "red")
    game.eventually(lambda: game.happened(Call.SHOT), within=2.5)


@pytest.mark.parametrize("seed", range(4))
def test_it_aims_a_shot_on_the_run(seed):
    game = alone("red_4", seed=seed)
    game.place("red_4", 2.5, 0.8, 0.2 * seed, speed=2.0)
    game.give_ball("red_4")
    game.intend("red_4", Intent(Action.SHOOT, target=Vec(5.07, -0.4), speed=7.5))
    game.eventually(lambda: game.score == (1, 0), within=1.5)
    assert game.ball.position.y == pytest.approx(-0.4, abs=0.25)
