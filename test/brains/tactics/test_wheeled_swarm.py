"""The swarm's ideas as kicking robots reckon them: in time to arrive, heading included."""

import math

import pytest

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import Vec, cross, distance, polar, unit
from soccer_brains.intent import Action
from soccer_brains.observation import Phase, Side
from soccer_brains.pitch import their_goal
from soccer_brains.tactics.goal_setting import set_goal
from soccer_brains.team.lineup import new_squad
from soccer_brains.world import Possession
from soccer_sim.arena import IDEAS
from soccer_sim.match import Match

PITCH = load_pitch("aiwc")
SWARM, COACH = load_team("swarm"), load_team("coach")


def scene(ours, theirs, possession=Possession.LOOSE, carrier=None):
    """A swarm with those shirts at (x, y) or (x, y, heading). Any others are far off the pitch."""
    squad = new_squad(SWARM, PITCH, Side.RED, 0)
    world = squad.world
    world.phase, world.ball_rolls_for, world.possession = Phase.PLAY, PITCH.ball.travel_time, possession
    for robots, places, far in ((world.teammates, ours, 100), (world.opponents, theirs, -100)):
        for robot in robots:
            x, y, heading = (*places.get(robot.shirt, (5, far + 10 * robot.shirt)), 0)[:3]
            robot.position, robot.facing = Vec(x, y), polar(heading)
    if carrier:
        holders = world.teammates if possession == Possession.OURS else world.opponents
        world.carrier, world.ball.position = carrier, holders[carrier].position
    return squad


def think(squad, *shirts):
    """The last one's intent, after each has had its turn and shared its paint."""
    for shirt in shirts:
        me = squad.players[shirt]
        me.my_turn = True
        intent = set_goal(me.tactic.state, me, squad.world)
        squad.world.signals[shirt] = me.signal
    return intent


@pytest.mark.parametrize(("heading", "mark"), [(math.pi / 2, 3), (-math.pi / 2, 4)])
def test_of_two_equal_threats_a_player_paints_the_one_that_it_faces(heading, mark):
    squad = scene({1: (-3, 0, heading), 2: (1.7, 0)}, {1: (2, 0), 3: (-3, 1), 4: (-3, -1)}, Possession.THEIRS, 1)
    think(squad, 2, 1)
    assert squad.players[1].signal.mark == mark


def test_a_player_paints_over_a_later_teammate_who_then_takes_another_target():
    ours, theirs = {1: (-3, 1), 2: (1.7, 0), 3: (-1.5, -1)}, {1: (2, 0), 3: (-3, 0.5), 4: (-1.5, -2)}
    squad = scene(ours, theirs, Possession.THEIRS, 1)
    think(squad, 2, 3)
    assert squad.players[3].signal.mark == 3
    think(squad, 1, 3)
    assert [squad.players[shirt].signal.mark for shirt in (1, 2, 3)] == [3, 1, 4]


def test_a_player_closes_down_the_receiver_of_a_pass_that_it_cannot_reach():
    squad = scene({1: (-3.5, 1.2)}, {3: (-2, -1, math.pi / 2)})
    squad.world.ball.position, squad.world.ball.velocity = Vec(-2, 0.5), Vec(0, -6)
    intent = think(squad, 1)
    assert intent.why == "closing down the receiver"
    assert intent.target.x < -2 and distance(intent.target, Vec(-2, -1)) < 0.8


def test_openness_depends_on_where_the_marker_faces():
    paints = []
    for heading in (math.pi, 0):
        squad = scene({2: (0, 0), 3: (0, 2.8)}, {1: (0.7, 2.8, heading)}, Possession.OURS, 2)
        think(squad, 3)
        paints.append(squad.players[3].signal.openness)
    assert paints[0] < paints[1]


def test_the_carrier_passes_to_a_better_placed_teammate_only_once_it_is_painted():
    squad = scene({2: (2.5, 2.4), 3: (2.5, 0)}, {}, Possession.OURS, 2)
    assert think(squad, 2).action != Action.PASS
    intent = think(squad, 3, 2)
    assert (intent.action, intent.other, intent.why) == (Action.PASS, 3, "a teammate is open")


def test_the_carrier_keeps_a_better_chance_for_itself():
    squad = scene({2: (2.5, 2.4), 3: (3.5, 0)}, {}, Possession.OURS, 3)
    assert think(squad, 2, 3).action != Action.PASS
    assert squad.world.signals[2].openness > 0


def test_a_forward_runs_away_from_the_side_on_which_its_pass_is_covered():
    runs = [think(scene({2: (-2, 0), 3: (1, 0)}, {1: (0, side)}, Possession.OURS, 2), 3).target for side in (0.3, -0.3)]
    assert runs[0].y < runs[1].y


def test_a_forward_keeps_out_of_the_way_of_a_shot():
    squad = scene({2: (0.5, 0), 3: (2.7, 0.1)}, {}, Possession.OURS, 2)
    ball = squad.world.ball.position
    assert abs(cross(unit(their_goal(PITCH) - ball), think(squad, 3).target - ball)) > 0.4


def test_the_two_teams_share_their_keeper_skills_and_parameters():
    assert SWARM.keeper == COACH.keeper
    assert SWARM.parameters | dict.fromkeys(IDEAS, False) == COACH.parameters


def test_the_swarm_beats_the_coach_on_wheels():
    pytest.importorskip("numba", reason="whole matches are too slow uncompiled")
    scores = [
        Match(*(SWARM, COACH)[::order], PITCH, seed).play()["score"][::order] for seed in range(10) for order in (1, -1)
    ]
    swarm, coach = map(sum, zip(*scores, strict=True))
    assert swarm > 1.3 * coach
