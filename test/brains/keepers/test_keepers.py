import json
import math
import random
from dataclasses import replace

import pytest
from click.testing import CliRunner

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team, with_keeper, with_players
from soccer_brains.geometry import NEVER, Vec, angle_to, distance, polar
from soccer_brains.keepers.arc import zone_of
from soccer_brains.keepers.positioning import side_to_post
from soccer_brains.keepers.reach import Stance
from soccer_brains.native.compiler import compiling
from soccer_brains.observation import Ball
from soccer_brains.pitch import Dive, our_goal
from soccer_brains.prediction.flight import at_goal_line, driven, flight_of, lobbed, off_the_wall
from soccer_bringup.cli.commands.experiment import command as experiment
from soccer_sim.papers.experiments import keeper_matches, keepers
from soccer_sim.papers.trials.regions import GRID, REGIONS, Ratings, rate
from soccer_sim.papers.trials.shots import Setup, ShotTrials
from soccer_sim.physics.ball import bounce_off_walls, fly
from soccer_sim.runner import Runner
from soccer_sim.scenario import Scenario

PITCH = load_pitch("aiwc")
GOAL = our_goal(PITCH)
ALL = keeper_matches.NAMES

many_frames = pytest.mark.skipif(not compiling(), reason="too many frames to play without numba")


def alone(keeper, *others, team="idle", **parameters):
    play = Scenario(replace(with_keeper(load_team(team), keeper), parameters=parameters))
    play.only("red_0", *others)
    return play


def launch(play, flight):
    play.place_ball(*flight.position, velocity=flight.velocity, height=flight.height, climb=flight.climb)


def hold(play, x, y, heading):
    play.place("blue_4", x, y, heading)
    play.give_ball("blue_4")
    play.command("blue_4", dribble=True)


def flown(ball):
    """The time that the simulator's ball takes to the goal line."""
    steps = 0
    while ball.position.x > GOAL.x and steps < 4000:
        fly(PITCH, ball, 0.001)
        bounce_off_walls(PITCH, ball)
        steps += 1
    return steps / 1000


def test_the_forecast_follows_the_ball_through_its_bounces():
    rng, bounced = random.Random(1), 0
    for _ in range(12):
        climb = rng.uniform(2.0, 3.1)
        ball = Ball(position=Vec(-2.0, 0.0), velocity=polar(math.pi + rng.uniform(-0.1, 0.1)) * 5.0, climb=climb)
        forecast = at_goal_line(PITCH, flight_of(ball))
        assert forecast.time == pytest.approx(flown(ball), abs=0.01)
        assert (forecast.point.y, forecast.height) == pytest.approx((ball.position.y, ball.height), abs=0.01)
        bounced += forecast.height > 0.01
    assert bounced


def test_the_forecast_follows_the_ball_off_a_side_wall():
    ball = Ball(position=Vec(-0.5, 2.0), velocity=Vec(-3.0, 6.0))
    rebound = off_the_wall(PITCH, flight_of(ball))
    while ball.velocity.y > 0:
        fly(PITCH, ball, 0.001)
        bounce_off_walls(PITCH, ball)
    assert (*rebound.position, *rebound.velocity) == pytest.approx((*ball.position, *ball.velocity), abs=0.02)


def test_a_ball_that_stops_short_never_arrives():
    assert at_goal_line(PITCH, flight_of(Ball(velocity=Vec(-1.0, 0.0), climb=3.0))).time == NEVER


@pytest.mark.parametrize("kick", [driven, lobbed])
def test_a_kick_arrives_at_the_height_aimed_for(kick):
    at = at_goal_line(PITCH, kick(PITCH, Vec(-2.5, 1.0), GOAL + Vec(0.0, 0.4), 0.3))
    assert (at.point.y, at.height) == pytest.approx((0.4, 0.3), abs=0.02)


def test_there_are_nine_zones_of_twenty_degrees():
    zones = [zone_of(PITCH, GOAL + polar(math.radians(degrees + 0.5))) for degrees in range(-90, 90)]
    assert zones == [zone for zone in range(-4, 5) for _ in range(20)]


def test_basic_stays_in_the_centre():
    play = alone("basic", "blue_4")
    hold(play, -3.5, 2.0, math.pi / 2)
    play.always(lambda: abs(play.robot("red_0").position.y) < 0.01)
    play.run(1.5)


@pytest.mark.parametrize("keeper", ["arc", "line"])
def test_a_keeper_follows_the_ball_only_while_the_attacker_faces_away(keeper):
    play = alone(keeper, "blue_4")
    robot = play.robot("red_0")
    hold(play, -3.0, 1.7, math.atan2(-1.7, -2.0))
    play.run(1.2)
    assert abs(robot.position.y) < 0.02
    hold(play, -3.0, 1.7, 0.0)
    play.run(1.5)
    assert angle_to(robot.position - GOAL, play.ball.position - GOAL) == pytest.approx(0, abs=0.2)
    assert angle_to(robot.facing, play.ball.position - robot.position) == pytest.approx(0, abs=0.05)


def test_line_moves_nose_first():
    play = alone("line")
    play.place("red_0", GOAL.x + 0.26, 0.0, math.pi / 2)
    play.place_ball(-3.5, -2.0)
    play.always(lambda: play.robot("red_0").speed > -0.05)
    play.eventually(lambda: play.robot("red_0").position.y < -0.25, within=1.5)


@pytest.mark.parametrize("keeper", ["arc", "line"])
@pytest.mark.parametrize("lob", [True, False])
def test_it_turns_for_the_far_post_at_a_lob_and_at_nothing_else(keeper, lob):
    play, start, target = alone(keeper), Vec(-2.5, 1.8), GOAL - Vec(0.0, 0.3)
    robot = play.robot("red_0")
    play.place("red_0", GOAL.x + 0.3, 0.2, 0.6)
    launch(play, lobbed(PITCH, start, target, 0.2) if lob else driven(PITCH, start, target, 0.0))
    play.eventually(lambda: robot.dive != Dive.NONE, within=0.8)
    assert robot.dive.name.endswith("RIGHT")
    assert (abs(angle_to(robot.facing, side_to_post(PITCH, robot, -1.0))) < 0.2) == lob


@pytest.mark.parametrize("keeper", ALL)
@pytest.mark.parametrize(("y", "height"), [(0.4, 0.0), (-0.35, 0.3)])
def test_every_keeper_saves_a_fair_shot(keeper, y, height):
    play = alone(keeper)
    launch(play, driven(PITCH, Vec(-1.5, 0.0), GOAL + Vec(0.0, y), height))
    play.never(lambda: play.score != (0, 0))
    play.eventually(lambda: play.last_touch == "red_0", within=0.7)
    play.run(0.5)


@pytest.mark.parametrize("keeper", ALL)
def test_every_keeper_clears_a_dead_ball_from_beside_its_goal_line(keeper):
    play = alone(keeper)
    play.place_ball(GOAL.x + 0.2, 0.5)
    play.never(lambda: play.score != (0, 0))
    play.eventually(lambda: play.ball.position.x > -2.5, within=3.5)


@pytest.mark.parametrize(("y", "height"), [(0.8, 0.0), (0.3, 0.7)])
def test_predictive_stays_on_its_wheels_for_a_ball_that_is_wide_or_over(y, height):
    play = alone("predictive")
    launch(play, driven(PITCH, Vec(-3.4, 0.0), GOAL + Vec(0.0, y), height))
    play.never(lambda: play.robot("red_0").dive != Dive.NONE)
    play.run(0.5)


def test_predictive_dives_when_there_is_no_time_to_turn():
    play = alone("predictive")
    launch(play, driven(PITCH, Vec(-3.6, 0.0), GOAL + Vec(0.0, 0.4), 0.0))
    play.eventually(lambda: play.robot("red_0").dive != Dive.NONE, within=0.2)
    play.never(lambda: play.score != (0, 0))
    play.run(0.5)


def test_predictive_jumps_for_a_lob_over_its_head():
    play = alone("predictive")
    play.place("red_0", GOAL.x + 0.5, 0.0, math.pi / 2)
    launch(play, lobbed(PITCH, Vec(-2.0, 0.0), GOAL + Vec(0.0, 0.2), 0.33))
    play.eventually(lambda: play.last_touch == "red_0", within=0.7)
    assert play.robot("red_0").height > 0.05


@pytest.mark.parametrize("reads", [True, False])
def test_predictive_sets_off_during_the_wind_up(reads):
    play = alone("predictive", "blue_4", keeper_reads_kicks=reads)
    hold(play, -3.2, 0.0, math.pi - 0.25)
    play.run(1.5)
    play.command("blue_4", dribble=True, kick=7.5)
    play.run(PITCH.kicker.wind_up)
    assert play.holder == "blue_4"
    assert (play.robot("red_0").speed * play.robot("red_0").facing.y > 0.5) == reads


@pytest.mark.parametrize("keeper", ["teamwork", "predictive"])
def test_the_defender_takes_the_far_angle_behind_a_brain_that_knows_nothing_of_it(keeper):
    play = alone(keeper, "red_1", "blue_4", keeper_defender_gap=0.08)
    hold(play, -2.0, 1.2, math.pi + 0.35)
    play.run(2.5)
    ball, defender = play.ball.position, play.robot("red_1").position
    assert distance(ball, defender) == pytest.approx(0.08 * PITCH.length, abs=0.1)
    assert angle_to(GOAL - Vec(0.0, PITCH.goal.width / 2) - ball, defender - ball) == pytest.approx(-0.06, abs=0.05)
    assert play.robot("red_0").position.y > 0.15


def test_teamwork_leaves_its_corner_alone_without_a_defender():
    play = alone("teamwork", "blue_4")
    hold(play, -2.0, 1.2, math.pi + 0.35)
    play.run(1.5)
    assert abs(play.robot("red_0").position.y) < 0.02


def test_the_attacker_rates_the_side_that_the_keeper_has_left_best():
    ratings = Ratings()
    stance = Stance(GOAL + Vec(0.15, 0.45), Vec(1.0, 0.0))
    rate(ratings, PITCH, PITCH.builds[0], stance, Vec(-3.3, 0.0), False, 0.02)
    values = list(ratings.values)
    assert len(values) == REGIONS == 100
    assert -1 <= min(values) < -0.9 < 0.9 < max(values) <= 1
    assert values.index(max(values)) // GRID < 4


@many_frames
def test_a_shot_depends_on_its_seed_and_number_alone():
    used, fresh = (ShotTrials(PITCH, Setup("predictive", "predictive")) for _ in range(2))
    shots = [used.shoot(3, number) for number in range(30)]
    assert [fresh.shoot(3, number) for number in reversed(range(30))] == shots[::-1]
    other = ShotTrials(PITCH, Setup("basic"))
    assert [other.shoot(3, number)[:2] for number in range(30)] == [shot[:2] for shot in shots]
    assert used.shoot(4, 0) != shots[0]


@many_frames
def test_the_papers_order_holds_and_predictive_concedes_half_as_much_as_line():
    with Runner(jobs=1) as runner:
        summary, report = keepers.positioning(runner, PITCH, 2000, seed=7)
    saved, by_part = summary["save_rate"], summary["save_rate_by_part"]
    assert saved["basic"] == pytest.approx(0.384, abs=0.04)
    assert saved["basic"] < saved["arc"] < saved["line"]
    assert summary["conceded"]["predictive"] <= summary["conceded"]["line"] / 2
    assert all(by_part["predictive"][part] >= rate for part, rate in by_part["basic"].items())
    assert min(summary["taken"].values()) > 1980
    assert "<img" in report.html()


@many_frames
def test_teamwork_saves_more_than_line_with_the_same_defender():
    result = CliRunner().invoke(experiment, ["teamwork", "--shots", "600", "--seed", "7", "--jobs", "1", "--json"])
    summary = json.loads(result.output.splitlines()[-1])
    assert summary["interval"]["line"][1] < summary["interval"]["teamwork"][0]
    assert summary["blocked"]["line"] > 0


@many_frames
def test_predictive_concedes_least_in_matches_and_seldom_dives_in_vain():
    opponents = [load_team("coach"), load_team("chaser")]
    with Runner(jobs=1) as runner:
        summary = keeper_matches.run(runner, PITCH, load_team("swarm"), opponents, 8, seed=7, duration=600)
    assert min(ALL, key=lambda name: summary["conceded"][name]["mean"]) == "predictive"
    assert summary["needless"]["predictive"] < summary["needless"]["line"] < summary["dives"]["line"]
    assert "predictive" in keeper_matches.report(summary).html()


@many_frames
def test_matches_can_be_played_for_one_keeper_alone():
    options = "keeper-matches --keeper line --keeper line --against chaser --games 2 --jobs 1 --json"
    summary = json.loads(CliRunner().invoke(experiment, options.split()).output.splitlines()[-1])
    assert list(summary["conceded"]) == ["line"]
    low, high = summary["needless_interval"]["line"]
    assert low <= summary["needless"]["line"] / summary["dives"]["line"] < high < 1


def test_keepers_are_not_compared_behind_a_team_that_has_its_own():
    team = with_players("swarm", {0: type("Goalie", (), {"act": lambda self, me, world: None})})
    with Runner(jobs=1) as runner, pytest.raises(BadInput, match="its own brain in goal"):
        keeper_matches.run(runner, PITCH, team, [load_team("idle")], 1, seed=0, duration=1)
