"""The VSSS league's rules."""

import itertools
import math

import pytest

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import Vec, distance
from soccer_brains.observation import Side
from soccer_brains.pitch import Pitch, RuleSet, Spot
from soccer_brains.player import Stateless
from soccer_brains.restarts import Placement, SetPiece, choose_spots, default_spot, has_restart
from soccer_brains.team import lineup
from soccer_sim.physics.scene import place_ball, place_robot
from soccer_sim.rules import outside
from soccer_sim.rules.referee import award, give_spots, officiate, play_on, resume, score
from soccer_sim.scenario import Call, Phase, Restart, Scenario
from soccer_sim.simulator import follow, new_simulator, result

THREE, FIVE = "vsss3", "vsss5"
RED, BLUE = Side
IN_AREA, IN_GOAL, OUTSIDE = (0.68, 0.1), (0.775, 0.1), (0.55, 0.1)  # At blue's end of the small pitch.
DEFENDERS, ATTACKERS = {3: (0.7, -0.1), 4: (0.7, -0.3)}, {1: (0.63, -0.2), 2: (0.63, 0.3)}


def call_after(*stages, pitch=THREE):
    """The referee's first call, as (restart, side, score, time), or None. A stage is (seconds, ball, robots by index).
    The robots that a stage leaves out stand at the halfway line, and a third number of the ball's is its speed."""
    simulator = new_simulator(load_pitch(pitch), 0, 600)
    scene, referee, time = simulator.scene, simulator.referee, 0.0
    play_on(scene)
    for seconds, (x, y, *speed), robots in stages:
        place_ball(scene, Vec(x, y), 0.0)
        scene.ball.velocity = Vec(0.0, sum(speed))
        for body in scene.bodies:
            place_robot(scene, body, Vec(*robots.get(body.index, (0.0, 0.1 * body.index - 0.5))), 0.0)
        for _ in range(max(round(seconds / scene.pitch.frame), 1)):
            officiate(referee, scene)
            time += scene.pitch.frame
            if scene.game.phase == Phase.STOPPED:
                return referee.restart, referee.restart_side, result(simulator)["score"], pytest.approx(time, abs=0.07)
    return None


def test_a_goal_needs_the_whole_ball():
    assert call_after((1, (0.77, 0), {})) is None
    assert call_after((1, (0.77, 0), {}), (0, (0.773, 0), {})) == (Restart.KICK_OFF, BLUE, [1, 0], 1)


@pytest.mark.parametrize(
    ("robots", "then", "call"),
    [
        (DEFENDERS, OUTSIDE, (Restart.PENALTY, RED, [0, 0])),
        (DEFENDERS, IN_GOAL, (Restart.KICK_OFF, BLUE, [1, 0])),
        (ATTACKERS, OUTSIDE, (Restart.GOAL_KICK, BLUE, [0, 0])),
        (ATTACKERS, IN_GOAL, (Restart.GOAL_KICK, BLUE, [0, 0])),
        (ATTACKERS | DEFENDERS, OUTSIDE, (Restart.PENALTY, RED, [0, 0])),
        (ATTACKERS | DEFENDERS, IN_GOAL, (Restart.PENALTY, RED, [0, 0])),
    ],
)
def test_a_foul_of_one_frame_is_called_when_the_attack_ends(robots, then, call):
    assert call_after((0, IN_AREA, robots), (4, IN_AREA, {}), (1, then, {})) == (*call, 4)


def test_of_two_fouls_at_a_goal_the_one_that_has_lasted_longer_is_called():
    both = ATTACKERS | DEFENDERS
    for first, restart in ((ATTACKERS, Restart.GOAL_KICK), (DEFENDERS, Restart.PENALTY)):
        assert call_after((1, IN_AREA, first), (1, IN_AREA, both), (0, IN_GOAL, both))[0] == restart


def test_a_foul_that_lasts_three_seconds_is_called_at_once():
    assert call_after((4, IN_AREA, DEFENDERS)) == (Restart.PENALTY, RED, [0, 0], 3)
    assert call_after((4, IN_AREA, ATTACKERS)) == (Restart.GOAL_KICK, BLUE, [0, 0], 3)
    assert call_after((2, IN_AREA, ATTACKERS), (0, IN_AREA, {}), (2, IN_AREA, ATTACKERS)) is None


def test_a_full_area_without_the_ball_is_no_foul():
    assert call_after((4, OUTSIDE, ATTACKERS | DEFENDERS), (1, (*IN_AREA, 1), {}), (1, (*OUTSIDE, 1), {})) is None


def test_a_stuck_ball_is_a_free_ball_but_in_an_area_a_penalty_unless_both_sides_are_at_it():
    assert call_after((9, (*OUTSIDE, 0.11), {})) is None
    assert call_after((9, (*OUTSIDE, 0.09), {})) == (Restart.FREE_BALL, RED, [0, 0], 5)
    assert call_after((3, OUTSIDE, {}), (9, IN_AREA, {3: (0.7, 0)})) == (Restart.PENALTY, RED, [0, 0], 8)
    assert call_after((9, IN_AREA, {3: (0.7, 0), 2: (0.57, 0.1)}))[0] == Restart.FREE_BALL
    assert call_after((9, IN_AREA, {3: (0.7, 0), 2: (0.56, 0.1)}))[0] == Restart.PENALTY


@pytest.mark.parametrize(
    ("ball", "x", "robots", "restart"),
    [
        (0.8, 0.85, range(5, 9), None),
        (0.8, 0.85, range(5, 10), Restart.PENALTY),
        (0.8, 0.85, range(3), None),
        (0.8, 0.85, range(4), Restart.GOAL_KICK),
        (0.8, 1.0, range(5, 7), None),
        (1.0, 1.0, range(5, 7), Restart.PENALTY),
        (1.0, 1.0, range(2), Restart.GOAL_KICK),
    ],
)
def test_five_a_side_has_two_areas(ball, x, robots, restart):
    inside = {index: (x, 0.1 * (index % 5) - 0.2) for index in robots}
    assert call_after((1, (ball, 0.2), inside), (1, (0.8, 0.2), {}), pitch=FIVE) is None
    call = call_after((1, (ball, 0.2), inside), (1, (0.7, 0.2), {}), pitch=FIVE)
    assert (call and call[0]) == restart


def test_the_teams_keep_their_ends():
    play = Scenario("chaser", "idle", pitch=THREE, duration=6)
    play.run(3.2)
    assert play.scene.game.half == 2 and play.robot("red_0").position.x < -0.6
    play.only("red_2")
    play.place("red_2", 0.3, 0)
    play.place_ball(0.45, 0)
    play.eventually(lambda: play.scene.game.red_goals == 1, 2)


def set_out(restart, side, flank=1.0, red=None):
    simulator = new_simulator(load_pitch(THREE), 0, 600)
    scene, referee = simulator.scene, simulator.referee
    scene.events.count, scene.ball.position = 0, Vec(0.0, flank)
    award(referee, scene, restart, side)
    give_spots(referee, RED, [Spot(Vec(x, y), 1.0) for x, y in red or ()])
    resume(referee, scene)
    return simulator


def places(scene):
    return [pytest.approx(tuple(body.position)) for body in scene.bodies]


@pytest.mark.parametrize(
    ("restart", "side", "flank", "ball", "robots"),
    [  # As VSSReferee sends them: blue first, and in the league's frame, which is ours turned by 180°.
        (Restart.PENALTY, BLUE, 1, (0.375, 0), [-0.65, 0, -0.1, 0.4, 0.3, 0, 0.7125, 0, -0.1, -0.4, -0.1, 0.25]),
        (Restart.PENALTY, RED, 1, (-0.375, 0), [-0.7125, 0, 0.1, -0.4, 0.1, 0.25, 0.65, 0, 0.1, 0.4, -0.3, 0]),
        (
            Restart.FREE_BALL,
            RED,
            -1,
            (-0.375, -0.4),
            [-0.675, 0, -0.3, 0.1, -0.575, -0.4, 0.675, 0, -0.1, 0.2, -0.175, -0.4],
        ),
        (
            Restart.GOAL_KICK,
            BLUE,
            -1,
            (-0.6, -0.3535),
            [-0.675, -0.27, -0.3, -0.47, -0.45, 0.32, 0.675, 0, -0.15, -0.32, -0.225, 0.1],
        ),
    ],
)
def test_the_default_spots_are_the_referees_and_everybody_may_move(restart, side, flank, ball, robots):
    scene = set_out(restart, side, -flank).scene
    spots = [(-x, -y) for x, y in zip(robots[::2], robots[1::2], strict=True)]
    assert places(scene) == spots[3:] + spots[:3]
    assert distance(-scene.ball.position, Vec(*ball)) < 0.01
    assert all(body.active for body in scene.bodies)


def test_a_teams_own_spots_count_once_and_decide_the_taker_and_the_flank_of_a_goal_kick():
    wished = [(-0.35, 0.0), (-0.68, -0.3), (-0.5, 0.1)]
    simulator = set_out(Restart.GOAL_KICK, RED, red=wished)
    scene = simulator.scene
    assert places(scene)[:3] == wished and scene.bodies[0].heading == 1.0
    assert scene.ball.position.y < -0.34 and scene.game.taker == 1
    resume(simulator.referee, scene)
    assert places(scene)[:3] == [(-0.675, 0.27), (-0.3, 0.47), (-0.45, -0.32)]


@pytest.mark.parametrize("spot", [(-0.1, -0.3), (-0.6, 0.05), (math.nan, 0)])
def test_spots_that_collide_give_way_to_the_defaults(spot):
    scene = set_out(Restart.PENALTY, RED, red=[(-0.65, 0), spot, (0.22, 0)]).scene
    assert places(scene)[:3] == [(-0.65, 0), (-0.1, -0.4), (0.3, 0)]
    assert [event.call for event in scene.events] == [Call.PLACEMENT_REFUSED, Call.PENALTY]


@pytest.mark.parametrize("name", [THREE, FIVE])
@pytest.mark.parametrize("team", sorted(lineup.BRAINS))
def test_no_shipped_team_collides_with_the_referees_defaults(name, team):
    pitch = load_pitch(name)
    placer, restarts = lineup.new_placer(load_team(team), pitch), [each for each in Restart if has_restart(pitch, each)]
    assert len(restarts) == 4
    for restart, taking, flank, side, chance in itertools.product(restarts, Side, (-1.0, 1.0), Side, (0.1, 0.9)):
        piece = SetPiece(restart, taking.value, 1, flank)
        choose_spots(placer, pitch, piece, side.value, 0.0, chance)
        spots = [*placer.spots, *(default_spot(pitch, piece, 1 - side, shirt) for shirt in range(pitch.players))]
        assert min(distance(one.position, other.position) for one, other in itertools.combinations(spots, 2)) > 0.0825


def test_a_tactic_chooses_its_spots_in_its_own_frame(monkeypatch):
    monkeypatch.setitem(lineup.BRAINS, "idle", lineup.BRAINS["idle"]._replace(place=run_up))
    play = Scenario("idle", "idle", pitch=THREE)
    play.award(Restart.PENALTY, "blue")
    taker = play.robot("blue_2")
    assert (*taker.position, taker.heading) == pytest.approx((-0.275, 0.04, 0.38 - math.pi))
    assert tuple(play.robot("red_2").position) == pytest.approx((0.1, -0.25))


def run_up(_: Stateless, pitch: Pitch, placement: Placement) -> None:
    if placement.ours and placement.restart == Restart.PENALTY:
        placement.spots[pitch.players - 1] = Spot(placement.ball - Vec(0.1, 0.04), 0.38)


@pytest.mark.parametrize("team", ["swarm", "adaptive", "chaser", "playbook", "trees"])
@pytest.mark.parametrize("restart", [Restart.KICK_OFF, Restart.GOAL_KICK, Restart.PENALTY, Restart.FREE_BALL])
def test_every_team_plays_its_set_pieces_up_the_pitch(team, restart):
    play = Scenario(team, "idle", pitch=THREE)
    play.award(restart, "red")
    start = play.ball.position.x
    play.eventually(lambda: play.ball.position.x > start + 0.1, 3)


def test_a_set_piece_that_the_rules_lack_is_refused():
    with pytest.raises(BadInput, match="have no corner"):
        Scenario(pitch=THREE).award(Restart.CORNER, "red")


def test_an_outside_referee_makes_every_call():
    simulator = new_simulator(load_pitch(THREE), 0, 1)
    scene, referee = simulator.scene, simulator.referee
    place_ball(scene, Vec(0.8, 0), 0.0)
    for _ in range(100):
        follow(simulator)
    assert (scene.game.phase, scene.game.half, result(simulator)["score"]) == (Phase.PLAY, 1, [0, 0])
    score(referee, scene, BLUE)
    follow(simulator)
    assert (scene.game.phase, scene.game.frame, result(simulator)["score"]) == (Phase.STOPPED, 100, [0, 1])
    assert scene.events[-1].call == Call.GOAL
    outside.call_half_time(scene)
    award(referee, scene, Restart.PENALTY, RED)
    place_robot(scene, scene.bodies[1], Vec(0.7, 0), 0.0)
    outside.call_play(referee, scene)
    assert (scene.game.phase, scene.game.half, scene.game.taker) == (Phase.PENALTY, 2, 1)
    outside.call_full_time(scene)
    follow(simulator)
    assert simulator.observation.game.phase == Phase.FULL_TIME


def test_a_pitch_file_keeps_the_rules_of_its_base_and_may_not_mix_two_sets(tmp_path):
    def load(text):
        (tmp_path / "mine.yaml").write_text(text)
        return load_pitch(str(tmp_path / "mine.yaml"))

    rules = load("base: vsss3\nrules: {deadlock_time: 9}").rules
    assert (rules.name, rules.deadlock_time, rules.keep_ends) == (RuleSet.VSSS, 9, True)
    for text, cause in {
        "base: vsss3\nrules: {name: vsss, crowd: 3}": "rules.crowd: is not part of the vsss rules",
        "rules: {outer_depth: 2}": "rules.outer_depth: is not part of the aiwc rules",
        "rules: {name: vsss}": "restarts.free_ball: missing",
        "base: vsss3\nrules: {deadlock_time: 0.3}": "deadlock_time: a robot needs up to 0.9 s",
        "rules: {name: vss}": "rules.name: unknown name",
    }.items():
        with pytest.raises(BadInput, match=cause):
            load(text)
