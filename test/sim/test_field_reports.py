"""Troubles that users of other robot soccer software have reported, tried on every shipped team and on small pitches.

Those that need only one team and the usual pitch are in test_tracker.py, test_physics.py and test_skills.py.
"""

import math
import random
from itertools import pairwise

import pytest

from soccer_brains.files.senses_file import load_senses
from soccer_brains.files.team_file import load_team, with_keeper
from soccer_brains.geometry import Vec, distance, polar, relative, wrapped
from soccer_brains.intent import Action, Intent, is_kick
from soccer_brains.native import compiled, compiler
from soccer_brains.observation import Side
from soccer_brains.pitch import Dive
from soccer_brains.team.lineup import new_squad
from soccer_brains.team.squad import play_frame
from soccer_sim.scenario import Call, Phase, Scenario

TEAMS = ["swarm", "coach", "trees", "playbook", "adaptive"]
SHOTS = 200 if compiler.compiling() else 30
SECONDS = 20 if compiler.compiling() else 4


def changed(name, **changes):
    senses = load_senses(name)
    for key, new in changes.items():
        setattr(senses, key, new)
    return senses


@pytest.mark.parametrize("senses", ["perfect", "camera"])
@pytest.mark.parametrize("team", ["swarm", "trees", "adaptive"])  # One for each shipped team's keeper.
@pytest.mark.parametrize("stoppage", [Call.GOAL, Call.DEADLOCK])
def test_a_ball_that_the_referee_moves_gives_no_speed_dive_or_shot(stoppage, team, senses):
    game = Scenario(team, senses=senses)
    game.only("red_0")
    game.place_ball(*((4.9, 0, (3, 0)) if stoppage == Call.GOAL else (0.5, 2.5)))
    game.eventually(lambda: game.happened(stoppage), within=5)
    game.eventually(lambda: game.world("red_0").whistle, within=0.2)
    shots = len(game.happened(Call.SHOT))
    game.always(lambda: abs(game.world("red_0").ball.velocity) < 0.5)
    game.always(lambda: game.player("red_0").command.dive == Dive.NONE)
    game.run(1)
    assert len(game.happened(Call.SHOT)) == shots and not game.happened(Call.SAVE)


@pytest.mark.parametrize("name", ["aiwc", "vsss3"])
def test_no_fast_ball_passes_a_wall_a_post_or_a_robot(name):
    game, rng = Scenario(pitch=name, fouls=False), random.Random(14)
    pitch, ball, goals = game.pitch, game.ball, 0
    end, side, post, size = pitch.length / 2, pitch.width / 2, pitch.goal.width / 2, pitch.builds[1].size
    game.only("blue_1")
    for shot in range(SHOTS):
        heading, flank = rng.uniform(-3, 3), rng.choice([-1, 1])
        targets = [Vec(0, 0), Vec(end, flank * post), Vec(end, rng.uniform(-side, side)), Vec(end / 2, flank * side)]
        target = targets[shot % 4]
        course = polar(rng.uniform(-1, 1) + (flank * math.pi / 2 if shot % 4 == 3 else 0))
        start = target - course * (size * rng.uniform(2, 4))
        start = Vec(start.x, max(size - side, min(start.y, side - size)))
        speed = 2 * max(pitch.kicker.top_speed, pitch.builds[-1].top_speed) * rng.uniform(0.3, 1)
        game.place("blue_1", 0, 0, heading)
        game.place_ball(*start, (target - start) * (speed / distance(target, start)))
        for _ in range(math.ceil(5 * size / speed / pitch.frame) + 1):
            game.step()
            assert abs(ball.position.y) < side and abs(ball.position.x) < end + pitch.goal.depth
            assert abs(ball.position.x) < end or abs(ball.position.y) < post
            assert max(map(abs, relative(ball.position - game.robot("blue_1").position, polar(heading)))) > size / 2
            if game.phase != Phase.PLAY:
                break
        assert shot % 4 or game.last_touch == "blue_1"
        at_a_wall = shot % 4 == 3 or (shot % 4 == 2 and abs(target.y) > post + size)
        assert not at_a_wall or game.score[0] == goals or abs(ball.position.y) < post
        goals = game.score[0]
    assert goals > 0


@pytest.mark.parametrize("senses", ["perfect", "camera"])
@pytest.mark.parametrize("way", [-1, 1])
def test_a_small_robot_turns_through_pi_the_short_way(way, senses):
    game = Scenario(pitch="vsss3", senses=senses, fouls=False)
    game.only("red_1")
    game.place("red_1", 0, 0, way * 2.6)
    game.place_ball(0.5, 0.5)
    game.intend("red_1", Intent(Action.FACE, "", polar(-way * 2.6) * 0.5))
    robot = game.robot("red_1")
    game.always(lambda: abs(robot.heading) > 2.2)
    game.run(0.05)
    game.always(lambda: abs(game.world("red_1").teammates[1].spin) < 25)
    game.run(1)
    assert wrapped(robot.heading + way * 2.6) == pytest.approx(0, abs=0.1)


@pytest.mark.parametrize("late", [None, 3, 4])
@pytest.mark.parametrize("team", TEAMS)
def test_one_attacker_emerges_from_a_tie_and_stays(team, late):
    """One player is a process of its own, and is a frame behind the others."""
    game = Scenario(fouls=False)
    game.only("red_3", "red_4")
    game.place("red_3", -2, 1.5)
    game.place("red_4", -2, -1.5)
    game.place_ball(0.5, 0)
    squads = {shirt: new_squad(load_team(team), game.pitch, Side.RED, 0, [shirt]) for shirt in (3, 4)}
    seen, attackers = game.match.simulator.observation, []
    before = seen.copy()
    while game.holder is None:
        assert game.time < 3
        signals = {shirt: squad.players[0].signal.copy() for shirt, squad in squads.items()}
        for shirt, squad in squads.items():
            squad.world.signals[7 - shirt] = signals[7 - shirt]
            compiled(play_frame)(squad, before if shirt == late else seen)
            command = squad.players[0].command
            game.command(f"red_{shirt}", **{field: getattr(command, field) for field in command.kinds})
        attackers.append([shirt for shirt, squad in squads.items() if squad.players[0].signal.claim])
        before = seen.copy()
        game.step()
    assert attackers[8:] == [[int(game.holder[-1])]] * len(attackers[8:])


def flips(team, pitch, x, carrier, noise):
    """How often a player changes its action or its target's side while all stand still and the ball's y jitters."""
    game, rng = Scenario(team, pitch=pitch, fouls=False), random.Random(17)
    x, size = x * game.pitch.length, game.pitch.builds[0].size
    game.place_ball(x, 0)
    if carrier:
        way = 1 if carrier.startswith("red") else -1
        game.place(carrier, x - way * game.pitch.dribbler.carry, 0, math.acos(way))
        game.give_ball(carrier)
    squad, seen, plans = game.match.squads[Side.RED], game.match.simulator.observation, []
    for frame in range(round(SECONDS / game.pitch.frame)):
        seen.game.frame, seen.game.clock = frame, frame * game.pitch.frame
        seen.ball.position = Vec(x, rng.gauss(0, noise))
        compiled(play_frame)(squad, seen)
        plans.append([player.intent for player in squad.players])
    return max(
        sum(a.action != b.action or (abs(a.target.y - b.target.y) > size and not is_kick(a)) for a, b in pairwise(own))
        for own in zip(*plans[20:], strict=True)
    )


@pytest.mark.parametrize("team", [*TEAMS, "chaser"])
@pytest.mark.parametrize(
    ("pitch", "x", "carrier"),
    [
        ("aiwc", -0.3, None),
        ("aiwc", -0.3, "blue_4"),
        ("aiwc", -0.3, "red_4"),
        ("aiwc", 0.3, "red_4"),
        ("vsss5", -0.3, None),
    ],
)
def test_noise_round_the_centre_line_flips_no_role_and_no_target(team, pitch, x, carrier):
    assert flips(team, pitch, x, carrier, 0.002) <= flips(team, pitch, x, carrier, 0) + 1  # Some tactics throw rng.


@pytest.mark.parametrize("keeper", ["arc", "line", "teamwork", "predictive"])
def test_nor_does_it_flip_the_sides_of_a_keeper_and_its_defender(keeper):
    assert flips(with_keeper(load_team("idle"), keeper), "aiwc", -0.2, "blue_4", 0.002) <= 1


@pytest.mark.parametrize("team", ["trees", "adaptive"])
def test_false_balls_draw_no_dive_from_any_keeper(team):
    game = Scenario(team, senses=changed("camera", false_balls=1), fouls=False)
    game.only("red_0")
    game.place_ball(-2.5, 0.5)
    game.step()
    game.always(lambda: distance(game.world("red_0").ball.position, Vec(-2.5, 0.5)) < 0.1)
    game.always(lambda: game.player("red_0").command.dive == Dive.NONE)
    game.run(SECONDS / 2)


@pytest.mark.parametrize("team", [*TEAMS, "chaser"])
def test_a_hidden_ball_coasts_and_is_never_taken_to_be_at_the_origin(team):
    game = Scenario(team, senses=changed("camera", false_balls=0), fouls=False)
    game.only("red_0", "red_1")
    game.place("red_1", -4, -2.5)
    game.place_ball(2, 2, velocity=(0.6, 0))
    game.run(1)
    camera = game.match._plugs[Side.RED].state.sensor.senses

    def found():
        return game.last_touch or game.happened(Call.GOAL)

    game.always(lambda: distance(game.world("red_1").ball.position, game.ball.position) < 0.4 or found())
    game.always(lambda: abs(game.robot("red_0").position.x) > 4)
    game.never(
        lambda: game.player("red_1").intent.action == Action.INTERCEPT and abs(game.player("red_1").intent.target) < 1
    )
    for hidden in (0.2, 5):
        camera.dropped_frames = 1
        game.run(hidden)
        assert (game.world("red_0").ball_confidence > 0.8) == (hidden < 1) or found()
        camera.dropped_frames = 0
        game.run(0.3)
