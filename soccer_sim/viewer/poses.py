"""Ball and robots as rigid bodies in three dimensions, worked out in compiled code for whoever records every frame."""

import math

from soccer_brains.native import Record, Slots, slots
from soccer_brains.observation import Observation
from soccer_brains.pitch import Pitch
from soccer_sim.physics.scene import MAX_ROBOTS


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


def new_bodies(pitch: Pitch) -> Bodies:
    bodies = Bodies(ball_radius=pitch.ball.radius)
    bodies.transforms.count = bodies.twists.count = 1 + 2 * pitch.players
    bodies.transforms[0].rotation.w = 1.0
    return bodies


def describe(bodies: Bodies, seen: Observation) -> None:
    ball = seen.ball
    _put(bodies.transforms[0].translation, ball.position.x, ball.position.y, ball.height + bodies.ball_radius)
    _put(bodies.twists[0].linear, ball.velocity.x, ball.velocity.y, ball.climb)
    for index, robot in enumerate(seen.robots):
        pose, twist = bodies.transforms[1 + index], bodies.twists[1 + index]
        _put(pose.translation, robot.position.x, robot.position.y, robot.height)
        cos, sin = math.cos(robot.heading / 2), math.sin(robot.heading / 2)
        upright, tipped = math.cos(robot.lean / 2), -math.sin(robot.lean / 2)
        _put(pose.rotation, cos * tipped, sin * tipped, sin * upright)
        pose.rotation.w = cos * upright
        _put(twist.linear, robot.speed * math.cos(robot.heading), robot.speed * math.sin(robot.heading), 0.0)
        twist.angular.z = robot.spin


def _put(vector: Vector, x: float, y: float, z: float) -> None:
    vector.x, vector.y, vector.z = x, y, z
