"""The senses of a real lab, and what the tracker learns and infers under them."""

import math
import statistics

import pytest

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.senses_file import load_senses
from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import distance, wrapped
from soccer_brains.observation import NOBODY, Side
from soccer_brains.world import has_ball
from soccer_sim.match import Match
from soccer_sim.scenario import Scenario
from soccer_sim.sensors.cameras import new_sensor, sense

PITCH = load_pitch("vsss3")


def lab_match(seed, senses="lab"):
    return Match(load_team("swarm"), load_team("coach"), PITCH, seed, 600, senses)


def errors(builds, ball):
    """Of each robot's acceleration, top speed and wheels, and of the ball's drag."""
    nominal = PITCH.builds[0]
    return (
        [build.acceleration / nominal.acceleration - 1 for build in builds],
        [build.top_speed / nominal.top_speed - 1 for build in builds],
        [2 * build.imbalance for build in builds],
        [(ball.drag + ball.deceleration) / (PITCH.ball.drag + PITCH.ball.deceleration) - 1],
    )


def true_errors(match):
    scene = match.simulator.scene
    return errors([body.build for body in scene.bodies[1:3]], scene.pitch.ball)


def believed_errors(match):
    world = match.world(Side.RED, 0)
    return errors([robot.build for robot in world.teammates[1:]], world.pitch.ball)


def test_the_errors_come_from_the_seed_fill_their_ranges_and_are_unknown_to_the_players():
    matches = [lab_match(seed) for seed in range(20)]
    for kind, bound in enumerate((0.2, 0.2, 0.03, 0.2)):
        drawn = [error for match in matches for error in true_errors(match)[kind]]
        assert -bound < min(drawn) < -bound / 2 and bound / 2 < max(drawn) < bound
    assert true_errors(lab_match(3)) == true_errors(matches[3])
    assert believed_errors(matches[3]) == true_errors(lab_match(3, "camera")) == ([0, 0], [0, 0], [0, 0], [0])


def test_one_picture_in_thirty_has_swapped_ids_or_a_turned_heading():
    sensor, seen = new_sensor(load_senses("lab"), PITCH, Side.RED, NOBODY, 1), lab_match(1).simulator.observation
    swapped = turned = 0
    for _ in range(3000):
        sense(sensor, PITCH, seen, seen)
        pairs = [(blob, seen.robots[blob.robot]) for blob in sensor.percept.picture.robots]
        moved = sum(distance(blob.position, robot.position) > 0.05 for blob, robot in pairs)
        assert moved in (0, 2)
        swapped += moved > 0
        turned += not moved and any(abs(wrapped(blob.heading - robot.heading)) > 1 for blob, robot in pairs)
    assert 30 < swapped < 70 and 30 < turned < 70


def test_the_tracker_learns_the_errors_in_play():
    pytest.importorskip("numba", reason="whole matches are too slow uncompiled")
    matches = [lab_match(seed) for seed in range(100, 108)]

    def misses(kind):
        pairs = (zip(true_errors(match)[kind], believed_errors(match)[kind], strict=True) for match in matches)
        return math.sqrt(statistics.fmean((true - believed) ** 2 for pair in pairs for true, believed in pair))

    before = [misses(kind) for kind in range(4)]
    for match in matches:
        match.advance(round(240 / PITCH.frame))
    shares = [misses(kind) / before[kind] for kind in range(4)]
    assert all(share < most for share, most in zip(shares, (0.7, 0.5, 0.3, 0.6), strict=True)), shares


@pytest.mark.parametrize(("ball", "has_it"), [((0.062, 0), True), ((-0.062, 0), True), ((0, 0.062), False)])
def test_by_camera_a_pushing_robot_has_the_ball_at_its_front_or_back(ball, has_it):
    game = Scenario(pitch="vsss3", senses="camera", fouls=False)
    game.only("red_2")
    game.place("red_2", 0, 0)
    game.place_ball(*ball)
    game.run(0.6)
    assert has_ball(game.world("red_2"), 2) == has_it
    game.place_ball(0.3, 0.3)
    game.run(0.3)
    assert not has_ball(game.world("red_2"), 2)
