"""The decision trees' attributes and tasks, in play."""

import itertools
import math
import random
from collections import Counter

import pytest
from brains.tactics.trees_players import SHIPPED, TEAM, task_of, team_with

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import Vec, distance
from soccer_brains.native.compiler import compiling
from soccer_brains.pitch import in_our_area
from soccer_brains.prediction.motion import time_to
from soccer_brains.tactics.trees.attributes import perceive
from soccer_brains.tactics.trees.enums import Attribute
from soccer_sim.match import Match
from soccer_sim.scenario import Call, Restart, Scenario

PITCH = load_pitch("aiwc")
whole_matches = pytest.mark.skipif(not compiling(), reason="whole matches need numba")


@whole_matches
def test_every_attribute_is_sometimes_true_and_sometimes_false():
    ever, always = 0, -1
    for match in itertools.islice(Match(TEAM, load_team("swarm"), PITCH, seed=3, duration=400).frames(), 0, None, 7):
        squad = match.squads[0]
        for player in squad.players:
            facts = perceive(player.tactic.state, player, squad.world)
            ever, always = ever | facts, always & facts
    assert [each.name for each in Attribute if not (ever & ~always) >> each & 1] == []


def only_task(task, when="always"):
    """A scene in which red_3 has that one task and its teammates stand still."""
    trees = {role: dict.fromkeys(tree, "never") for role, tree in SHIPPED["trees"].items()}
    if task != "stand_idle":
        trees["forward"][task] = when
    provided = dict.fromkeys(SHIPPED["provided"], "always")
    game = Scenario(team_with(trees=trees, provided=provided), "idle", fouls=False)
    places = {"red_0": (-4.6, 0), "red_1": (-3, 2), "red_2": (-3, -2), "red_3": (-1, 0), "red_4": (2, 2)}
    places |= {
        "blue_0": (4.9, 0.5),
        "blue_1": (1, -2.5),
        "blue_2": (4, -2.8),
        "blue_3": (4.4, -2.8),
        "blue_4": (3, -2.8),
    }
    for robot, place in places.items():
        game.place(robot, *place)
        if robot.startswith("red") and robot != "red_3":
            game.command(robot, dribble=True)
    return game


@pytest.mark.parametrize(
    ("task", "ball", "place", "radius"),
    [
        ("move_to_ball", (1, 1), (1, 1), 0.3),
        ("receive_ball", (1, 1), (1, 1), 0.3),
        ("catch_ball", (1, 1), (1, 1), 0.3),
        ("move_to_teammate", (2.4, 2), (2, 2), 2.2),
        ("move_to_opponent", (1.3, -2.5), (1, -2.5), 0.5),
        ("mark_opponent", (0, 2), (1, -2.5), 1.9),
        ("move_to_our_goal", (0, 2), (-5.07, 0), 2.8),
        ("move_to_their_goal", (0, 2), (5.07, 0), 4.0),
        ("stand_idle", (2, -1), (3, 1), 2.0),
    ],
)
def test_tasks_that_move_the_player(task, ball, place, radius):
    game = only_task(task)
    game.place_ball(*ball)
    assert distance(game.robot("red_3").position, Vec(*place)) > radius
    game.eventually(lambda: distance(game.robot("red_3").position, Vec(*place)) < radius, within=4)


@pytest.mark.parametrize(
    ("task", "receivers", "lofted"),
    [
        ("pass_to_keeper", [0], False),
        ("pass_to_defender", [1, 2], False),
        ("pass_to_forward", [4], False),
        ("kick_to_unmarked", [1, 2, 4], False),
        ("throw_to_teammate", [4], True),
    ],
)
def test_tasks_that_play_to_a_teammate(task, receivers, lofted):
    game = only_task(task, "ball_in_kicking_range")
    game.give_ball("red_3")
    game.eventually(lambda: game.holder is None, within=2)
    assert (game.ball.climb > 0) == lofted
    mates = [game.robot(f"red_{shirt}") for shirt in receivers]
    game.eventually(lambda: any(distance(mate.position, game.ball.position) < 1.2 for mate in mates), within=3)


@pytest.mark.parametrize("task", ["throw_ball", "kick_out", "kick_at_goal", "dribble"])
def test_tasks_that_take_the_ball_up_the_pitch(task):
    game = only_task(task, "ball_in_kicking_range")
    game.give_ball("red_3")
    game.eventually(lambda: game.ball.position.x > 0.8, within=3)
    assert (game.holder == "red_3") == (task == "dribble")
    assert bool(game.happened(Call.SHOT)) <= (task == "kick_at_goal")


def test_an_indirect_pass_goes_into_space_that_a_teammate_reaches_first():
    game = only_task("indirect_pass", "ball_in_kicking_range")
    game.give_ball("red_3")
    game.eventually(lambda: game.holder is None, within=2)
    call = game.match.squads[0].world.signals[3]
    assert game.ball.climb == 0 and abs(game.ball.velocity) > 2 and call.passing
    times = {name: time_to(robot, call.pass_to) for name, robot in zip(game.names, robots_of(game), strict=True)}
    assert min(times, key=times.get) == f"red_{call.receiver}" != "red_3"


def robots_of(game):
    world = game.match.squads[0].world
    return [*world.teammates, *world.opponents]


@pytest.mark.parametrize(("y", "safe"), [(0, False), (1.5, True)])
def test_a_defender_in_line_with_our_goal_is_no_target_for_a_pass(y, safe):
    game = only_task("stand_idle")
    game.place("red_1", -3, y)
    game.place("red_2", -1.2, 0.4)  # Too near.
    game.give_ball("red_3")
    game.step()
    player = game.player("red_3")
    facts = perceive(player.tactic.state, player, game.match.squads[0].world)
    assert facts >> Attribute.UNMARKED_DEFENDER_IN_PASSING_DISTANCE & 1 == safe


def test_the_player_nearest_to_our_carrier_is_first_to_the_ball_wherever_it_stands():
    game, rng = only_task("stand_idle"), random.Random(0)
    game.give_ball("red_4")
    game.step()
    player, world = game.player("red_3"), game.match.squads[0].world
    for _ in range(40):
        world.teammates[3].position = Vec(rng.random(), rng.random())
        assert perceive(player.tactic.state, player, world) >> Attribute.FIRST_TO_BALL & 1


def test_turning_and_stopping():
    game = only_task("turn_to_ball")
    game.place_ball(-1, 2)
    game.eventually(lambda: abs(game.robot("red_3").heading - math.pi / 2) < 0.05, within=1)
    game = only_task("stop_moving")
    game.place("red_3", -1, 0, speed=2.0)
    game.place_ball(-1, 2)
    game.run(1)
    assert game.robot("red_3").speed == 0 and game.robot("red_3").position.x < -0.5


@pytest.mark.parametrize("aim", [-0.45, 0.0, 0.45])
def test_the_keepers_tree_saves_a_shot_gathers_it_and_plays_on(aim):
    game = Scenario(TEAM, "idle")
    game.only("red_0", "blue_0", "blue_4")
    game.place_ball(-2, 0, velocity=(-5, 5 * aim / 3.07))
    game.never(lambda: game.score != (0, 0))
    game.eventually(lambda: task_of(game, "red_0") == "catch_ball", within=0.5)
    game.eventually(lambda: game.last_touch == "red_0", within=1.5)
    game.place_ball(-4.3, 0.7)
    game.always(lambda: in_our_area(PITCH, game.robot("red_0").position, 0.0))
    game.eventually(lambda: game.ball.position.x > -2.5, within=4)


@pytest.mark.parametrize("restart", sorted({*Restart} - {Restart.FREE_BALL}))
def test_set_pieces_are_taken_in_time(restart):
    game = Scenario(TEAM, "idle")
    game.award(restart, "red")
    game.eventually(lambda: abs(game.ball.velocity) > 2.0, within=PITCH.rules.restart_time)


@whole_matches
def test_it_outscores_chaser_two_to_one_with_passes():
    totals = Counter()
    for seed in range(12):
        result = Match(TEAM, load_team("chaser"), PITCH, seed).play()
        totals.update(scored=result["score"][0], conceded=result["score"][1], passes=result["stats"]["passes"][0])
    assert totals["scored"] >= 2 * totals["conceded"] and totals["passes"] > totals["scored"]
