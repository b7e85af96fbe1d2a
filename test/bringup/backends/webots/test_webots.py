"""The Webots world and its controllers, played through a double of Webots' API. ROS's part is in test/ros."""

import math
import re

import pytest
from command import soccer

pytest.importorskip("mujoco", reason="the double of Webots needs MuJoCo")
pytest.importorskip("greenlet", reason="the double of Webots needs greenlet")

from doubles.wbt import read_world
from doubles.webots_double import Supervisor, World

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import Vec, distance
from soccer_brains.observation import NOBODY, Command, Phase, Side
from soccer_brains.pitch import GRAVITY, Dive
from soccer_brains.team.lineup import new_squad
from soccer_bringup.backends.webots import wheels
from soccer_bringup.backends.webots.connection import webots_home
from soccer_bringup.backends.webots.supervisor import Disconnected, TimeWentBack, WebotsPitch
from soccer_bringup.backends.webots.world import project, write_project
from soccer_sim.physics.scene import Call, place_ball, place_robot
from soccer_sim.rules.referee import play_on
from soccer_sim.sensors.sensed_squad import with_senses
from soccer_sim.simulator import new_simulator, result

KEEPER, DEFENDER, FORWARD = 0, 1, 4


class Game:
    """A match in the double, whose robots the test commands."""

    def __init__(self, folder, pitch="aiwc", duration=600):
        self.pitch = load_pitch(pitch)
        self.world = World(write_project(self.pitch, folder))
        self.webots = WebotsPitch(Supervisor(self.world), self.pitch)
        self.simulator = new_simulator(self.pitch, 1, duration)
        self.scene, self.calls = self.simulator.scene, []
        self.ball, self.bodies = self.scene.ball, self.scene.bodies

    def put(self, index, x, y, heading=0.0):
        place_robot(self.scene, self.bodies[index], Vec(x, y), heading)
        return self.bodies[index]

    def roll(self, x, y, vx=0.0, vy=0.0, climb=0.0):
        """Put the ball down in open play, and send it off as a hand in Webots' window would."""
        place_ball(self.scene, Vec(x, y), 0.0)
        play_on(self.scene)
        self.webots.set_out(self.scene)
        radius = self.pitch.ball.radius
        self.world.solids["BALL"].setVelocity([vx, vy, climb, -vy / radius, vx / radius, 0])
        self.ball.velocity = Vec(vx, vy)

    def run(self, seconds, index=KEEPER, **command):
        for _ in range(round(seconds / self.pitch.frame)):
            for body in self.bodies:
                body.command = Command(**command) if body.index == index else Command()
            self.webots.step(self.simulator)
            self.calls += [event.call for event in self.scene.events]

    def truth(self, name):
        return self.world.data.body(name).xpos


@pytest.fixture
def game(tmp_path):
    game = Game(tmp_path)
    game.roll(0, -2.5)
    yield game
    assert not game.world.warnings


@pytest.mark.parametrize("name", ["aiwc", "vsss3", "vsss5"])
def test_the_world_needs_no_download_and_stands_still_as_the_kick_off(tmp_path, name):
    game = Game(tmp_path, name)
    for text in project(game.pitch).values():
        assert text.isascii() and "://" not in text
    names = [node.fields["name"] for node in read_world(tmp_path / "worlds/soccer.wbt") if "name" in node.fields]
    assert len(set(names)) == len(names)
    start = [(body.position, body.heading) for body in game.bodies]
    game.run(0.5)
    for body, (position, heading) in zip(game.bodies, start, strict=True):
        assert distance(body.position, position) < 0.002 and math.cos(body.heading - heading) > 0.9999
        assert body.height == 0 and not body.busy
    assert game.world.milliseconds == pytest.approx(500, abs=10)  # Nothing was put down again on the way.


@pytest.mark.parametrize("index", [KEEPER, DEFENDER, FORWARD])
def test_wheels_give_each_build_its_speed_and_acceleration(game, index):
    body = game.put(index, -4.9, 0.5)
    game.run(0.1, index, left=9, right=9)
    assert 0.5 < body.speed / (0.1 * body.build.acceleration) <= 1
    game.run(0.3, index, left=9, right=9)
    assert body.speed == pytest.approx(body.build.top_speed, rel=0.02)
    game.run(0.4, index, left=0.3, right=0.6)
    assert body.spin == pytest.approx(0.3 / body.build.axle, rel=0.03)


def test_a_robot_halts_when_its_orders_stop(game):
    game.put(FORWARD, -3, 2)
    game.run(0.5, FORWARD, left=1, right=1)
    robot = game.world.solids["RED_4"]
    Supervisor(game.world).step(150)
    assert robot.getVelocity()[0] == pytest.approx(1, rel=0.02)
    Supervisor(game.world).step(250)
    assert abs(robot.getVelocity()[0]) < 0.01


@pytest.mark.parametrize("text", ["", "1 2", "go", "1.000 nan 3", "1.000 inf 3", "0.700 3 3", "9.000 3 3"])
def test_bad_or_old_commands_halt_the_wheels(text):
    assert wheels.speeds(wheels.command_text(1.0, 3, -4), 1.01) == (3, -4)
    assert wheels.speeds(text, 1.01) == (0, 0)


def test_the_ball_rolls_as_the_pitch_file_says_and_stays_inside(game):
    game.roll(-2, -2.5, 2, 0)
    game.run(1)
    assert game.ball.velocity.x == pytest.approx(2 * math.exp(-game.pitch.ball.drag), rel=0.02)
    for x, y, vx, vy, climb in [(0, 2, 0, 7.5, 0), (0, 2, 0, 5, 5), (4, 2, 5, 5, 0), (-4, -1.5, -7.5, 0, 0)]:
        game.roll(x, y, vx, vy, climb)
        game.run(0.6)
        assert abs(game.ball.position.x) < 5.07 and abs(game.ball.position.y) < 3.03 and not game.calls[1:]
        assert game.ball.velocity.x * vx + game.ball.velocity.y * vy < 0


@pytest.mark.parametrize("loft", [0.0, 0.5])
def test_a_kick_sends_off_a_ball_that_has_long_been_at_rest(game, loft):
    game.put(FORWARD, -2, 2)
    game.roll(-1.84, 2)
    game.run(1.5)
    game.run(0.2, FORWARD, kick=5, loft=loft)
    assert game.ball.velocity.x == pytest.approx(5 * math.cos(loft), rel=0.05)
    game.run(0.2)
    assert game.ball.height == pytest.approx((5 * math.sin(loft)) ** 2 / (2 * GRAVITY), rel=0.15)


def test_a_kick_in_the_frame_after_a_placement_is_not_lost(tmp_path):
    (tmp_path / "quick.yaml").write_text("kicker: {wind_up: 0}")
    game = Game(tmp_path / "project", str(tmp_path / "quick.yaml"))
    game.put(FORWARD, -2, 2)
    place_ball(game.scene, Vec(-1.84, 2), 0.0)
    game.run(0.05, FORWARD, kick=5)
    assert game.ball.velocity.x > 4.5


def test_a_dribbler_takes_the_ball_round_a_bend_and_lets_it_go(game):
    body = game.put(FORWARD, -3, 1.5)
    game.roll(-2.6, 1.5)
    game.run(0.6, FORWARD, left=1, right=1, dribble=True)
    assert game.scene.game.holder == FORWARD
    game.run(0.5, FORWARD, left=1.5, right=2, dribble=True)
    assert body.heading > 1.2
    assert distance(game.ball.position, body.position + body.facing * game.pitch.dribbler.carry) < 0.015
    game.run(0.4, FORWARD)
    assert game.scene.game.holder == NOBODY and distance(game.ball.position, body.position) > 0.4


def test_a_jump_reaches_its_height(game):
    body = game.bodies[DEFENDER]
    game.run(0.05, DEFENDER, jump=2)
    game.run(0.15)
    assert body.height == pytest.approx(2**2 / (2 * GRAVITY), rel=0.1)
    game.run(1)
    assert body.height == 0 and not body.busy


@pytest.mark.parametrize(
    ("dive", "y", "climb", "saved"),
    [
        (Dive.NONE, 0.45, 0, False),
        (Dive.LOW_LEFT, 0.45, 0, True),
        (Dive.LOW_RIGHT, 0.45, 0, False),
        (Dive.LOW_RIGHT, -0.45, 0, True),
        (Dive.HIGH_LEFT, 0.35, 2.6, True),
        (Dive.LOW_LEFT, 0.35, 2.6, False),
    ],
)
def test_a_keeper_stops_what_it_dives_for_and_gets_up(game, dive, y, climb, saved):
    keeper = game.put(KEEPER, -4.8, 0)
    game.roll(-3.5, y, -5, 0, climb)
    game.run(0.05, dive=dive)
    game.run(0.15)
    assert keeper.lean == pytest.approx(game.pitch.diving.moves[dive].lean, abs=0.1)
    game.run(1.2)
    assert game.scene.game.blue_goals == (not saved)
    assert game.world.data.body("red_0").xmat[8] > 0.99 and not keeper.busy
    assert not saved or game.scene.game.last_touch == KEEPER


def test_the_referee_gives_a_goal_and_sets_out_the_kick_off_in_webots(game):
    game.put(FORWARD, 3, 0.5)
    game.roll(3.16, 0.5)
    game.run(0.05, FORWARD, kick=7)
    game.run(1)
    assert game.calls[-3:] == [Call.SHOT, Call.GOAL, Call.KICK_OFF]
    assert result(game.simulator)["score"] == result(game.simulator)["stats"]["shots"] == [1, 0]
    assert game.truth("ball") == pytest.approx((0, 0, 0.05), abs=0.002)
    assert game.truth("blue_4")[:2] == pytest.approx((-0.52, 0), abs=0.002)


def test_a_ball_over_the_bar_is_out(game):
    game.roll(4, 0, 4, 0, 4)
    game.run(0.5)
    assert game.scene.game.phase == Phase.CORNER and game.scene.game.red_goals == 0


def test_a_fallen_robot_is_stood_up(game):
    game.run(0.05)
    game.world.solids["RED_1"].getField("rotation").setSFRotation([1, 0, 0, math.pi])
    game.world.solids["RED_1"].getField("translation").setSFVec3f([-2, 2, 0.35])
    game.run(1)
    assert game.world.data.body("red_1").xmat[8] < 0.5
    game.run(1)
    assert game.world.data.body("red_1").xmat[8] > 0.99
    assert distance(game.bodies[DEFENDER].position, Vec(-2, 2)) < 0.5


def test_a_body_whose_pose_is_nan_is_put_back(game, monkeypatch):
    game.run(0.1)
    with monkeypatch.context() as patch:
        patch.setattr(game.world.solids["RED_1"], "getPose", lambda: [math.nan] * 16)
        patch.setattr(game.world.solids["BALL"], "getVelocity", lambda: [math.nan] * 6)
        game.run(0.1)
    game.run(0.1)
    assert distance(game.bodies[DEFENDER].position, Vec(-2.925, 1.3)) < 0.01 and abs(game.ball.velocity) < 0.01


def test_play_goes_on_after_time_has_gone_back(game):
    game.run(0.5, FORWARD, left=-1, right=-1)
    game.world.reset()
    with pytest.raises(TimeWentBack):
        game.run(0.05)
    game.run(0.3, FORWARD, left=-1, right=-1)
    assert game.bodies[FORWARD].speed == pytest.approx(-1, rel=0.02)


def test_nothing_is_asked_of_a_webots_that_has_closed(game):
    game.world.drop()
    with pytest.raises(Disconnected):
        game.run(0.05)


def test_the_connection_is_checked_without_time_passing(game):
    before = game.world.milliseconds
    game.webots.check_connection()
    assert game.world.milliseconds == before
    game.world.drop()
    with pytest.raises(Disconnected):
        game.webots.check_connection()


@pytest.mark.parametrize("name", ["aiwc", "vsss3"])
def test_swarm_scores_against_idle(tmp_path, name):
    game = Game(tmp_path, name)
    squad, play = with_senses(None, new_squad(load_team("swarm"), game.pitch, Side.RED, 1), 1)
    while not game.scene.game.red_goals and game.scene.game.clock < 90:
        play(game.simulator.observation)
        for player in squad.players:
            game.bodies[player.shirt].command = player.command
        game.webots.step(game.simulator)
    assert result(game.simulator)["score"] == [1, 0]


def test_a_world_of_another_pitch_is_refused(tmp_path):
    with pytest.raises(BadInput, match="has no RED_3"):
        WebotsPitch(Supervisor(Game(tmp_path, "vsss3").world), load_pitch("aiwc"))


def test_a_frame_that_webots_cannot_step_is_refused(tmp_path):
    (tmp_path / "sixty.yaml").write_text("frame: 0.0167")
    with pytest.raises(BadInput, match="frame: Webots needs a whole number of milliseconds"):
        project(load_pitch(str(tmp_path / "sixty.yaml")))


def test_a_missing_webots_gets_one_line(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    for home in ("", str(tmp_path)):
        monkeypatch.setenv("WEBOTS_HOME", home)
        with pytest.raises(BadInput) as refusal:
            webots_home()
        assert re.fullmatch("Webots is missing: .*WEBOTS_HOME.*", str(refusal.value))


def test_the_command_writes_a_project_and_keeps_one_that_is_there(tmp_path):
    command = "webots-world --pitch vsss3", tmp_path / "my é"
    world = soccer(*command, check=True).stdout.strip()
    assert len(World(world).robots) == 6
    again = soccer(*command)
    assert again.returncode == 2 and "exists" in again.stderr
