"""How decision trees rank tasks, and the trees file."""

import itertools
import math
import pickle
import random
from dataclasses import replace

import pytest
from brains.tactics.trees_players import SHIPPED, TEAM, task_of, team_with

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.files.team_text import team_file_text
from soccer_brains.files.trees_file import conjunctions, fill
from soccer_brains.pitch import Role
from soccer_brains.tactics.trees.enums import Attribute, Task
from soccer_brains.tactics.trees.tree import Trees, select_task
from soccer_brains.team.lineup import Position
from soccer_sim.scenario import Scenario


def decide(role, *true, content=SHIPPED):
    """The chosen branch and the rivals, when just the attributes with those numbers are true."""
    play = Trees()
    fill(play, content)
    return select_task(play, role, sum(1 << number for number in true)), play.rivals()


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
