"""Robots in MuJoCo that do not move as they are told to, and sound ones that are merely blocked."""

import math

import pytest

pytest.importorskip("mujoco", reason="the simulated hardware needs MuJoCo")

from doubles.calibration import TRUTH, hidden
from doubles.hardware import MujocoMatch, everyone_driven

from soccer_brains.observation import Command
from soccer_bringup.backends.hardware.file import load_hardware
from soccer_bringup.backends.hardware.game.health import camera_health, robot_health

EXAMPLE = load_hardware("vsss3")


class Lab(MujocoMatch):
    """Red 1 and red 2 weave to and fro in the open, each in its own way, unless `wheels` is changed."""

    def __init__(self, hardware=EXAMPLE, places=((1, -0.3, 0.35, 0.0), (2, 0.3, -0.35, 0.0)), **more):
        hardware.pitch.rules.deadlock_time = 1000
        super().__init__(hardware, "idle", "idle", **more)
        for place in places:
            self.physical.scene.place_robot(*place)
        want = self.game.guard.want
        self.game.guard.want = lambda index, _, at: want(index, self.wheels(index, at), at)
        self.wait(0.4)
        self.game.play_on(self.physical.now)

    def wheels(self, index, at):
        ahead, turn = 0.3 * math.sin((3 + index) * at + index), 0.2 * math.sin((7 - 2 * index) * at)
        return Command(left=ahead - turn, right=ahead + turn) if index in (1, 2) else Command()

    def faults(self):
        return {each.name: each.fault for each in robot_health(self.game, self.physical.now) if each.fault}


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("flat", "battery is flat"),
        ("swapped", "wheels are swapped"),
        ("left_reversed", "left wheel were reversed"),
        ("left_dead", "left wheel were dead"),
        ("wrong_radio", "ids are swapped"),
    ],
)
def test_a_fault_is_named_and_disarms_its_robot_until_the_next_start(fault, words):
    lab, named = Lab(), {"red_1", "red_2"} if fault == "wrong_radio" else {"red_1"}
    lab.physical.imperfections.wiring = {1: {fault}}
    lab.wait(3.5)
    lab.physical.imperfections.wiring = {}
    lab.wait(0.5)
    assert lab.faults().keys() == named and all(words in each for each in lab.faults().values())
    assert lab.game.guard.armed_robots == {0, 1, 2} - {int(name[-1]) for name in named}
    lab.game.play_on(lab.physical.now)
    lab.wait(1)
    assert not lab.faults()


def test_a_delay_that_has_drifted_is_measured_and_a_far_longer_one_halts_the_robots():
    lab = Lab()
    lab.wait(3)
    assert camera_health(lab.game, lab.physical.now)[:2] == pytest.approx((59, 0.06), rel=0.2)
    assert not lab.game.motion.drift
    lab.physical.imperfections.radio_delay += 0.06
    lab.wait(7)
    camera = camera_health(lab.game, lab.physical.now)
    assert camera.delay == pytest.approx(0.12, abs=0.02) and "the delay is" in camera.fault and not lab.faults()
    lab.physical.imperfections.radio_delay += 0.24
    lab.wait(3)
    assert "later than the hardware file's delay" in lab.faults()["red_1"]


def test_robots_that_are_far_from_their_pitch_file_raise_no_alarm():
    truth, imperfections = hidden(TRUTH)
    lab = Lab(truth=truth, imperfections=imperfections)
    lab.wait(5)
    assert not lab.faults()


def test_pushing_a_wall_a_robot_or_a_pinned_ball_is_no_stall_but_failing_to_back_away_is():
    places = (0, -0.3, 0.55, math.pi / 2), (1, 0.2, -0.3, 0.0), (4, 0.3, -0.3, math.pi), (2, 0.3, 0.55, math.pi / 2)
    lab, speed = Lab(everyone_driven(EXAMPLE), places), 0.3
    lab.physical.scene.place_ball(0.3, 0.62)
    lab.wheels = lambda index, _: Command(left=speed, right=speed) if index in (0, 1, 2, 4) else Command()
    lab.wait(2.5)
    assert not lab.faults() and lab.physical.scene.robot(0).y > 0.6
    lab.physical.imperfections.wiring, speed = {0: {"flat"}}, -0.2
    lab.wait(1.4)
    assert list(lab.faults()) == ["red_0"]
