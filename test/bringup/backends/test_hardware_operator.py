"""What people do beside the rig: they pick up the ball, stop play and drive by hand. All is in simulated time."""

import math
from types import SimpleNamespace

import pytest

pytest.importorskip("mujoco", reason="the rig needs MuJoCo")
pytest.importorskip("google.protobuf", reason="camera packets need protobuf")

from rig.hardware import Flaws, RigMatch

from soccer_brains.errors import BadInput
from soccer_brains.observation import Phase
from soccer_bringup.backends.hardware.file import load_hardware


@pytest.fixture
def match():
    match = RigMatch(load_hardware("vsss3"), "idle", "idle", 1, flaws=Flaws())
    match.wait(0.3)
    return match


def wheels(match):
    return [(each.left, each.right) for each in match.venue.commands(match.rig.now).values()]


def stays_still(match, seconds):
    return all(match.step() or wheels(match) == [(0, 0)] * 3 for _ in range(round(seconds / match.venue.pitch.frame)))


@pytest.mark.parametrize("way", ["hidden", "carried"])
@pytest.mark.parametrize("lasts", [0.3, 3.0])
def test_a_ball_that_is_picked_up_halts_a_line_up_as_stale_vision_does(match, way, lasts):
    match.rig.scene.place_robot(2, 0.5, 0.5, 0.0)
    match.wait(0.5)
    match.restart()
    match.wait(0.4)
    assert any(wheels(match)[2])
    match.rig.flaws.hidden_ball = way == "hidden"
    match.rig.scene.place_ball(0.0, -0.3 * (way == "carried"))
    match.wait(0.24)
    assert stays_still(match, lasts) and any("is lining up, and the ball" in line for line in match.log)
    match.rig.flaws.hidden_ball = False
    match.rig.scene.place_ball(0.0, 0.0)
    assert stays_still(match, 0.5) == (lasts > 1) and match.venue.seen.game.phase == Phase.STOPPED


@pytest.mark.parametrize("resume", ["play_on", "start"])
def test_the_referees_timers_start_afresh_after_a_stop(match, resume):
    venue, limit = match.venue, match.venue.pitch.rules.deadlock_time
    match.rig.scene.place_ball(0.1, -0.4)
    match.wait(0.5)
    venue.play_on(match.rig.now)
    for _ in range(3):  # Together these outlast the crowd's timer too.
        match.wait(limit - 0.5)
        assert venue.guard.armed
        venue.stop()
        getattr(venue, resume)(match.rig.now)
    match.wait(limit + 0.5)
    assert "free ball" in match.log[-1]


def test_driving_by_hand_goes_through_the_guard(match):
    def hold_key(speed=3.0):
        twist = SimpleNamespace(linear=SimpleNamespace(x=speed, z=0.0), angular=SimpleNamespace(z=0.0))
        match.venue.teleops[1].hear(twist, match.rig.now)
        match.step()
        return wheels(match)[1]

    assert hold_key() == (0, 0)
    match.venue.play_on(match.rig.now)
    assert hold_key() == (0.5, 0.5)
    match.wait(0.22)
    assert stays_still(match, 0.5) and hold_key(-0.2) == (-0.2, -0.2)
    with pytest.raises(BadInput, match="expected numbers"):
        hold_key(math.nan)
    assert stays_still(match, 0.1)
    match.venue.emergency_stop()
    assert hold_key() == (0, 0)
