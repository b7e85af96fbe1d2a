"""The simulated sensors have the faults that their file gives, and leak nothing of the true state."""

import statistics

import pytest
from brains.perception.sensed_play import BOTH, PITCH, beliefs, changed, new_match, staged

from soccer_brains.files.senses_file import load_senses
from soccer_brains.geometry import Vec
from soccer_brains.observation import NOBODY, Side
from soccer_bringup.messages.json_records import plain
from soccer_sim.sensors.cameras import new_sensor, sense


def percepts(game, senses, shirt=NOBODY, count=1):
    sensor, seen = new_sensor(senses, PITCH, Side.RED, shirt, 0), game.match.simulator.observation
    for _ in range(count):
        sense(sensor, PITCH, seen, seen)
        yield sensor.percept.copy()


def test_the_camera_has_the_noise_and_the_faults_that_its_file_gives():
    pictures = [each.picture for each in percepts(staged(None, red_1=(1, 2)), load_senses("camera"), count=1500)]
    taken = [picture for picture in pictures if picture.robots]
    assert 1 - len(taken) / len(pictures) == pytest.approx(0.05, abs=0.015)
    assert statistics.mean(len(picture.balls) - 1 for picture in taken) == pytest.approx(0.03, abs=0.012)
    assert statistics.stdev(picture.robots[1].position.x for picture in taken) == pytest.approx(0.005, rel=0.1)
    assert statistics.stdev(picture.robots[1].heading for picture in taken) == pytest.approx(0.02, rel=0.1)


@pytest.mark.parametrize(("x", "height", "hidden"), [(3.2, 0, True), (2.8, 0, False), (3.6, 0, False), (3.2, 1, False)])
def test_a_robot_hides_a_ball_just_beyond_it_from_the_overhead_camera(x, height, hidden):
    game = staged(None, red_1=(3, 0))
    game.place_ball(x, 0, height=height)
    [percept] = percepts(game, changed("camera", dropped_frames=0, false_balls=0))
    assert len(percept.picture.balls) == (0 if hidden else 1)


def test_an_onboard_camera_sees_only_what_is_near_and_ahead_and_its_radio_loses_signals():
    game = staged(None, red_1=(-3, 0), blue_1=(0.9, 0), blue_2=(1.1, 1), blue_3=(-2.5, 1), blue_4=(-2.8, 1))
    seen = list(percepts(game, changed("onboard", dropped_frames=0), shirt=1, count=1000))
    assert {blob.robot for each in seen for blob in each.picture.robots} == {1, 6, 8}
    assert statistics.mean(each.heard >> 2 & 1 for each in seen) == pytest.approx(0.8, abs=0.04)


def course(senses, falsify):
    """All that red's players know and do in a match in which they are shown a falsified state."""
    match, known = new_match(senses, duration=8, red="coach", blue="chaser"), []
    while not match.over:
        falsify(match.simulator.observation)
        match.advance()
        for me in match.squads[Side.RED].players:
            known.append((bytes(match.world(Side.RED, me.shirt)), bytes(me.command)))
    return known


def secrets(seen):
    """Spoil what no sensor gives."""
    seen.ball.velocity, seen.ball.climb, seen.game.last_touch = Vec(9.0, -9.0), 9.0, 7
    for robot in seen.robots:
        robot.speed = robot.spin = 9.0


@pytest.mark.parametrize("senses", ["camera", "onboard", "perfect"])
def test_no_brain_can_read_true_velocities_or_touches(senses):
    steady = changed(senses, jitter=0)  # Jitter moves what is seen along its true velocity.
    assert (course(steady, secrets) == course(steady, lambda seen: None)) == (senses != "perfect")


@pytest.mark.parametrize("senses", ["camera", "onboard", "perfect"])
def test_a_blind_team_learns_nothing_of_the_ball_or_its_opponents(senses):
    def worlds(x):
        game = staged(changed(senses, dropped_frames=1), "swarm", red_1=(-1, 0), blue_1=(x, 1), blue_2=(x, -1))
        game.step()
        holder = game.robot("blue_1" if x > 2 else "blue_2")  # It gets the ball with no word from the referee.
        game.ball.position, game.scene.game.holder = holder.position + Vec(0.155, 0), holder.index
        game.command(game.names[holder.index], dribble=True, kick=x)
        return [plain(world) for world, _ in beliefs(game, "red_1", 0.5)]

    assert (worlds(1.5) == worlds(3)) == (senses != "perfect")


@BOTH
def test_only_ones_own_dribbler_and_kicker_are_felt(senses):
    game = staged(None, red_1=(0, 0), red_2=(1, 1), blue_1=(2, 2))
    for name, sensed in (("red_1", True), ("red_2", senses == "camera"), ("blue_1", False)):
        game.robot(name).busy = True
        game.give_ball(name)
        [percept], index = percepts(game, load_senses(senses), shirt=1), game.robot(name).index
        assert (percept.status.game.holder, percept.status.game.last_touch) == (index if sensed else NOBODY, NOBODY)
        assert percept.status.busy >> index & 1 == sensed
