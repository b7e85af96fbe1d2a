"""Wrong pictures and frozen poses, through the tracker, the referee and the guard, in simulated time."""

import math
import random

import pytest

from soccer_brains.errors import BadInput
from soccer_brains.geometry import Vec, distance, polar, wrapped
from soccer_brains.observation import Command, robot_names
from soccer_bringup.backends.hardware.file import load_hardware
from soccer_bringup.backends.hardware.match import HardwareMatch
from soccer_bringup.backends.hardware.ssl_vision import packet_class

pytest.importorskip("google.protobuf", reason="camera packets need protobuf")

NAMES, TICK, LATENCY = robot_names(3), 0.002, 0.05
POSES = [(-0.6, 0.1, 1.5), (-0.35, -0.3, 0.3), (-0.15, 0.25, -2), (0.62, 0.3, 1), (0.4, -0.42, 3), (0.2, -0.1, -1)]
SOURCES = ["camera", "two cameras", "poses"]


def mirror(x, y):
    def flip(poses):
        return [(x * a, y * b, math.atan2(y * math.sin(c), x * math.cos(c))) for a, b, c in poses]

    return lambda poses, balls: (flip(poses), [(x * a, y * b) for a, b in balls])


def turn(index, angle):
    return lambda poses, balls: ([(x, y, h + angle * (n == index)) for n, (x, y, h) in enumerate(poses)], balls)


def swap(*cycle):
    shown = dict(zip(cycle, cycle[1:] + cycle[:1], strict=True))
    return lambda poses, balls: ([poses[shown.get(index, index)] for index in range(len(poses))], balls)


def ball_at(*balls):
    return lambda poses, _: (poses, balls)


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


class Lab:
    """Robots that follow their commands, under a camera whose pictures `glitch` changes. Red is driven."""

    def __init__(self, folder, source="camera", poses=POSES, rate=60, noise=0.002, pixel=0.0, seed=1):
        seen_by = "pose: {name}_pose" if source == "poses" else "id: {name[4]}"
        robots = [
            f"  {name}: {{{seen_by.format(name=name[:3] + name[-2:])}{f', topic: {name}' * (index < 3)}}}"
            for index, name in enumerate(NAMES)
        ]
        vision = "poses: {ball: ball}" if source == "poses" else "camera:"
        (folder / "pitch.yaml").write_text("base: vsss3\nrules: {deadlock_time: 1000}")
        (folder / "lab.yaml").write_text("\n".join(["pitch: pitch.yaml", vision, "robots:", *robots]))
        self.hardware, self.log = load_hardware(str(folder / "lab.yaml")), []
        self.game = HardwareMatch(self.hardware, 600, self.log.append, self.log.append)
        self.source, self.rate, self.noise, self.pixel, self.rng = source, rate, noise, pixel, random.Random(seed)
        self.poses, self.ball, self.velocity = list(poses), Vec(0.1, 0.45), Vec(0, 0)
        self.wanted, self.wheels = [(0.0, 0.0)] * 6, [(0.0, 0.0)] * 6
        self.ticks, self.pictures, self.cable, self.glitch, self.frozen, self.sent = 0, 0, [], None, {}, {}
        self.run(0.6)
        self.game.play_on(self.now)

    @property
    def now(self):
        return self.ticks * TICK

    @property
    def driving(self):
        return [index for index, command in self.sent.items() if command.left or command.right]

    def circle(self):
        self.wanted = [(0.15, 0.45)] * 6
        self.run(0.5)

    def run(self, seconds):
        for _ in self.frames(seconds):
            pass

    def frames(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.ticks += 1
            self._move()
            if self.now >= self.pictures / self.rate:
                self.pictures += 1
                self.cable.append((self.now + LATENCY, *self._packet()))
            while self.cable and self.cable[0][0] <= self.now:
                self._deliver(*self.cable.pop(0)[1:])
            if self.ticks % 10 == 0:
                self.game.tick(self.now)
                for index in range(3):
                    self.game.guard.want(
                        index, Command(left=self.wanted[index][0], right=self.wanted[index][1]), self.now
                    )
                self.sent = self.game.commands(self.now)
                yield

    def errors(self):
        """The worst error in a position and in a heading."""
        pairs = list(zip(self.game.seen.robots, self.poses, strict=False))
        return (
            max(math.dist(robot.position, pose[:2]) for robot, pose in pairs),
            max(abs(wrapped(robot.heading - pose[2])) for robot, pose in pairs),
        )

    def _move(self):
        for index, (x, y, heading) in enumerate(self.poses):
            goal = (self.sent[index].left, self.sent[index].right) if index in self.sent else self.wanted[index]
            pairs = zip(self.wheels[index], goal, strict=True)
            left, right = self.wheels[index] = [a + max(-5 * TICK, min(b - a, 5 * TICK)) for a, b in pairs]
            at = Vec(x, y) + polar(heading) * ((left + right) / 2 * TICK)
            self.poses[index] = *at, wrapped(heading + (right - left) / 0.07 * TICK)
        self.ball += self.velocity * TICK
        if self.ball.x > 0.828:  # The ball bounces off the back of the goal.
            self.ball, self.velocity = Vec(0.828, self.ball.y), self.velocity * -0.5

    def _packet(self):
        def measured(number, scale=1):
            number = self.rng.gauss(number, scale * self.noise)
            return round(number / (scale * self.pixel)) * scale * self.pixel if self.pixel else number

        poses = [(measured(x), measured(y), measured(heading, 10)) for x, y, heading in self.poses]
        for index, pose in self.frozen.items():
            poses[index] = self.frozen[index] = pose or poses[index]
        picture = poses, [tuple(map(measured, self.ball))]
        return self.glitch(*picture) if self.glitch else picture

    def _deliver(self, poses, balls):
        vision, robots = self.game.vision, [(n, pose) for n, pose in enumerate(poses) if pose]
        if self.source == "poses":
            for index, (x, y, heading) in robots:
                vision.add_pose(self.hardware.robots[index].marker, Vec(x, y), heading, self.now, self.now)
            for ball in balls[:1]:
                vision.add_pose("ball", Vec(*ball), 0.0, self.now, self.now)
            return
        for camera, side in enumerate((-1, 1) if self.source == "two cameras" else (0,)):
            packet = packet_class()()
            frame = packet.detection
            frame.t_capture, frame.camera_id = self.now, camera
            for index, (x, y, heading) in robots:
                if x * side > -0.2:
                    team = frame.robots_blue if index > 2 else frame.robots_yellow
                    team.add(robot_id=index % 3, x=1000 * x, y=1000 * y, orientation=heading)
            for x, y in balls:
                if x * side > -0.2:
                    frame.balls.add(x=1000 * x, y=1000 * y)
            vision.add_packet(packet.SerializeToString(), self.now)


# Frozen poses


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


# Robots that are seen in the wrong place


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


# Goals


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize(("hidden", "shown"), [(0, 0.04), (0.06, 0.04), (0.06, 0.5), (0.1, 3), (1, 0.1)])
def test_a_false_ball_in_the_goal_is_no_goal(tmp_path, source, hidden, shown):
    lab = Lab(tmp_path, source)
    for lab.glitch, seconds in ((ball_at(), hidden), (ball_at((0.8, 0.05)), shown), (None, 0.5)):
        for _ in lab.frames(seconds):
            assert distance(lab.game.seen.ball.position, lab.ball) < 0.03 or not lab.game.guard.armed
    assert lab.game.referee.score == "red 0 - 0 blue" and lab.game.guard.armed == (shown < 2)


def test_nor_is_one_that_flickers(tmp_path):
    lab = Lab(tmp_path)
    for lab.glitch in [ball_at((0.8, 0.05)), ball_at()] * 8:
        lab.run(0.1)
    assert lab.game.referee.score == "red 0 - 0 blue"


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("speed", [0.5, 1.8, 3.2])
@pytest.mark.parametrize("hidden", [(0, 0), (0.3, 0.6), (0.3, 0.75), (0, 0.6), (0, 0.75)], ids=str)
def test_a_shot_scores_though_it_is_hidden_and_bounces_out(tmp_path, source, speed, hidden):
    lab = Lab(tmp_path, source)
    lab.ball = Vec(0.1, 0.1)
    lab.run(0.3)
    lab.glitch = lambda poses, balls: (poses, [] if hidden[0] < lab.ball.x < hidden[1] else balls)
    lab.velocity = Vec(speed, 0)
    lab.run(0.65 / speed + 0.4)
    assert lab.game.referee.score == "red 1 - 0 blue"


def test_a_hidden_shot_that_is_next_seen_at_rest_in_the_goal_scores(tmp_path):
    lab = Lab(tmp_path)
    lab.glitch = ball_at()
    lab.run(0.6)
    lab.glitch, lab.ball = None, Vec(0.8, 0.05)
    lab.run(0.3)
    assert lab.game.referee.score == "red 1 - 0 blue"


@pytest.mark.parametrize("source", SOURCES)
def test_a_ball_that_is_placed_by_hand_is_followed_in_time(tmp_path, source):
    lab = Lab(tmp_path, source)
    for lab.ball in (Vec(0.7, 0), Vec(-0.61, -0.2), Vec(0, 0)):
        lab.run(0.2)
        assert distance(lab.game.seen.ball.position, lab.ball) < 0.04
    assert lab.game.referee.score == "red 0 - 0 blue"
