"""The MuJoCo scene: its bodies must behave as the pitch file says before anything is tried on them."""

import math

import pytest

pytest.importorskip("mujoco", reason="the simulated hardware needs MuJoCo")

from doubles.scene import RigidScene

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.pitch import typical_drag


@pytest.fixture(params=["aiwc", "vsss3", "vsss5"])
def pitch(request):
    return load_pitch(request.param)


def test_robots_follow_their_wheels_after_a_lag(pitch):
    scene, last = RigidScene(pitch), pitch.players - 1
    build = scene.builds[last]
    scene.place_robot(last, 0.0, 0.35 * pitch.width, 0.0)
    scene.drive(last, 0.4, 0.2)
    scene.step(0.01)
    assert scene.robot(last).speed < 0.15
    scene.step(0.3)
    assert scene.robot(last).speed == pytest.approx(0.3, rel=0.05)
    assert scene.robot(last).spin == pytest.approx(-0.2 / build.axle, rel=0.05)


def test_a_wall_stops_a_robot(pitch):
    scene = RigidScene(pitch)
    scene.place_robot(1, 0.0, 0.35 * pitch.width, math.pi / 2)
    scene.drive(1, 1.0, 1.0)
    scene.step(2.0)
    assert scene.robot(1).y == pytest.approx((pitch.width - scene.builds[1].size) / 2, abs=0.01)
    assert scene.robot(1).upright > 0.95


def test_the_ball_slows_and_enters_only_the_goal(pitch):
    scene, line = RigidScene(pitch), pitch.length / 2
    scene.place_ball(0.0, 0.0, 0.0, 0.2)
    scene.step(1.0)
    assert scene.ball().vy == pytest.approx(0.2 * math.exp(-typical_drag(pitch)), rel=0.02)
    for y, enters in ((0.35 * pitch.goal.width, True), (0.75 * pitch.goal.width, False)):
        scene.place_ball(line - 0.1, y, 1.0, 0.0)
        scene.step(0.2)
        assert (scene.ball().x > line) == enters
