"""Real robots under a camera whose pictures a test can falsify."""

import math
import random

import pytest

from soccer_brains.geometry import Vec, polar, wrapped
from soccer_brains.observation import Command, robot_names
from soccer_bringup.backends.hardware.file import load_hardware
from soccer_bringup.backends.hardware.game.match import HardwareMatch
from soccer_bringup.backends.hardware.vision.ssl_vision import packet_class

pytest.importorskip("google.protobuf", reason="camera packets need protobuf")

NAMES, TICK, LATENCY = robot_names(3), 0.002, 0.05
POSES = [(-0.6, 0.1, 1.5), (-0.35, -0.3, 0.3), (-0.15, 0.25, -2), (0.62, 0.3, 1), (0.4, -0.42, 3), (0.2, -0.1, -1)]
SOURCES = ["camera", "two cameras", "poses"]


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
