"""The playbook's measures and strategies."""

import pytest
from brains.tactics.playbook_players import PITCH, StaticSquad, two_states

from soccer_brains.geometry import Vec, distance
from soccer_brains.intent import Action
from soccer_brains.tactics.playbook.measures import intercept_point, threat, widest_gap
from soccer_brains.world import Possession


def test_an_intercept_lies_on_the_runners_course_where_both_arrive_together():
    world = StaticSquad(two_states()).world
    robot, runner = world.teammates[3], world.opponents[3]
    robot.position, runner.position, runner.velocity = Vec(0, 0), Vec(2, -1), Vec(0, 1.5)
    point = intercept_point(world, robot, runner)
    assert point.x == 2
    assert (abs(point) - robot.build.reach) / robot.build.top_speed == pytest.approx((point.y + 1) / 1.5)
    runner.velocity = Vec(9, 0)
    assert intercept_point(world, robot, runner) == runner.position


def test_the_widest_gap_is_among_the_outfield_opponents_ahead():
    world = StaticSquad(two_states()).world
    for shirt, place in enumerate([(4.9, 0.5), (3, -1), (3, 2), (1, -2), (-1, 0.5)]):
        world.opponents[shirt].position = Vec(*place)
    assert widest_gap(world, 0.0, -3.0, 3.0) == (0.5, 3.0)
    assert widest_gap(world, 2.0, -3.0, 0.0) == (-2.0, 2.0)
    assert widest_gap(world, 4.0, -3.0, 3.0) == (0.0, 6.0)


def test_threat_grows_towards_our_goal_and_falls_with_a_marker():
    world = StaticSquad(two_states()).world
    opponent, threats = world.opponents[4], []
    for place in [(4, 2.9), (-3.1, 1), (-3.1, -1.9)]:  # Far off, beside our shirt 1, and free.
        opponent.position = Vec(*place)
        threats.append(threat(world, opponent))
    assert 0 < threats[0] < threats[1] < threats[2] < 1


def advice(strategy, shirt, carrier=None):
    squad = StaticSquad(f"states: {{only: {{move: {{}}, triggers: [{{when: clock < 1, tell: {{{strategy}: 1}}}}]}}}}")
    squad.world.opponents[4].position = Vec(-1.6, -1)  # Next to our shirt 2.
    if carrier:
        squad.give_ball(*carrier)
    return squad.think(shirt)


OUR_2, THEIR_4 = (2, Possession.OURS), (4, Possession.THEIRS)


@pytest.mark.parametrize(
    ("strategy", "shirt", "carrier", "action", "fits"),
    [
        ("dribble", 2, OUR_2, Action.DRIBBLE, lambda to: to.x > 3),
        ("dribble_to_gap", 2, OUR_2, Action.DRIBBLE, lambda to: to.x > 0 and to.y < -1),
        ("escape", 2, OUR_2, Action.DRIBBLE, lambda to: to.x < -2),
        ("chase", 2, None, Action.INTERCEPT, lambda to: to == (0, 0)),
        ("press", 2, THEIR_4, Action.INTERCEPT, lambda to: to == (-1.6, -1)),
        ("cut_off", 1, THEIR_4, Action.RUN, lambda to: to == (-1.6, -1)),
        ("mark", 1, THEIR_4, Action.MARK, lambda to: to == (-1, 1)),
        ("guard", 1, THEIR_4, Action.RUN, lambda to: to.x < -2 and to.y < 0),
        ("hold_shape", 3, OUR_2, Action.RUN, lambda to: to.x > -1 and to.y > 0),
        ("run", 3, OUR_2, Action.RUN, lambda to: to != (1, 2)),
        ("find_gap", 3, OUR_2, Action.RUN, lambda to: to.x > -1 and to.y > 1),
        ("poach", 4, OUR_2, Action.RUN, lambda to: 2 < to.x < 3.9 and to.y < 0),
        ("support", 1, OUR_2, Action.RUN, lambda to: distance(to, Vec(-2, -1)) < 4 and to.y > -1),
        ("shoot", 2, OUR_2, Action.SHOOT, lambda to: to.x == PITCH.length / 2),
        ("pass", 2, OUR_2, Action.PASS, lambda to: to.y > -1),
        ("clear", 2, OUR_2, Action.PASS, lambda to: to.x > 0),
        ("take_ball", 2, THEIR_4, Action.INTERCEPT, lambda to: distance(to, Vec(-1.6, -1)) < 0.2),
    ],
)
def test_each_strategy_pursues_its_goal(strategy, shirt, carrier, action, fits):
    intent = advice(strategy, shirt, carrier)
    assert (intent.action, intent.why) == (action, f"only: {strategy}")
    assert fits(intent.target)


@pytest.mark.parametrize("strategy", ["dribble", "escape", "chase", "press", "shoot", "pass_to_caller", "screen"])
def test_a_strategy_that_does_not_apply_recommends_nothing(strategy):
    assert advice(strategy, 4, THEIR_4).action == Action.NONE


def test_a_screen_stands_between_the_tackler_and_the_ball():
    squad = StaticSquad("states: {only: {move: {}, act: {screen: 1}}}")
    squad.world.teammates[1].position, squad.world.opponents[4].position = Vec(-1.2, -0.7), Vec(-0.8, -1)
    squad.give_ball(2)
    target = squad.think(1).target
    assert -1.8 < target.x < -0.8 and target.y == pytest.approx(-1)
