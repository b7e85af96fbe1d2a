"""The supervisor's node on real rclpy, over the double of Webots."""

import pytest

pytest.importorskip("mujoco", reason="the double of Webots needs MuJoCo")
pytest.importorskip("greenlet", reason="the double of Webots needs greenlet")

from doubles.webots_double import Supervisor, World

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.observation import robot_names
from soccer_bringup.backends.webots.world import write_project
from soccer_bringup.messages import topics


@pytest.fixture
def world(harness, tmp_path, monkeypatch):
    world = World(write_project(load_pitch(harness.pitch), tmp_path))
    monkeypatch.setattr("soccer_bringup.backends.webots.backend.connect", lambda port: Supervisor(world))
    return world


def test_services_move_the_bodies_in_webots(harness, world):
    harness.add("webots", paused=True, wait=0)
    assert harness.set("place", ball=[1.0, 2.0], blue_1=[-1.0, 0.5, 1.0]).successful
    assert world.data.body("ball").xpos[:2] == pytest.approx((1, 2))
    assert world.data.body("blue_1").xpos[:2] == pytest.approx((-1, 0.5))
    before = world.milliseconds
    assert harness.call("step").success and world.milliseconds == before + 50
    assert harness.call("reset").success
    assert world.data.body("ball").xpos[:2] == pytest.approx((0, 0))
    assert world.labels == {0: "red 0 - 0 blue"}


def test_a_robot_halts_when_its_commands_stop(harness, world):
    from sensor_msgs.msg import JointState

    node = harness.add("webots", paused=True, wait=0)
    robot = node.backend.simulator.scene.bodies[1]
    harness.send(topics.command("red_1"), JointState(name=["left", "right"], velocity=[-1.0, -1.0]))
    harness.until(lambda: node.collect() or node.backend.controls.robots[1].answered)
    speeds = []
    for _ in range(10):
        harness.call("step")
        speeds.append(robot.speed)
    assert min(speeds) == pytest.approx(-1, rel=0.05) and abs(speeds[-1]) < 0.01


def test_play_starts_again_when_time_goes_back(harness, world):
    node = harness.add("webots", lockstep=True)
    for name in robot_names(2):
        harness.add(name, blue="idle")
    harness.until(lambda: node.backend.simulator.scene.game.frame > 40)
    first = node.backend.simulator
    world.reset()
    harness.until(lambda: node.backend.simulator is not first)
    assert node.backend.simulator.scene.game.frame < 5
    harness.until(lambda: abs(world.data.body("ball").xpos[0]) > 0.5 or node.backend.simulator.scene.game.frame > 55)
    assert abs(world.data.body("ball").xpos[0]) > 0.5
