import math

import pytest

from soccer_brains.geometry import Vec, distance
from soccer_sim.scenario import Call, Phase, Restart, Scenario


def tallies(game):
    return game.match.result()["stats"]


def test_only_the_taker_may_move_at_a_kick_off_until_time_runs_out():
    game = Scenario()
    game.command("blue_4", left=1, right=1)
    start = game.robot("blue_4").position
    assert [name for name in game.names if game.robot(name).active] == ["red_4"]
    assert game.eventually(lambda: game.phase == Phase.PLAY, within=4) == pytest.approx(3)
    assert game.robot("blue_4").position == start
    game.eventually(lambda: distance(game.robot("blue_4").position, start) > 0.1, within=0.5)


def test_after_a_goal_the_other_side_kicks_off_with_all_at_rest():
    game = Scenario()
    game.place_ball(4.6, 0.4, (5, 0))
    game.command("red_1", left=2, right=-2, jump=2)
    game.eventually(lambda: game.phase == Phase.KICK_OFF, within=0.3)
    assert game.score == (1, 0)
    assert game.robot("blue_4").active
    assert game.ball.position == game.ball.velocity == (0, 0)
    assert all(body.speed == body.spin == body.height == 0 for body in game.scene.bodies)
    assert tallies(game)["shots"] == [0, 0]


def test_ends_swap_at_half_time_and_the_match_ends():
    game = Scenario(duration=2)
    assert game.eventually(lambda: game.happened(Call.HALF_TIME), within=2) == pytest.approx(1)
    game.step()
    assert game.robot("red_0").position.x > 0
    assert game.robot("blue_4").active
    game.place_ball(4.6, 0.4, (5, 0))
    game.run(5)
    assert (game.score, game.phase, game.match.result()["frames"]) == ((0, 1), Phase.FULL_TIME, 40)


@pytest.mark.parametrize(
    ("kicker", "phase", "side", "ball"),
    [("red_4", Phase.GOAL_KICK, "blue", (4.225, 0)), ("blue_1", Phase.CORNER, "red", (3.575, -1.95))],
)
def test_a_ball_over_the_bar_goes_to_the_other_side(kicker, phase, side, ball):
    game = Scenario()
    game.place(kicker, 3.5, -0.3)
    game.give_ball(kicker)
    game.command(kicker, kick=7.5, loft=0.8)
    game.eventually(lambda: game.phase == phase, within=1)
    assert game.events[-1].side == side
    assert game.ball.position == pytest.approx(ball)


@pytest.mark.parametrize(
    ("intruders", "awarded"),
    [
        (["red_1", "red_2"], None),
        (["red_1", "red_2", "red_3"], Phase.PENALTY),
        (["blue_1", "blue_2"], None),
        (["blue_1", "blue_2", "blue_3"], Phase.GOAL_KICK),
    ],
)
def test_too_many_in_the_area_with_the_ball(intruders, awarded):
    game = Scenario()
    game.place_ball(-4.2, -0.8)
    for count, robot in enumerate(intruders):
        game.place(robot, -4.3, 0.3 * count)
    game.run(0.2)
    assert game.phase == (awarded or Phase.PLAY)
    assert awarded is None or game.events[-1].side != intruders[0].partition("_")[0]


@pytest.mark.parametrize(("robot", "x", "home"), [("red_1", 4.3, (-2.925, 1.3)), ("red_0", 1.0, (-4.94, 0))])
def test_a_loiterer_or_a_stray_keeper_is_sent_home(robot, x, home):
    game = Scenario()
    game.place_ball(0, 2)
    game.place(robot, x, 0.8)
    assert game.eventually(lambda: game.happened(Call.LOITERING, robot), within=2) == pytest.approx(1)
    assert game.robot(robot).position == pytest.approx(home)


@pytest.mark.parametrize(("robot", "x", "home"), [("red_4", 4.6, (-0.845, -0.39)), ("red_0", 1.0, (-4.94, 0))])
@pytest.mark.parametrize("parked", ["red_1", "blue_0", "ball"])
def test_a_loiterer_whose_spot_is_taken_is_put_beside_it(robot, x, home, parked):
    game = Scenario()
    game.place_ball(*(home if parked == "ball" else (0, 2)))
    game.place(robot, x, 0.8)
    game.run(0.5)
    if parked != "ball":
        game.place(parked, *home)
    game.eventually(lambda: game.happened(Call.LOITERING, robot), within=0.5)
    assert 0.2 < distance(game.robot(robot).position, Vec(*home)) < 0.5


def test_an_attacker_in_the_area_knocks_the_ball_from_the_keeper_but_cannot_take_it():
    game = Scenario()
    game.place("red_0", -4.6, 0)
    game.give_ball("red_0")
    game.command("red_0", dribble=True)
    game.place("blue_4", -4.1, 0, math.pi)
    game.command("blue_4", left=1, right=1, dribble=True)
    game.never(lambda: game.holder == "blue_4")
    game.eventually(lambda: game.holder is None, within=0.4)
    assert game.last_touch == "blue_4"


@pytest.mark.parametrize("holder", ["red_0", "red_1"])
def test_a_ball_that_is_kept_moving_in_the_area_costs_a_penalty(holder):
    game = Scenario()
    game.place(holder, -4.5, -0.4)
    game.give_ball(holder)
    game.command(holder, left=0.8, right=1.2, dribble=True)
    assert game.eventually(lambda: game.happened(Call.TIME_WASTING, "red"), within=5) == pytest.approx(4)
    game.step()
    assert game.happened(Call.PENALTY, "blue")


def test_stepping_out_of_the_area_does_not_start_the_count_again():
    game = Scenario()
    for x, seconds in [(-4.5, 2.5), (-3.5, 0.5), (-4.5, 1.6)]:
        assert not game.happened(Call.TIME_WASTING)
        game.place("red_1", x, 0.6)
        game.give_ball("red_1")
        game.command("red_1", dribble=True)
        game.run(seconds)
    assert game.happened(Call.TIME_WASTING, "red")


@pytest.mark.parametrize("holds", [True, False])
@pytest.mark.parametrize(("x", "awarded"), [(-4.6, Call.CORNER), (-1, Call.CORNER), (4.6, Call.GOAL_KICK)])
def test_a_side_that_shields_the_ball_into_a_deadlock_loses_it(x, awarded, holds):
    game = Scenario()
    game.place("red_4", x, 2.7, math.pi / 2)
    game.give_ball("red_4")
    game.command("red_4", dribble=holds)
    game.run(3.5)
    game.place("red_4", x, 2.0)  # It steps away before the whistle.
    game.eventually(lambda: game.happened(awarded, "blue"), within=0.6)


def test_a_ball_that_both_sides_are_stuck_at_is_dropped():
    game = Scenario()
    game.place_ball(1, 2)
    game.place("red_4", 0.87, 2)
    game.place("blue_4", 1.2, 2, math.pi)
    game.eventually(lambda: game.happened(Call.DEADLOCK), within=4)
    assert (game.phase, game.ball.position) == (Phase.PLAY, pytest.approx((1.95, 1.3)))


def test_a_loiterer_keeps_the_touch_that_it_made_as_it_was_sent_home():
    game = Scenario()
    game.place_ball(5.0, 0.8)
    game.place("red_4", 4.85, 0.8)
    game.command("red_4", left=0.5, right=0.5)
    game.eventually(lambda: game.happened(Call.LOITERING, "red_4"), within=2)
    assert game.robot("red_4").touched


@pytest.mark.parametrize(
    ("ball", "nearest", "phase", "moved_to"),
    [
        ((1, -2), None, Phase.PLAY, (1.95, -1.3)),
        ((4.3, 0.5), None, Phase.GOAL_KICK, (4.225, 0)),
        ((4.5, 2.5), "red_1", Phase.CORNER, (3.575, 1.95)),
        ((4.5, 2.5), "blue_1", Phase.CORNER, (3.575, 1.95)),
    ],
)
def test_a_dead_ball_is_moved(ball, nearest, phase, moved_to):
    game = Scenario()
    game.place_ball(*ball)
    if nearest:
        game.place(nearest, 4.5, 1.5)
    assert game.eventually(lambda: game.happened(Call.DEADLOCK), within=5) == pytest.approx(4)
    game.step()
    assert (game.phase, game.ball.position) == (phase, pytest.approx(moved_to))
    assert nearest is None or nearest.startswith(game.events[-1].side)
    assert tallies(game)["deadlocks"] == 1


@pytest.mark.parametrize(("hold_time", "corners"), [(4, 1), (1e6, 0)])
def test_a_set_piece_that_nobody_takes_ends_in_a_dropped_ball(hold_time, corners):
    game = Scenario()
    game.scene.pitch.rules.hold_time = hold_time
    game.place_ball(4.3, 0.5)
    game.eventually(lambda: game.phase == Phase.GOAL_KICK, within=5)
    game.run(20)
    assert len(game.happened(Call.CORNER, "red")) == corners
    assert (game.phase, game.ball.position) == (Phase.PLAY, pytest.approx((1.95, 1.3)))


@pytest.mark.parametrize(("robots", "deadlocks"), [(2, 0), (3, 1)])
def test_a_lasting_crowd_is_a_deadlock_though_it_travels(robots, deadlocks):
    game = Scenario()
    game.scene.pitch.rules.deadlock_speed = 0
    for x in (-2, -1, 0, 1, 2):
        assert not game.happened(Call.DEADLOCK)
        game.place_ball(x, 2)
        for robot, beside in [("red_1", (x - 0.3, 2)), ("red_2", (x + 0.3, 2)), ("blue_1", (x, 2.3))][:robots]:
            game.place(robot, *beside)
        game.run(1.5)
    assert tallies(game)["deadlocks"] == deadlocks


def test_a_ball_that_is_kept_moving_in_one_place_is_a_deadlock():
    game = Scenario()
    game.scene.pitch.rules.deadlock_speed = 0
    game.place_ball(1, 2)
    assert game.eventually(lambda: game.happened(Call.DEADLOCK), within=8) == pytest.approx(7, abs=0.06)


@pytest.mark.parametrize("restart", sorted({*Restart} - {Restart.FREE_BALL}))
def test_set_pieces_mirror_for_the_other_side(restart):
    red, blue = Scenario(), Scenario()
    red.award(restart, "red", 1)
    blue.award(restart, "blue", -1)
    assert red.ball.position == -blue.ball.position
    for shirt in range(5):
        assert red.robot(f"red_{shirt}").position == -blue.robot(f"blue_{shirt}").position


def test_a_pass_counts_when_a_teammate_has_it():
    for receiver, passes in (("red_3", [1, 0]), ("blue_3", [0, 0])):
        game = Scenario()
        game.place("red_4", -3, 2.5)
        game.place(receiver, -1.5, 2.5, math.pi)
        game.give_ball("red_4")
        game.command("red_4", kick=3.0)
        game.command(receiver, dribble=True)
        game.eventually(lambda: game.holder == receiver, within=2)  # noqa: B023
        assert tallies(game)["passes"] == passes


@pytest.mark.parametrize(("y", "score", "saves"), [(0.0, (0, 0), [0, 1]), (0.45, (1, 0), [0, 0])])
def test_a_shot_is_saved_or_scored(y, score, saves):
    game = Scenario()
    game.place("red_4", 3.5, y)
    game.give_ball("red_4")
    game.command("red_4", kick=7.0)
    game.run(1.5)
    assert (game.score, tallies(game)["saves"], tallies(game)["shots"]) == (score, saves, [1, 0])
    assert tallies(game)["own_goals"] == [0, 0]


def test_an_own_goal_is_counted_against_its_author():
    game = Scenario()
    game.place("red_1", -3.5, 0.4, math.pi)
    game.give_ball("red_1")
    game.command("red_1", kick=5.0)
    game.eventually(lambda: game.happened(Call.OWN_GOAL, "red_1"), within=1)
    assert (game.score, tallies(game)["own_goals"]) == ((0, 1), [1, 0])
