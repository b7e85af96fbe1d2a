"""The thesis's arena, its experiments and the fit of its constants."""

import json
from dataclasses import replace

import numpy as np
import pytest
from command import soccer

from soccer_brains.errors import BadInput
from soccer_brains.files.team_file import load_team, with_parameters
from soccer_brains.geometry import ORIGIN, Vec
from soccer_brains.intent import Action
from soccer_brains.native.compiler import compiling
from soccer_brains.observation import NOBODY
from soccer_brains.tactics.foundation import Foundation
from soccer_brains.tactics.goal_setting import GoalSetting, set_goal
from soccer_brains.tactics.wheeled.parameters import Parameters
from soccer_sim.arena import FULL_GAME, IDEAS, Game, Model, load_model
from soccer_sim.arena.model import arena_tactics
from soccer_sim.arena.replay import record_replay
from soccer_sim.arena.rules import kick, play_until, run, stunned
from soccer_sim.papers.experiments import thesis
from tools import fit_arena

EAST, NORTH = Vec(1.0, 0.0), Vec(0.0, 1.0)
SWARM, COACH = load_team("swarm"), load_team("coach")
RED, BLUE = 0, 5  # The first body of each team.

needs_numba = pytest.mark.skipif(not compiling(), reason="long games need numba")


def scene(holder, places):
    """An arena with round constants, in which all but the bodies in `places` stand in a corner."""
    model = load_model()
    model.player_speed, model.ball_speed, model.ball_travel, model.goal_width, model.late_radius = 1, 2, 50, 100, 20
    model.kick_stun, model.tackle_stun, model.late_stun, model.out_stun = 11, 12, 13, 14
    arena = Game(SWARM, COACH, model).arena
    for body in arena.bodies:
        body.position = Vec(*places.get(body.index, (-290, -160)))
    arena.holder, arena.last_side, arena.ball = holder, holder // 5, arena.bodies[holder].position
    return arena


def test_a_kicked_ball_keeps_its_speed_and_then_stops():
    arena = scene(RED, {RED: (0, 0)})
    kick(arena, arena.bodies[RED], EAST)
    play_until(arena, 10)
    assert (arena.ball, arena.holder) == ((20, 0), NOBODY)
    assert stunned(arena, arena.bodies[RED])
    play_until(arena, 11)
    assert not stunned(arena, arena.bodies[RED])
    play_until(arena, 80)
    assert (arena.ball, arena.ball_velocity) == ((100, 0), ORIGIN)
    assert [tally.possession for tally in arena.tallies] == [80, 0]


def test_a_tackle_comes_when_circles_meet_and_stuns_the_loser():
    arena = scene(RED, {RED: (0, 0), BLUE: (30.5, 0), RED + 1: (10, 0)})
    run(arena, arena.bodies[RED], EAST)
    play_until(arena, 18)
    assert (arena.holder, arena.ball) == (RED, (18, 0))
    play_until(arena, 30)
    assert (arena.holder, arena.bodies[RED].position, arena.bodies[RED].stunned_until) == (BLUE, (19, 0), 19 + 12)
    play_until(arena, 31)
    assert arena.holder == RED


def test_a_narrow_interception_stuns_only_the_opponents_nearby():
    arena = scene(RED, {RED: (0, 0), RED + 1: (61, 0), RED + 2: (61, 10), BLUE: (70, 0), BLUE + 1: (90, 0)})
    kick(arena, arena.bodies[RED], EAST)
    play_until(arena, 30)
    assert arena.holder == RED + 1
    assert {body.index: body.stunned_until for body in arena.bodies if stunned(arena, body)} == {BLUE: 28 + 13}


@pytest.mark.parametrize(
    ("start", "direction", "end"), [((0, 159), NORTH, (0, 168)), ((290, 51), EAST, (299, 51))], ids=["side", "wide"]
)
def test_putting_the_ball_out_stuns_the_whole_team(start, direction, end):
    arena = scene(BLUE, {BLUE: start})
    kick(arena, arena.bodies[BLUE], direction)
    play_until(arena, 10)
    assert arena.ball == end
    assert [body.stunned_until for body in arena.bodies] == [0] * 5 + [5 + 14] * 5
    assert [tally.goals for tally in arena.tallies] == [0, 0]


@pytest.mark.parametrize("kicker", [RED, BLUE], ids=["goal", "own goal"])
def test_after_a_goal_the_scorers_go_back_and_the_others_have_the_ball(kicker):
    arena = scene(kicker, {kicker: (290, 49)})
    kick(arena, arena.bodies[kicker], EAST)
    play_until(arena, 5)
    assert [tally.goals for tally in arena.tallies] == [1, 0]
    assert all(body.position.x < 0 for body in arena.bodies if body.side == 0)
    assert arena.holder >= BLUE


def test_a_shot_along_the_goal_line_is_in_before_a_teammate_can_send_it_back():
    arena = scene(RED, {RED: (299, 60), RED + 1: (299, 30)})
    kick(arena, arena.bodies[RED], -NORTH)
    play_until(arena, 20)
    assert arena.tallies[0].goals == 1


def test_players_cannot_leave_the_pitch():
    arena = scene(RED, {RED: (295, 0)})
    run(arena, arena.bodies[RED], EAST)
    play_until(arena, 20)
    assert (arena.ball, arena.holder, arena.tallies[0].goals) == ((299, 0), RED, 0)


def test_teams_take_shift_turns_five_apart():
    game, changes = Game(SWARM, COACH, load_model()), set()
    for turn in range(60):
        before = [body.velocity for body in game.arena.bodies]
        game.advance()
        changes |= {(turn % 10, body.side) for body in game.arena.bodies if body.velocity != before[body.index]}
    assert changes == {(0, 0), (5, 1)}


def test_each_player_sees_the_paint_of_those_before_it():
    game = Game(SWARM, COACH, load_model())
    for body in game.arena.bodies:  # From one spot, and deciding at once, they would all paint the same target.
        body.position = Vec(-200.0, 30.0 * (body.index - 7)) if body.side else Vec(-100.0, 0.0)
    game.advance()
    assert len({player.signal.mark for player in game.squads[0].players}) == 5


@needs_numba
def test_strides_give_the_same_play_as_single_turns():
    for seed in range(30):
        stepped, whole = (Game(SWARM, COACH, load_model(), seed, 5000) for _ in range(2))
        while not whole.over:
            whole.advance(5)
            for _ in range(5):
                stepped.advance()
            ours, theirs = stepped.arena, whole.arena
            assert (ours.holder, ours.tallies[0].goals) == (theirs.holder, theirs.tallies[0].goals)
            assert abs(ours.ball - theirs.ball) < 1e-6
            ours.bodies, ours.ball = theirs.bodies, theirs.ball  # Or rounding would grow.


@needs_numba
def test_compiled_and_interpreted_games_are_the_same():
    results = [soccer("arena", "--turns", 3000, "--json", env={"NUMBA_DISABLE_JIT": off}).stdout for off in "01"]
    assert json.loads(results[0]) == json.loads(results[1])


def test_the_arena_runs_the_robots_tactic_with_none_of_their_tuning():
    tuned = with_parameters(SWARM, {"pressure": 1, "spacing": 5, "runs": False}, "test")
    tactic = Game(tuned, COACH, load_model()).squads[0].players[0].tactic
    assert tactic.function is set_goal
    assert (tactic.state.pressure, tactic.state.spacing, tactic.state.runs) == (load_model().pressure, 0, False)
    assert not tactic.state.by_time
    unused = {"shot_height", *Parameters.settings.keys() - Foundation.settings.keys()}  # For lofts and for wheels.
    assert set(GoalSetting.settings) == {*arena_tactics(load_model()), *IDEAS, *unused}


def test_a_replay_shows_every_turn_with_its_thoughts():
    game = Game(SWARM, COACH, load_model(), turns=40)
    game.arena.bodies[RED].position = game.arena.ball = Vec(290.0, 0.0)
    game.arena.holder = game.arena.last_side = RED
    reel = record_replay(game)
    events = [(each["call"], each["side"], each["shirt"]) for clip in reel.export()["clips"] for each in clip["events"]]
    assert reel.frames == 41
    assert events[1:3] == [("SHOT", 0, 0), ("GOAL", 0, 0)]
    assert all(player.intent.action != Action.NONE for squad in game.squads for player in squad.players)


@needs_numba
def test_the_swarm_wins_all_four_tests_by_about_figure_14s_ratios(tmp_path):
    done = soccer("experiment", "swarm", "--games", 4, "--seed", 7, "--jobs", 1, "--out", tmp_path / "run", "--json")
    summary = json.loads(done.stdout)
    assert summary["fitted"] == ["goals"] and "possession" in summary["held_out"]
    for test, ratio in zip(summary["tests"], (2.25, 1.49, 1.14, 1.66), strict=True):
        coach, swarm = test["coach"], test["swarm"]
        assert swarm["wins"] == 4
        assert swarm["goals"] / coach["goals"] == pytest.approx(ratio, rel=0.2)
        assert coach["possession"] + swarm["possession"] == pytest.approx(100_000, abs=20)
        assert test["coach_possession"] == pytest.approx(test["paper"]["coach_possession"], abs=0.07)
    assert "(63795)" in (tmp_path / "run/report.html").read_text()


def test_figures_are_in_the_papers_units():
    games = [
        {"goals": goals, "ball_in_third": [100, 300], "possession": [600, 400], "shots": [7, 9]}
        for goals in ([1, 2], [3, 6], [4, 4], [8, 4])
    ]
    assert thesis.figures(games, 1) == (2, 4, pytest.approx(2**0.5), 30, 40, 9)


@needs_numba
def test_the_ideas_are_tried_in_the_arena_and_on_the_robots(tmp_path):
    done = soccer("experiment", "swarm-ideas", "--games", 2, "--jobs", 1, "--out", tmp_path / "run", "--json")
    summary = json.loads(done.stdout)
    for place in ("arena", "robots"):
        assert [row["ideas"] for row in summary[place]] == 2 * [
            "none",
            "paint defence",
            "runs",
            "paint passing",
            "all three",
        ]
        assert all(sum(row["wins"]) + row["draws"] == 2 for row in summary[place])
    assert len({tuple(row["goals"]) for row in summary["arena"]}) > 5
    assert summary["arena"][4]["lead"] > 0


def test_the_fit_reads_only_the_goals_of_each_test(monkeypatch):
    def as_in_the_thesis(teams, model, turns, fixture):
        _, coach, swarm = thesis.FIGURE_14[fixture.test]
        return {"goals": [coach.goals, swarm.goals * (2 if fixture.test == 2 else 1)]}

    monkeypatch.setattr(thesis, "play", as_in_the_thesis)
    misfits = fit_arena.misfits(thesis.shipped_teams(), FULL_GAME, fit_arena.Probe([0.0] * len(Model.settings), 1))
    assert [abs(each) > 1 for each in misfits] == [False, False, True, True, False, False, False, False]


def test_the_fit_finds_the_constants_behind_noisy_figures(tmp_path):
    rng, centre = np.random.default_rng(0), np.log(list(fit_arena.START.values()))
    truth = centre - rng.uniform(0.1, 0.2, len(centre))
    for _ in range(6):
        points = centre + 0.1 * rng.choice([-1, 1], (60, len(centre)))
        cloud = fit_arena.Cloud(points, 20 * (points - truth) + rng.normal(size=points.shape))
        centre = fit_arena.step(centre, 0.1, [cloud])
    (tmp_path / "fitted.yaml").write_text(fit_arena.file_text(fit_arena.model_at(centre)))
    fitted = load_model(tmp_path / "fitted.yaml")
    assert [getattr(fitted, name) for name in Model.settings] == pytest.approx(np.exp(truth), rel=0.08)


def test_a_file_of_constants_is_checked(tmp_path):
    (file := tmp_path / "mine.yaml").write_text("goal_width: 90\n")
    assert (load_model(file).goal_width, load_model(file).box_depth) == (90, load_model().box_depth)
    file.write_text("goal_widht: 90\n")
    with pytest.raises(BadInput, match=r"mine\.yaml: goal_widht: unknown key; did you mean 'goal_width'"):
        load_model(file)


def test_other_brains_are_refused():
    with pytest.raises(BadInput, match="the arena plays 'swarm' and 'coach', not 'chaser'"):
        Game(SWARM, replace(COACH, brain="chaser"), load_model())


def test_the_command_writes_a_page_and_never_overwrites_one(tmp_path):
    arguments = ("arena", "coach", "swarm", "--turns", 200, "--formations", 2, 1, "--html", tmp_path / "game.html")
    assert soccer(*arguments).stdout.startswith("coach ")
    assert "<canvas" in (tmp_path / "game.html").read_text()
    again = soccer(*arguments)
    assert (again.returncode, "already exists" in again.stderr) == (2, True)
