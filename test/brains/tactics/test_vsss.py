"""Robots that only push, on the Very Small Size pitches."""

import math
from functools import cache

import numpy as np
import pytest

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team, with_keeper
from soccer_brains.geometry import Vec
from soccer_brains.intent import Action
from soccer_brains.native.compiler import compiling
from soccer_brains.observation import Phase
from soccer_brains.pitch import Restart
from soccer_brains.team.lineup import KEEPERS
from soccer_sim.match import Match
from soccer_sim.physics.scene import Call, place_ball, place_robot
from soccer_sim.rules.referee import award, play_on
from soccer_sim.scenario import Scenario
from soccer_sim.simulator import observe

needs_numba = pytest.mark.skipif(not compiling(), reason="whole matches are too slow without numba")
PITCHES = ["vsss3", "vsss5"]


def staged(ball, robots, red="chaser", velocity=(0, 0), keeper=None):
    """Open play on vsss3 against idle. Only the robots given, by index, can move; the others stand aside."""
    team = load_team(red)
    match = Match(with_keeper(team, keeper or team.keeper), load_team("idle"), load_pitch("vsss3"))
    scene = match.simulator.scene
    play_on(scene)
    place_ball(scene, Vec(*ball), 0.0)
    scene.ball.velocity = Vec(*velocity)
    for body in scene.bodies:
        x, y, degrees = robots.get(body.index, (0.1 * body.index - 0.3, -0.6, 0))
        place_robot(scene, body, Vec(x, y), math.radians(degrees))
        body.active = body.index in robots
    observe(match.simulator)
    return match


def until_whistle(match, seconds):
    """The calls made until play stops, or the time is up."""
    scene, calls = match.simulator.scene, []
    while scene.game.clock < seconds and scene.game.phase == Phase.PLAY:
        match.advance()
        calls += [event.call for event in scene.events]
    return calls


@pytest.mark.parametrize(("name", "sizes"), [("vsss3", (1.5, 1.3, 0.4, 3)), ("vsss5", (2.2, 1.8, 0.4, 5))])
def test_the_pitches_are_the_leagues(name, sizes):
    pitch = load_pitch(name)
    assert (pitch.length, pitch.width, pitch.goal.width, pitch.players) == sizes
    assert not any(build.kicks or build.dribbles or build.dives or build.jumps for build in pitch.builds)


@pytest.mark.parametrize("degrees", [0, 180])
def test_either_face_pushes_without_turning_round(degrees):
    match = staged((0.3, 0), {2: (0, 0, degrees)})
    assert Call.GOAL in until_whistle(match, 1.5)
    assert match.simulator.scene.bodies[2].facing.x * math.cos(math.radians(degrees)) > 0.8


@needs_numba
@pytest.mark.parametrize("ball", [(0, 0.1), (-0.4, 0), (0.2, 0.628), (-0.69, 0.59), (0.69, 0.59)])
def test_it_scores_from_the_wrong_side_off_a_wall_and_out_of_a_corner(ball):
    """A millimetre changes the course of a chase round the walls, so one try would test its luck."""
    matches = [staged(ball, {2: (0.4, 0.1 + 0.001 * shift, 180)}) for shift in range(10)]
    for match in matches:
        until_whistle(match, 15)
    scored, conceded = np.sum([match.result()["score"] for match in matches], axis=0)
    assert scored >= 8 and conceded == 0


@pytest.mark.parametrize("keeper", sorted(KEEPERS.keys() - {"idle"}))
@pytest.mark.parametrize("side", [-1, 1])
def test_every_keeper_blocks_a_shot_that_an_idle_one_lets_in(keeper, side):
    for name, conceded in ((keeper, 0), ("idle", 1)):
        match = staged((-0.1, 0), {0: (-0.69, 0, 90)}, velocity=(-1.3, 0.28 * side), keeper=name)
        until_whistle(match, 1.2)
        assert match.result()["score"] == [0, conceded]


def test_the_trees_keeper_blocks_rather_than_try_to_catch():
    match = staged((-0.1, 0), {0: (-0.69, 0, 90)}, velocity=(-0.5, 0), keeper="trees")
    until_whistle(match, 0.2)
    assert match.squads[0].players[0].intent.why == "blocking"


def test_the_aiwc_rules_let_a_second_defender_pass_through_a_small_area_but_not_stay(tmp_path):
    (tmp_path / "pitch.yaml").write_text("base: vsss3\nrules: {name: aiwc}")
    play = Scenario(pitch=tmp_path / "pitch.yaml")
    play.place("red_1", -0.68, -0.25)
    play.place_ball(-0.65, 0.3)
    play.run(0.4)
    assert not play.happened(Call.AREA_FOUL)
    play.run(0.2)
    assert play.happened(Call.AREA_FOUL)


def test_a_ball_that_no_attacker_has_pushed_is_an_own_goal_off_a_defender():
    match = staged((-0.55, 0.056), {0: (-0.69, 0, 90)}, red="idle", velocity=(-1.0, 0))
    assert Call.OWN_GOAL in until_whistle(match, 1.5)


def behind_the_ball(team, across, pitch="vsss3"):
    """Both outfield robots, with red_2 the nearer."""
    play = Scenario(team, "idle", pitch=pitch, fouls=False)
    play.only("red_1", "red_2")
    play.place("red_1", -0.35, across, 0)
    play.place("red_2", -0.15, across, 0)
    play.place_ball(0.25, across)
    return play


@pytest.mark.parametrize("team", ["swarm", "adaptive"])
@pytest.mark.parametrize(
    ("pitch", "second"), [("vsss5", Action.INTERCEPT), ("vsss3", Action.RUN), ("firasim3", Action.RUN)]
)
def test_a_second_robot_goes_in_only_if_others_are_left_to_cover(team, pitch, second):
    play = behind_the_ball(team, 0, pitch)
    play.place("red_1", -0.22, 0.1, 0)
    play.run(0.3)
    assert [play.player(name).intent.action for name in ("red_2", "red_1")] == [Action.INTERCEPT, second]


@pytest.mark.parametrize("team", ["swarm", "adaptive"])
def test_nobody_leaves_the_ball_to_a_teammate_whose_brain_is_silent(team):
    play = behind_the_ball(team, 0.5)
    play.command("red_2")
    play.eventually(lambda: abs(play.ball.velocity) > 0.1, 3)


@pytest.mark.parametrize(("team", "passes"), [("swarm", True), ("adaptive", True), ("chaser", False)])
def test_a_ball_on_the_wing_is_offered_to_a_teammate_in_the_middle_by_camera(team, passes):
    play = Scenario(team, "idle", pitch="vsss3", senses="camera", fouls=False)
    play.only("red_1", "red_2")
    play.place("red_1", 0.05, 0.1, 0)
    play.place("red_2", 0.3, 0.55, 0)
    play.place_ball(0.55, 0.5)
    assert play.run(0.6, until=lambda: play.player("red_2").intent.action == Action.PASS) == passes


@cache
def against_chaser(team, pitch, seed):
    return Match(load_team(team), load_team("chaser"), load_pitch(pitch), seed).play()


@needs_numba
@pytest.mark.parametrize("team", ["swarm", "adaptive"])
def test_teamwork_outscores_chasing(team):
    scored, conceded = np.sum([against_chaser(team, "vsss3", seed)["score"] for seed in range(12)], axis=0)
    assert scored > 1.6 * conceded


@needs_numba
@pytest.mark.parametrize("pitch", PITCHES)
@pytest.mark.parametrize("senses", ["perfect", "camera", "onboard"])
def test_swarm_beats_idle_with_any_senses(pitch, senses):
    result = Match(load_team("swarm"), load_team("idle"), load_pitch(pitch), 1, 120, senses).play()
    assert result["score"][0] >= 4 and result["score"][1] <= 1


@needs_numba
@pytest.mark.parametrize("pitch", PITCHES)
def test_matches_flow_with_few_own_goals(pitch):
    results = [against_chaser("swarm", pitch, seed) for seed in range(8)]
    goals = np.sum([result["score"] for result in results])
    assert goals >= 16
    assert np.sum([result["stats"]["own_goals"] for result in results]) < goals / 4
    assert np.mean([result["stats"]["deadlocks"] for result in results]) < 2


@pytest.mark.parametrize("pitch", [*PITCHES, "firasim3", "firasim5"])
@pytest.mark.parametrize("restart", [Restart.KICK_OFF, Restart.GOAL_KICK, Restart.PENALTY, Restart.FREE_BALL])
@pytest.mark.parametrize("flank", [-0.3, 0.3])
def test_the_spots_that_two_shipped_teams_choose_are_never_refused(pitch, restart, flank):
    for side in (0, 1):
        match = Match(load_team("swarm"), load_team("adaptive"), load_pitch(pitch))
        scene = match.simulator.scene
        place_ball(scene, Vec(0.0, flank), 0.0)
        award(match.simulator.referee, scene, restart, side)
        match.advance()
        assert scene.events and Call.PLACEMENT_REFUSED not in [event.call for event in scene.events]
