"""What people do beside the pitch: they pick up the ball, stop play and drive by hand. All is in simulated time."""

import math
from types import SimpleNamespace

import pytest

pytest.importorskip("mujoco", reason="the simulated hardware needs MuJoCo")
pytest.importorskip("google.protobuf", reason="camera packets need protobuf")

from doubles.hardware import Imperfections, MujocoMatch

from soccer_brains.errors import BadInput
from soccer_brains.observation import Phase
from soccer_bringup.backends.hardware.file import load_hardware


@pytest.fixture
def match():
    match = MujocoMatch(load_hardware("vsss3"), "idle", "idle", 1, imperfections=Imperfections())
    match.wait(0.3)
    return match


def wheels(match):
    return [(each.left, each.right) for each in match.game.commands(match.physical.now).values()]


def stays_still(match, seconds):
    return all(match.step() or wheels(match) == [(0, 0)] * 3 for _ in range(round(seconds / match.game.pitch.frame)))


@pytest.mark.parametrize("way", ["hidden", "carried"])
@pytest.mark.parametrize("lasts", [0.3, 3.0])
def test_a_ball_that_is_picked_up_halts_a_line_up_as_stale_vision_does(match, way, lasts):
    match.physical.scene.place_robot(2, 0.5, 0.5, 0.0)
    match.wait(0.5)
    match.restart()
    match.wait(0.4)
    assert any(wheels(match)[2])
    match.physical.imperfections.hidden_ball = way == "hidden"
    match.physical.scene.place_ball(0.0, -0.3 * (way == "carried"))
    match.wait(0.24)
    assert stays_still(match, lasts) and any("is lining up, and the ball" in line for line in match.log)
    match.physical.imperfections.hidden_ball = False
    match.physical.scene.place_ball(0.0, 0.0)
    assert stays_still(match, 0.5) == (lasts > 1) and match.game.seen.game.phase == Phase.STOPPED


@pytest.mark.parametrize("resume", ["play_on", "start"])
def test_the_referees_timers_start_afresh_after_a_stop(match, resume):
    game, limit = match.game, match.game.pitch.rules.deadlock_time
    match.physical.scene.place_ball(0.1, -0.4)
    match.wait(0.5)
    game.play_on(match.physical.now)
    for _ in range(3):  # Together these outlast the crowd's timer too.
        match.wait(limit - 0.5)
        assert game.guard.armed
        game.stop()
        getattr(game, resume)(match.physical.now)
    match.wait(limit + 0.5)
    assert "free ball" in match.log[-1]


def test_driving_by_hand_goes_through_the_guard(match):
    def hold_key(speed=3.0):
        twist = SimpleNamespace(linear=SimpleNamespace(x=speed, z=0.0), angular=SimpleNamespace(z=0.0))
        match.game.teleops[1].on_twist(twist, match.physical.now)
        match.step()
        return wheels(match)[1]

    assert hold_key() == (0, 0)
    match.game.play_on(match.physical.now)
    assert hold_key() == (0.5, 0.5)
    match.wait(0.22)
    assert stays_still(match, 0.5) and hold_key(-0.2) == (-0.2, -0.2)
    with pytest.raises(BadInput, match="expected numbers"):
        hold_key(math.nan)
    assert stays_still(match, 0.1)
    match.game.emergency_stop()
    assert hold_key() == (0, 0)
