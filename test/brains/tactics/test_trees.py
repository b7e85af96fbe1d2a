import itertools
import math
import pickle
import random
from collections import Counter
from dataclasses import replace

import pytest

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.files.team_text import team_file_text
from soccer_brains.files.trees_file import TREES_FILE, check, conjunctions, fill
from soccer_brains.geometry import Vec, distance
from soccer_brains.native.compiler import compiling
from soccer_brains.pitch import Role, in_our_area
from soccer_brains.prediction.motion import time_to
from soccer_brains.tactics.trees.attributes import perceive
from soccer_brains.tactics.trees.enums import Attribute, Task
from soccer_brains.tactics.trees.tree import Trees, select_task
from soccer_brains.team.lineup import Position
from soccer_sim.match import Match
from soccer_sim.scenario import Call, Restart, Scenario

PITCH = load_pitch("aiwc")
TEAM = load_team("trees")
SHIPPED = TREES_FILE.load()
whole_matches = pytest.mark.skipif(not compiling(), reason="whole matches need numba")


def decide(role, *true, content=SHIPPED):
    """The chosen branch and the rivals, when just the attributes with those numbers are true."""
    play = Trees()
    fill(play, content)
    return select_task(play, role, sum(1 << number for number in true)), play.rivals()


def team_with(**changes):
    return replace(TEAM, formation=1, data={"trees": check(changes)})


def task_of(scenario, robot):
    return scenario.player(robot).intent.why.partition(":")[0]


# Ranking


@pytest.mark.parametrize(
    ("role", "task", "true", "value"),
    [
        (Role.DEFENDER, "move_to_ball", (1, 26, 50, 53), 14.5),
        (Role.DEFENDER, "mark_opponent", (1, 7, 17), 17.3),
        (Role.FORWARD, "move_to_ball", (1, 9, 53), 8.0),
        (Role.FORWARD, "move_to_teammate", (1, 9, 33, 31), 9.3),
    ],
)
def test_the_papers_worked_values(role, task, true, value):
    assert decide(role, *true)[1] == [(task, pytest.approx(value, abs=0.05))]


def test_the_lowest_value_wins_and_says_why():
    best, rivals = decide(Role.FORWARD, 1, 9, 33, 31, 53)
    assert [name for name, _ in rivals] == ["move_to_ball", "move_to_teammate"]
    assert best.why == "move_to_ball: ball_in_view, ball_near_their_quarter, first_to_ball"


def test_an_or_node_passes_up_its_lowest_sum_before_imp_is_shared():
    assert decide(Role.FORWARD, 1, 9, 12, 53)[1] == [("move_to_ball", 3 + 10 / 2)]  # Not 4 + 10 / 3.


def test_standing_idle_is_what_remains():
    best, rivals = decide(Role.KEEPER, 1)
    assert (best.task, rivals) == (Task.STAND_IDLE, [])


def test_branches_agree_with_the_conditions_as_written():
    rng, play = random.Random(1), Trees()
    fill(play, SHIPPED)
    for role, _ in itertools.product(Role, range(150)):
        truth = {each.name.lower(): rng.random() < 0.6 for each in Attribute}
        select_task(play, role, sum(1 << each for each in Attribute if truth[each.name.lower()]))
        solvable = {
            task
            for task, condition in SHIPPED["trees"][role.name.lower()].items()
            if eval(f"({condition}) and ({SHIPPED['provided'].get(task, True)})", {}, truth)
        }
        assert {name for name, _ in play.rivals()} == solvable


def test_every_attribute_in_a_shipped_tree_has_a_value_and_no_value_is_spare():
    used = {
        (attribute.name.lower(), task)
        for tree in SHIPPED["trees"].values()
        for task, condition in tree.items()
        for conjunction in conjunctions(condition)
        for attribute, _ in conjunction
    }
    assert used == {(attribute, task) for attribute, row in SHIPPED["values"].items() for task in row}


def test_the_scene_of_section_3(tmp_path):
    """Team A is red and team B blue. Places are in pixels. The paper has B's defenders mark A's forwards
    while those stand idle, so B must count an opponent as close from further away."""
    (tmp_path / "eleven.yaml").write_text("players: 11")
    pitch = load_pitch(str(tmp_path / "eleven.yaml"))
    far = {"view_angle": 90, "sight": 100, "beside": 25, "kicking_range": 12, "near_ball": 25, "near_goal": 80}
    far |= {"near_line": 90, "risk": 80, "reaching": 60, "marked": 40, "support": 60}
    formation = (Position(Role.DEFENDER, 0.0),) * 5 + (Position(Role.FORWARD, 0.0),) * 5
    teams = (replace(team_with(distances=far | {"close": close}), formation=formation) for close in (40, 55))
    scene = {
        "red_0": (-290, 0, "stand_idle"),
        "red_1": (-160, 90, "mark_opponent"),
        "red_2": (-62, -66, "mark_opponent"),
        "red_3": (-112, 0, "move_to_ball"),
        "red_4": (-160, -130, "mark_opponent"),
        "red_5": (-230, 50, "mark_opponent"),
        **{f"red_{6 + index}": (100, 70 * index - 140, "stand_idle") for index in range(5)},
        "blue_0": (290, 0, "stand_idle"),
        **{f"blue_{1 + index}": (148, 70 * index - 140, "mark_opponent") for index in range(4)},
        "blue_5": (148, 140, "turn_to_ball"),
        "blue_6": (-50, -35, "move_to_ball"),
        "blue_7": (-130, 90, "mark_opponent"),
        "blue_8": (-130, -130, "mark_opponent"),
        "blue_9": (-200, 50, "mark_opponent"),
        "blue_10": (-76, 0, "dribble"),
    }
    game = Scenario(*teams, pitch=pitch)
    for robot, (x, y, task) in scene.items():
        heading = math.atan2(-y, -85 - x) + math.pi * (task == "turn_to_ball")
        game.place(robot, x * pitch.pixel, y * pitch.pixel, heading)
    game.give_ball("blue_10")
    game.step()
    assert {robot: task_of(game, robot) for robot in scene} == {robot: task for robot, (*_, task) in scene.items()}
    d3, of1 = (dict(game.player(robot).tactic.state.rivals()) for robot in ("red_3", "blue_6"))
    assert list(d3) == ["move_to_ball", "mark_opponent"]
    assert [d3["mark_opponent"], of1["move_to_ball"], of1["move_to_teammate"]] == pytest.approx(
        [17.3, 8, 9.3], abs=0.05
    )


# Attributes and tasks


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


# Files


def load(tmp_path, text):
    (tmp_path / "mine.yaml").write_text(text)
    (tmp_path / "team.yaml").write_text("brain: trees\ntrees: mine.yaml")
    return load_team(str(tmp_path / "team.yaml"))


def test_a_file_needs_only_what_differs_and_may_use_the_papers_numbers(tmp_path):
    text = "trees: {forward: {kick_out: NOT (A1 and not a12)}}\nvalues: {ball_free: {kick_out: 2}}"
    content = load(tmp_path, text).data["trees"]
    assert decide(Role.FORWARD, 1, 12, content=content)[1] == [("kick_out", 2 + 10)]
    assert decide(Role.FORWARD, content=content)[1] == [("turn_to_ball", 1 + 10), ("kick_out", 10 + 10)]
    assert content["trees"]["keeper"] == SHIPPED["trees"]["keeper"]


def test_a_team_carries_its_trees_wherever_it_goes(tmp_path):
    team = load(tmp_path, "distances: {close: 33}\ntrees: {keeper: {dribble: never}}")
    (tmp_path / "mine.yaml").unlink()
    (tmp_path / "again.yaml").write_text(team_file_text(team))
    assert load_team(str(tmp_path / "again.yaml")).data == pickle.loads(pickle.dumps(team)).data != TEAM.data


def test_the_trees_keeper_and_brain_each_play_with_others(tmp_path):
    for text, keeper_ranks in (("brain: swarm\nkeeper: trees", True), ("brain: trees\nkeeper: line", False)):
        (tmp_path / "team.yaml").write_text(text)
        game = Scenario(load_team(str(tmp_path / "team.yaml")))
        game.place_ball(0, 1)
        game.step()
        ranks = [task_of(game, robot).upper() in Task.__members__ for robot in ("red_0", "red_1")]
        assert ranks == [keeper_ranks, not keeper_ranks]


WIDE = " and ".join(f"(a{2 * index + 1} or a{2 * index + 2})" for index in range(26))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("trees: {forward: {dribble: a1 and bal_free}}", "trees.forward.dribble: column 8: .*mean 'ball_free'"),
        ("trees: {forward: {drible: a1}}", "trees.forward.drible: .*mean 'dribble'"),
        ("forward: {dribble: a1}", "forward: a role belongs under a 'trees' key"),
        ("trees: {forward: {dribble: a1   and   bal_free}}", "column 12: "),
        ("trees: {forwarder: {}}", "trees.forwarder: .*mean 'forward'"),
        ("values: {ball_fre: {dribble: 1}}", "values.ball_fre: .*mean 'ball_free'"),
        ("values: {ball_free: {dribble: .nan}}", "values.ball_free.dribble: expected a number"),
        ("distances: {close: -1}", "distances.close: must be from 0"),
        ("provided: {dribble: a1 a2}", "provided.dribble: column 4: cannot read"),
        ("provided: {dribble: a1 and}", "cannot read 'a1 and'"),
        ("provided: {dribble: a1 (a2)}", "column 1: cannot read"),
        ("provided: {dribble: a1 and (a2}", "1 opening and 0 closing"),
        ("provided: {dribble: a1 & a2}", "column 4: .*'&'; join attributes"),
        ("provided: {dribble: }", "expected a condition"),
        ("provided: {dribble: \"__import__('os')\"}", "unknown name '__import__'"),
        ("provided: {stand_idle: a1}", "what remains"),
        (f"provided: {{dribble: {WIDE}}}", "more than 256 branches"),
        (f"provided: {{move_to_ball: {' or '.join(f'a{n}' for n in range(1, 53))}}}", "trees.keeper: .*256 branches"),
        (f"provided: {{dribble: {'(' * 400}a1{')' * 400}}}", "provided.dribble"),
        (f"provided: {{dribble: {'not ' * 400}a1}}", "longer than 1000"),
        ("format: 2", "reads format 1"),
    ],
    ids=lambda text: text[:40],
)
def test_a_mistake_is_reported_with_its_place(tmp_path, text, message):
    with pytest.raises(BadInput, match=f"mine.yaml: .*{message}"):
        load(tmp_path, text)
