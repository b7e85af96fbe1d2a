"""The numbers that end a state's message, worked out in compiled code and laid out as they are serialized."""

import ctypes
import math

from soccer_brains.native import Record, Slots, compiled, slots
from soccer_brains.observation import Observation
from soccer_brains.pitch import Pitch
from soccer_bringup.ros.messages import turn
from soccer_sim.scene import MAX_ROBOTS

NO_WRENCHES = bytes(4)


class Vector(Record):
    x: float
    y: float
    z: float


class Quaternion(Vector):
    w: float


class Transform(Record):
    translation: Vector
    rotation: Quaternion


class Twist(Record):
    linear: Vector
    angular: Vector


class Bodies(Record):
    """The ball, then the robots."""

    ball_radius: float
    transforms: Slots[Transform] = slots(1 + MAX_ROBOTS)
    twists: Slots[Twist] = slots(1 + MAX_ROBOTS)


def describe(bodies: Bodies, seen: Observation) -> None:
    ball = seen.ball
    _put(bodies.transforms[0].translation, ball.position.x, ball.position.y, ball.height + bodies.ball_radius)
    _put(bodies.twists[0].linear, ball.velocity.x, ball.velocity.y, ball.climb)
    for index, robot in enumerate(seen.robots):
        pose, twist = bodies.transforms[1 + index], bodies.twists[1 + index]
        _put(pose.translation, robot.position.x, robot.position.y, robot.height)
        turn(pose.rotation, robot.heading, robot.lean)
        _put(twist.linear, robot.speed * math.cos(robot.heading), robot.speed * math.sin(robot.heading), 0.0)
        twist.angular.z = robot.spin


def _put(vector: Vector, x: float, y: float, z: float) -> None:
    vector.x, vector.y, vector.z = x, y, z


class StateNumbers:
    def __init__(self, pitch: Pitch) -> None:
        self._bodies = bodies = Bodies(ball_radius=pitch.ball.radius)
        bodies.transforms.count = bodies.twists.count = count = 1 + 2 * pitch.players
        bodies.transforms[0].rotation.w = 1.0
        self._describe = compiled(describe)
        transforms, twists = (memoryview(row.items).cast("B") for row in (bodies.transforms, bodies.twists))
        self._parts = (
            transforms[: count * ctypes.sizeof(Transform)],  # type: ignore[arg-type]
            count.to_bytes(8, "little"),
            twists[: count * ctypes.sizeof(Twist)],  # type: ignore[arg-type]
            NO_WRENCHES,
        )

    def of(self, seen: Observation) -> bytes:
        self._describe(self._bodies, seen)
        return b"".join(self._parts)
