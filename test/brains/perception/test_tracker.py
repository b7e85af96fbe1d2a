"""The tracker, under latency, noise and false measurements."""

import math

import pytest
from brains.perception.sensed_play import BOTH, PITCH, beliefs, changed, staged

from soccer_brains.geometry import Vec, distance, wrapped
from soccer_brains.intent import Action, Intent
from soccer_brains.native import append
from soccer_brains.observation import NOBODY, Command, Side
from soccer_brains.perception.estimator import estimate, new_estimator
from soccer_brains.pitch import Dive, Restart
from soccer_brains.senses import BallBlob, Percept, Report, Sighting, possible
from soccer_brains.world import Possession, new_world
from soccer_sim.scenario import Scenario


def test_a_rolling_ball_is_predicted_across_the_delay():
    game = staged("camera", red_1=(0, 2))
    game.place_ball(-4, -1, velocity=(4, 0.5))
    game.run(0.4)
    for world, truth in beliefs(game, "red_1", 1.5):
        assert distance(world.ball.position, truth.ball.position) < 0.05  # It rolls 0.3 m in the delay.
        assert distance(world.ball.velocity, truth.ball.velocity) < 0.25


def test_a_lob_is_followed_through_the_air():
    game = staged("camera", red_1=(0, 2))
    game.place_ball(-4, -1, velocity=(4, 0), climb=4)
    game.run(0.35)
    for world, truth in beliefs(game, "red_1", 0.4):
        assert world.ball.height == pytest.approx(truth.ball.height, abs=0.06)
        assert world.ball.climb == pytest.approx(truth.ball.climb, abs=0.35)


def test_a_players_own_commands_show_at_once_and_a_stranger_sees_them_late():
    game = staged("camera", red_1=(0, 0))
    game.run(0.5)
    game.command("red_1", left=2, right=2)
    game.run(0.1)
    assert game.world("red_1").teammates[1].speed == pytest.approx(1.3, abs=0.1)  # After one frame's acceleration.
    assert game.world("blue_1").opponents[1].speed == pytest.approx(0, abs=0.3)
    game.run(0.5)
    assert game.world("blue_1").opponents[1].speed == pytest.approx(2, abs=0.3)


def test_a_players_own_kick_is_known_before_the_camera_shows_it():
    game = staged("camera", red_1=(-2, 0, 0.3))
    game.give_ball("red_1")
    game.command("red_1", dribble=True)
    game.run(0.5)
    game.command("red_1", dribble=True, kick=5)
    for world, truth in beliefs(game, "red_1", 0.6):
        assert distance(world.ball.velocity, truth.ball.velocity) < 0.4
    assert abs(game.ball.velocity) > 4


@BOTH
def test_an_opponent_is_seen_to_have_the_ball_and_to_lose_it(senses):
    game = staged(senses, red_1=(-1, 0), blue_1=(1, 0.5, math.pi))
    game.give_ball("blue_1")
    game.command("blue_1", left=0.5, right=0.5, dribble=True)
    game.run(0.3)
    assert {(world.possession, world.carrier) for world, _ in beliefs(game, "red_1", 0.7)} == {(Possession.THEIRS, 1)}
    game.command("blue_1", kick=4)
    game.run(0.4)
    assert game.world("red_1").possession == Possession.LOOSE


@pytest.mark.parametrize("spin", [-6, 6])
def test_a_turn_through_half_a_circle_gives_no_spike(spin):
    game = staged("camera", red_1=(0, 0), blue_1=(1, 1))
    for name in ("red_1", "blue_1"):
        game.command(name, left=-0.07 * spin, right=0.07 * spin)
    game.run(0.3)
    for world, truth in beliefs(game, "red_1", 2.2):
        assert world.teammates[1].spin == pytest.approx(spin, abs=0.5)
        assert abs(wrapped(world.teammates[1].heading - truth.robots[1].heading)) < 0.06
        assert 0 < world.opponents[1].spin / spin < 1
        assert abs(wrapped(world.opponents[1].heading - truth.robots[6].heading)) < 0.6


@BOTH
@pytest.mark.parametrize("announced", [True, False])
def test_a_ball_that_is_put_down_is_no_shot(senses, announced):
    game = staged(senses, "swarm", red_0=(-4.9, 0))
    game.place_ball(-1.5, 0.1)
    game.run(1)
    if announced:
        game.place_ball(-3, 0.2)
    else:
        game.ball.position = Vec(-3, 0.2)
    for world, _ in beliefs(game, "red_0", 1):
        assert abs(world.ball.velocity) < 1.5 and game.player("red_0").command.dive == Dive.NONE
    assert distance(game.world("red_0").ball.position, Vec(-3, 0.2)) < 0.06


@BOTH
@pytest.mark.parametrize("restart", sorted({*Restart} - {Restart.FREE_BALL}))
def test_everyone_knows_a_set_piece_at_once(senses, restart):
    game = Scenario(senses=senses)
    game.run(0.2)
    game.award(restart, "blue", flank=-1)
    [(world, truth)] = beliefs(game, "red_2", 0.05)
    assert world.whistle and distance(world.ball.position, truth.ball.position) < 0.1
    for believed, robot in zip([*world.teammates, *world.opponents], truth.robots, strict=True):
        assert distance(believed.position, robot.position) < 0.15
        assert abs(wrapped(believed.heading - robot.heading)) < 0.1


def test_a_false_ball_in_every_picture_moves_neither_the_track_nor_the_keeper():
    game = staged(changed("camera", false_balls=1), "swarm", red_0=(-4.9, 0))
    game.place_ball(-2.5, 0.5)
    for world, _ in beliefs(game, "red_0", 10):
        assert distance(world.ball.position, Vec(-2.5, 0.5)) < 0.1
        assert game.player("red_0").command.dive == Dive.NONE


def test_pictures_taken_off_time_leave_the_speed_near_the_truth():
    game = staged(changed("camera", jitter=0.01), red_1=(0, 2))
    game.place_ball(-4, 0, velocity=(3, 0))
    game.run(0.7)
    assert all(distance(world.ball.velocity, true.ball.velocity) < 0.3 for world, true in beliefs(game, "red_1", 2))


def test_repeated_pictures_and_missing_stamps_do_not_upset_the_speed():
    estimator, world = new_estimator(changed("camera", delay=0), PITCH), new_world(PITCH, Side.RED)
    percept, drag = Percept(), PITCH.ball.drag
    percept.status.game.half, percept.status.game.holder, percept.status.game.taker = 1, NOBODY, NOBODY
    for frame in range(1, 40):
        percept.status.game.frame, slowed = frame, math.exp(-drag * frame * PITCH.frame)
        if frame % 5 != 0:  # Otherwise the last picture comes again.
            percept.picture.stamp, percept.picture.balls.count = 0.0 if frame % 5 < 3 else frame * PITCH.frame, 0
            append(percept.picture.balls, BallBlob(Vec(-4 + 3 * (1 - slowed) / drag, 1.0), 0.0, 0.005))
        estimate(estimator, world, percept)
        assert frame < 4 or world.ball.velocity.x == pytest.approx(3 * slowed, abs=0.05)


def test_noise_round_the_centre_line_flips_no_role_and_no_target():
    game = Scenario("swarm", senses="camera", fouls=False)
    game.place_ball(0, 0)
    game.place("red_3", -0.7, 0.7)  # An exact tie.
    game.place("red_4", -0.7, -0.7)
    air, plans = game.match.squads[Side.RED].world.signals, []
    for _ in range(400):
        for shirt in range(PITCH.players):  # The wheels are switched off, and the tracker knows it.
            game.robot(f"red_{shirt}").build.top_speed = 0
            for report in air[shirt].reports:
                report.command = Command()
        game.step()
        intents = [game.player(f"red_{shirt}").intent for shirt in range(PITCH.players)]
        plans.append(tuple((intent.action, round(intent.target.y / 0.2)) for intent in intents))
    assert [action for action, _ in plans[-1]].count(Action.INTERCEPT) == 1
    assert len({tuple(action for action, _ in plan) for plan in plans[20:]}) == 1
    for sides in zip(*([side for _, side in plan] for plan in plans[20:]), strict=True):
        assert min(sides) * max(sides) >= 0


def test_an_unseen_ball_rolls_on_while_confidence_fades():
    game = staged("onboard", red_1=(0, 0, math.pi))
    game.place_ball(-3, 1, velocity=(2, 0))
    game.eventually(lambda: game.world("red_1").ball_unseen_for > 0.19, within=3)
    confidence = []
    for world, truth in beliefs(game, "red_1", 2):
        confidence.append(world.ball_confidence)
        assert distance(world.ball.position, truth.ball.position) < 0.5
    assert confidence == sorted(confidence, reverse=True) and confidence[0] > 0.8 and confidence[-1] == 0


@pytest.mark.parametrize("lost", [0.2, 1])
def test_what_a_teammate_sees_is_known_only_by_its_signals(lost):
    game = staged(changed("onboard", lost_signals=lost), red_1=(-3, 0, math.pi), red_2=(1, 0), blue_1=(3, 1))
    game.step()
    game.ball.position = Vec(2.5, -0.5)
    game.run(2.5)
    world = game.world("red_1")
    errors = distance(world.ball.position, Vec(2.5, -0.5)), distance(world.opponents[1].position, Vec(3, 1))
    confidences = world.ball_confidence, world.opponents[1].confidence
    assert game.world("red_2").ball_confidence > 0.9
    assert (min(errors) > 1 and max(confidences) == 0) if lost == 1 else (max(errors) < 0.15 and min(confidences) > 0.8)


@pytest.mark.parametrize("team", ["swarm", "coach", "trees", "playbook", "adaptive", "chaser"])
def test_every_team_finds_a_ball_that_nobody_can_see(team):
    game = Scenario(team, senses=changed("onboard", sight=2), fouls=False)
    game.only("red_0", "red_1", "red_2", "red_3", "red_4")
    game.place_ball(-3, 2.5)
    game.step()
    game.ball.position = Vec(4, -2.3)
    game.eventually(lambda: any("searching" in game.player(f"red_{n}").intent.why for n in range(1, 5)), within=2.5)
    game.eventually(lambda: game.last_touch, within=15)


def test_idle_does_not_search():
    game = staged(changed("onboard", dropped_frames=1), red_1=(1, 1))
    game.run(3)
    assert (game.world("red_1").ball_confidence, game.robot("red_1").position) == (0, (1, 1))


def test_a_ball_hidden_from_the_camera_stays_where_it_was():
    game = staged("camera", "swarm", red_3=(0, 2), blue_1=(3, 0, math.pi / 2))
    game.intend("red_3", Intent(Action.NONE))
    game.place_ball(3.25, 0.6, velocity=(0, -0.21))
    game.run(6)
    for world, truth in beliefs(game, "red_3", 3):
        assert distance(world.ball.position, truth.ball.position) < 0.2
    assert game.world("red_3").ball_confidence < 0.5


def test_a_report_from_elsewhere_is_checked():
    report = Report(frame=5)
    assert possible(report, 5)
    append(report.sightings, Sighting(10, Vec(0, 0), 0, 0, 0, 5))
    assert possible(report, 6) and not possible(report, 5)
    report.ball.variance = -1
    assert not possible(report, 6)
