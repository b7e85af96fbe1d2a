"""The thesis's heuristics and figures, in its own pixels."""

import math
import random
from dataclasses import replace

import pytest

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import Vec, distance, polar
from soccer_brains.intent import Action
from soccer_brains.observation import NOBODY, Phase, Side
from soccer_brains.pitch import Role
from soccer_brains.prediction.motion import ball_roll, interception_time, position_at
from soccer_brains.tactics import swarm
from soccer_brains.tactics.coach import Coach, assign_marks
from soccer_brains.tactics.goal_setting import set_goal
from soccer_brains.team.lineup import BRAINS, Team, new_squad
from soccer_brains.world import ZONE, Possession
from soccer_sim.match import Match
from soccer_sim.scenario import Call, Scenario

PITCH = load_pitch("aiwc")


def pixels(x, y):
    return Vec(x, y) * PITCH.pixel


def scene(team="swarm", ours=(), theirs=(), carrier=None):
    """An untuned squad whose outfield players, from shirt 1, stand at those pixels. Others are far off the pitch."""
    ideas = dict.fromkeys(("paint_defence", "runs", "paint_passing"), team == "swarm")
    squad = new_squad(Team(team, team, "line", 2 if team == "swarm" else 1, ideas), PITCH, Side.RED, 0)
    world = squad.world
    world.phase, world.ball_rolls_for = Phase.PLAY, PITCH.ball.travel_time
    for robots, places, far in ((world.teammates, ours, 5000), (world.opponents, theirs, -5000)):
        for robot in robots:
            placed = 0 < robot.shirt <= len(places)
            robot.position = pixels(*places[robot.shirt - 1]) if placed else pixels(0, far + 500 * robot.shirt)
    if carrier:
        world.possession, world.carrier = carrier
        holders = world.teammates if world.possession == Possession.OURS else world.opponents
        world.ball.position = holders[world.carrier].position
    return squad


def goal_of(squad, shirt):
    player = squad.players[shirt]
    return set_goal(player.tactic.state, player, squad.world)


def test_covered_heuristic():
    world = scene(ours=[(0, 0), (0, 50), (101, 0)]).world
    assert swarm.covered(world, pixels(0, 0), world.teammates) == pytest.approx(100 + 100 * 0.97**50)


def test_reward_triples_for_the_carrier():
    loose = scene(ours=[(-99, 20)], theirs=[(-99, 0)]).world
    held = scene(ours=[(-99, 20)], theirs=[(-99, 0)], carrier=(Possession.THEIRS, 1)).world
    expected = 3 * (50 - 100 * 0.97**20 / 2) + 200 - 200 / 2
    assert swarm.reward(loose, loose.opponents[1]) == pytest.approx(expected)
    assert swarm.reward(held, held.opponents[1]) == pytest.approx(3 * expected)


def test_figure_9_an_oncoming_opponent_costs_less_than_a_nearer_one_going_away():
    world = scene(ours=[(0, 0)], theirs=[(60, 0), (0, 100)]).world
    world.opponents[1].velocity, world.opponents[2].velocity = Vec(1.5, 0), Vec(0, -1.5)
    leaving, coming = (swarm.cost(world, world.teammates[1], world.opponents[shirt]) for shirt in (1, 2))
    assert coming < leaving


def test_figure_10():
    targets = [(100, False, False), (160, True, True), (120, True, False), (190, False, False), (-20, False, False)]
    targets.append((30, False, False))  # Painted by the player itself.
    assert [swarm.final_profit(*target) for target in targets] == [100, 80, 30, 190, -20, 30]


def test_paint_never_makes_a_loss_smaller():
    assert swarm.final_profit(-20, True, False) == -20


def test_painting_in_turn_spreads_the_defence():
    squad = scene(ours=[(-150, 0)] * 4, theirs=[(-160, 130), (-160, -130), (-40, 0)])
    for player in list(squad.players)[1:]:
        swarm.paint_defence(player, squad.world)
        squad.world.signals[player.shirt] = player.signal
    assert sorted(player.signal.mark for player in list(squad.players)[1:]) == [ZONE, 1, 2, 3]


def test_openness_paint_fades_and_is_topped_up():
    squad = scene(ours=[(0, 0)])
    me, paints = squad.players[1], []
    for gap in (200, 5, 5, 200, 5, 5, 200):
        squad.world.opponents[1].position = pixels(gap, 0)
        swarm.paint_openness(me, squad.world)
        paints.append(me.signal.openness)
    assert paints == [3, 2, 1, 3, 2, 1, 3]


@pytest.mark.parametrize("painted", [0, 2, 4])
def test_each_open_teammate_adds_five_percent_to_the_chance_of_a_pass(painted):
    squad = scene()
    for shirt in range(painted):
        squad.world.signals[shirt].openness = 1
    passes = sum(swarm.feels_like_passing(squad.players[4], squad.world) for _ in range(2000))
    assert passes / 2000 == pytest.approx(0.05 * painted, abs=0.02)


@pytest.mark.parametrize(
    ("role", "summation"), [(Role.FORWARD, (299 - 100, -150)), (Role.DEFENDER, (-299 - 100 + 100, 0))]
)
def test_runs_follow_the_summation_vector(role, summation):
    squad = scene(ours=[(0, 0), (-100, 0)], theirs=[(0, 50), (250, 0)], carrier=(Possession.OURS, 2))
    squad.players[1].role = role
    assert swarm.make_run(squad.players[1], squad.world, 0.0) == pytest.approx(pixels(*summation) * 0.5)


def test_figure_3_the_coach_marks_the_carrier_from_the_goal_side():
    ours, theirs = [(-200, 90), (-60, 0), (20, -10)], [(30, -90), (-170, 100), (0, 0)]
    world = scene("coach", ours, theirs, carrier=(Possession.THEIRS, 3)).world
    assign_marks(Coach(), world)
    assert list(world.coach.orders)[:4] == [NOBODY, 2, 3, 1]


def test_rubber_bands_keep_forwards_ahead_and_defenders_behind_in_their_lanes():
    squad = scene("coach", [(0, 0)] * 4, carrier=(Possession.OURS, 4))
    left_back, right_back, left_wing = (goal_of(squad, shirt).target for shirt in (1, 2, 3))
    assert left_back.x == right_back.x < -2 < 2 < left_wing.x
    assert min(left_back.y, left_wing.y, -right_back.y) > PITCH.width / 6


@pytest.mark.parametrize(
    ("ours", "theirs", "action", "why"),
    [
        ([(220, 0)], [], Action.SHOOT, "in range"),
        ([(-50, 20)], [], Action.DRIBBLE, "free ahead"),
        ([(-50, 120)], [], Action.DRIBBLE, "cutting in"),
        ([(-50, 0), (50, 110)], [(20, -20)], Action.PASS, "pressed"),
        ([(-50, 0)], [(35, 0)], Action.DRIBBLE, "escaping"),
        ([(-50, 0)], [(-30, 0)], Action.SHOOT, "no pass is on"),
    ],
)
def test_figure_2_the_ball_carrier(ours, theirs, action, why):
    intent = goal_of(scene("coach", ours, theirs, carrier=(Possession.OURS, 1)), 1)
    assert (intent.action, intent.why) == (action, why)


def test_a_shot_goes_for_the_corner_that_nobody_can_reach():
    for side in (1, -1):
        squad = scene("coach", [(200, 0)], [(260, 22 * side)], carrier=(Possession.OURS, 1))
        assert goal_of(squad, 1).target.y * side < 0


def test_interception_equals_the_thesis_search_for_point_players():
    rng, world = random.Random(3), scene().world
    robot = world.teammates[1]
    robot.build.start_up = robot.build.about_turn = world.pitch.ball.drag = 0
    for _ in range(100):
        robot.position, world.ball.position = (Vec(rng.uniform(-5, 5), rng.uniform(-3, 3)) for _ in range(2))
        world.ball.velocity = polar(rng.uniform(0, math.tau)) * rng.uniform(0, 5)
        path = ball_roll(world)
        found = next(
            step / 50
            for step in range(500)
            if distance(position_at(path, step / 50), robot.position) <= robot.build.reach + 2.1 * step / 50
        )
        assert interception_time(robot, path) == pytest.approx(found - 0.01, abs=0.011)


@pytest.mark.parametrize("team", ["swarm", "coach"])
def test_of_two_players_as_far_from_the_ball_one_goes(team):
    game = Scenario(team, fouls=False)
    game.only("red_3", "red_4")
    game.place("red_3", -2, 1.5)
    game.place("red_4", -2, -1.5)
    game.place_ball(0, 0)
    game.step()
    game.always(lambda: game.player("red_4").intent.action != Action.INTERCEPT)
    game.eventually(lambda: game.holder == "red_3", within=2)


def test_a_pressed_player_finds_a_teammate():
    game = Scenario("coach", "chaser", fouls=False)
    game.only("red_3", "red_4", "blue_1")
    game.place("red_4", -1, -0.5)
    game.place("red_3", 0.5, 1.8)
    game.place("blue_1", 0.8, -1, math.pi)
    game.give_ball("red_4")
    game.eventually(lambda: game.happened(Call.PASS, "red_4"), within=2.5)


@pytest.mark.parametrize("name", [name for name, brain in BRAINS.items() if brain.ignores])
def test_a_team_lists_no_parameter_that_it_ignores(name):
    pytest.importorskip("numba", reason="whole matches are too slow uncompiled")
    team, brain = load_team(name), BRAINS[name]
    highest = {key: brain.state.settings[key].high for key in brain.ignores}
    assert not highest.keys() & team.declared().keys()
    changed = replace(team, parameters=team.parameters | highest)
    assert Match(changed, team, PITCH, 1, 200).play() == Match(team, team, PITCH, 1, 200).play()
