"""Frozen poses, and robots that are seen in the wrong place."""

import math
import random

import pytest
from bringup.backends.hardware.faulty_camera import NAMES, POSES, SOURCES, Lab

from soccer_brains.errors import BadInput
from soccer_brains.geometry import distance


def mirror(x, y):
    def flip(poses):
        return [(x * a, y * b, math.atan2(y * math.sin(c), x * math.cos(c))) for a, b, c in poses]

    return lambda poses, balls: (flip(poses), [(x * a, y * b) for a, b in balls])


def turn(index, angle):
    return lambda poses, balls: ([(x, y, h + angle * (n == index)) for n, (x, y, h) in enumerate(poses)], balls)


def swap(*cycle):
    shown = dict(zip(cycle, cycle[1:] + cycle[:1], strict=True))
    return lambda poses, balls: ([poses[shown.get(index, index)] for index in range(len(poses))], balls)


GLITCHES = {
    "half turn": mirror(-1, -1),
    "mirrored ends": mirror(-1, 1),
    "mirrored sides": mirror(1, -1),
    "turned heading": turn(1, math.pi),
    "opponent's turned heading": turn(4, math.pi),
    "swapped teammates": swap(1, 2),
    "swapped with an opponent": swap(1, 5),
    "swapped opponents": swap(3, 4),
}


@pytest.mark.parametrize("source", ["camera", "poses"])
@pytest.mark.parametrize("wheels", [(0.01, 0.01), (0.05, 0.05), (-0.03, 0.03), (0.09, 0), (0.2, 0.5)])
@pytest.mark.parametrize("standing", [False, True], ids=["driving", "setting off"])
def test_a_frozen_pose_halts_its_robot_in_time_at_any_speed(tmp_path, source, wheels, standing):
    lab = Lab(tmp_path, source)
    lab.wanted[:2] = (0.1, -0.1), (0, 0) if standing else wheels
    lab.run(1)
    lab.frozen[1] = None
    lab.run(0.5 * standing)
    lab.wanted[1] = wheels
    lab.run(0.04)
    assert lab.driving == [0, 1]
    lab.run(0.2)
    assert lab.driving == [0] and lab.log[-1].startswith("red_1 halts: it is seen in the very same pose")


@pytest.mark.parametrize("pixel", [0.0, 0.003])
@pytest.mark.parametrize("rate", [30, 60])
def test_a_camera_without_noise_halts_no_robot_that_creeps_stops_and_starts(tmp_path, pixel, rate):
    lab, rng = Lab(tmp_path, noise=0, pixel=pixel, rate=rate), random.Random(2)
    for _ in range(60):
        for index in range(3):
            speed = rng.choice([0, 0, 0.004, 0.02, 0.1]) * rng.choice([-1, 1])
            lab.wanted[index] = speed, speed * rng.choice([-1, 0, 1])
        lab.run(rng.choice([0.02, 0.1, 0.2, 0.6]))
    assert not [line for line in lab.log if "halts" in line]


@pytest.mark.parametrize("glitch", GLITCHES)
@pytest.mark.parametrize(
    ("source", "rate", "moving"),
    [("camera", 60, False), ("camera", 30, True), ("two cameras", 60, True), ("poses", 60, True)],
)
def test_wrong_pictures_alone_or_in_bursts_move_no_track_and_halt_nobody(tmp_path, glitch, source, rate, moving):
    lab = Lab(tmp_path, source, rate=rate)
    if moving:
        lab.circle()
    for wrong, right in [(1, 29), (2, 8), (rate // 15, 8), *[(1, 2)] * 4, (0, 8)]:
        for lab.glitch, pictures in ((GLITCHES[glitch], wrong), (None, right)):
            for _ in lab.frames(pictures / rate):
                off, askew = lab.errors()
                assert off < (0.07 if moving else 0.03) and askew < (1.0 if moving else 0.2)
                assert distance(lab.game.seen.ball.position, lab.ball) < 0.03
    assert not [line for line in lab.log if "red_" in line or "blue_" in line]


def test_neighbours_that_touch_are_not_swapped_by_a_slow_camera(tmp_path):
    lab = Lab(tmp_path, poses=[POSES[0], (0, 0, 0), (0, 0.078, 0)], rate=20)
    for lab.glitch in [swap(1, 2), None, None] * 5:
        assert all(lab.errors()[0] < 0.03 for _ in lab.frames(0.05))


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("index", [1, 4])
@pytest.mark.parametrize("move", [(0.1, 0, 0), (0, 0, math.pi), (0.1, 0.8, 2), (0, 0.6, -0.6)])
def test_a_robot_that_is_moved_by_hand_is_followed_in_time(tmp_path, source, index, move):
    lab = Lab(tmp_path, source)
    lab.poses[index] = tuple(a + b for a, b in zip(lab.poses[index], move, strict=True))
    lab.run(0.2)
    assert lab.errors()[0] < 0.03 and lab.errors()[1] < 0.2
    lab.wanted = [(0.1, -0.1)] * 6
    lab.run(1.5)
    assert lab.driving == [0, 1, 2]


@pytest.mark.parametrize("speed", [0.5, 2.5])
def test_a_robot_is_followed_when_it_is_carried_over_another(tmp_path, speed):
    lab = Lab(tmp_path, poses=[POSES[0], (0, -0.4, 0), (0, 0, 1)])
    for _ in lab.frames(0.8 / speed):
        lab.poses[1] = 0, lab.poses[1][1] + speed * 0.02, 0
    lab.run(0.2)
    assert lab.errors()[0] < 0.03 and not [line for line in lab.log if "swapped" in line]


def test_two_robots_may_be_exchanged_by_hand(tmp_path):
    lab = Lab(tmp_path)
    lab.glitch = lambda poses, balls: ([poses[0], None, None, *poses[3:]], balls)
    lab.run(0.8)
    lab.glitch, lab.poses[1:3] = None, (lab.poses[2], lab.poses[1])
    lab.run(0.2)
    assert lab.errors()[0] < 0.03 and lab.game.play_on(lab.now) == "playing"


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize(
    ("glitch", "named", "words"),
    [
        (swap(1, 2), [1, 2], "swapped"),
        (swap(1, 5), [1, 5], "swapped"),
        (swap(3, 4), [3, 4], "swapped"),
        (swap(0, 2, 4), [0, 2, 4], "swapped"),
        (mirror(-1, -1), range(6), "mirrored"),
        (mirror(-1, 1), range(6), "mirrored"),
        (mirror(1, -1), range(1, 5), "mirrored"),
    ],
)
def test_a_lasting_swap_or_mirror_halts_those_robots_and_is_named(tmp_path, source, glitch, named, words):
    lab = Lab(tmp_path, source)
    lab.circle()
    lab.glitch, sound = glitch, [index for index in range(3) if index not in named and words == "swapped"]
    lab.run(0.24)
    assert all(lab.driving == sound for _ in lab.frames(3))
    for index in named:
        assert len([line for line in lab.log if line.startswith(f"vision: {NAMES[index]} ") and words in line]) == 1
    try:
        answer = lab.game.play_on(lab.now)
    except BadInput as refusal:
        answer = str(refusal)
    lab.run(0.1)
    assert lab.driving == sound and (words in answer or len(sound) == 3)
    lab.glitch = None
    lab.run(0.4)
    assert lab.game.play_on(lab.now) == "playing" and lab.errors()[0] < 0.07
    assert lab.game.referee.score == "red 0 - 0 blue"


def test_a_swap_outlasts_other_glitches_and_is_forgotten_when_the_robots_are_hidden(tmp_path):
    lab = Lab(tmp_path)
    swapped = swap(1, 2)
    for lab.glitch, seconds in ((swapped, 0.5), (mirror(-1, -1), 0.04), (None, 0.02), (swapped, 1)):
        lab.run(seconds)
    assert "red_1 is mistaken for red_2" in lab.game.play_on(lab.now)
    lab.glitch = lambda poses, balls: ([poses[0], None, None, *poses[3:]], balls)
    lab.run(2.2)
    lab.glitch = swapped
    lab.run(0.2)
    assert lab.game.play_on(lab.now) == "playing"


@pytest.mark.parametrize("poses", [POSES, POSES[:1]], ids=["six robots", "one robot"])
def test_a_camera_that_comes_back_mirrored_drives_nobody(tmp_path, poses):
    lab = Lab(tmp_path, poses=poses)
    lab.circle()
    lab.glitch = lambda poses, balls: ([], [])
    lab.run(0.5)
    lab.glitch = mirror(-1, 1)
    assert not any(lab.driving for _ in lab.frames(2))
    assert "vision: red_0 is in a mirrored picture" in lab.log
