"""Driving on two wheels."""

import math

from soccer_brains.geometry import Vec, angle_to, clamp, sign
from soccer_brains.player import Player
from soccer_brains.world import Robot, World

SLANT = 0.6  # The tangent of the most that a sliding robot turns off its line to get back onto it.


def set_wheels(me: Player, world: World, robot: Robot, speed: float, spin: float) -> None:
    """Turn at `spin`, and use what the motors have left to approach `speed`."""
    build = robot.build
    turn = clamp(spin * build.axle / 2, -build.top_speed, build.top_speed)
    grip = build.acceleration * world.pitch.frame
    spare = max(grip - abs(turn - robot.spin * build.axle / 2), 0.3 * grip)
    most = build.top_speed - abs(turn)
    speed = clamp(clamp(speed, robot.speed - spare, robot.speed + spare), -most, most)
    me.command.left, me.command.right = speed - turn, speed + turn


def overshoot(robot: Robot) -> float:
    """How much further the robot turns if it stops its wheels now."""
    return robot.spin * abs(robot.spin) * robot.build.axle / (4.0 * robot.build.turning)


def spin_for(me: Player, robot: Robot, error: float) -> float:
    return clamp((error - overshoot(robot)) * me.skills.turn_gain, -me.skills.top_spin, me.skills.top_spin)


def steer(me: Player, world: World, robot: Robot, way: Vec, speed: float) -> None:
    """Go along `way`, tail first if `speed` is negative, slowing for as long as the robot points elsewhere."""
    nose = robot.facing * sign(speed)
    error = angle_to(nose, way)
    aligned = max(0.0, 1.0 - error * error * 0.6)
    set_wheels(me, world, robot, speed * aligned, spin_for(me, robot, error))


def face(me: Player, world: World, robot: Robot, point: Vec) -> None:
    steer(me, world, robot, point - robot.position, 0.0)


def stopping_speed(me: Player, world: World, robot: Robot, span: float) -> float:
    """The speed from which the robot can still stop within `span`."""
    braking = me.skills.braking * robot.build.braking
    lag = braking * world.pitch.frame  # The robot drives on for a frame before it can brake.
    return min(robot.build.top_speed, math.sqrt(lag * lag + 2.0 * braking * span) - lag)


def braked(speed: float, braking: float, time: float) -> float:
    """How far a wheel rolls in that time."""
    time = min(time, abs(speed) / braking)
    return (speed - sign(speed) * braking * time / 2) * time


def spin_on_spot(me: Player, robot: Robot, rate: float) -> None:
    """Spin on the spot, at `rate` in rad/s to the left."""
    me.command.right = clamp(rate * robot.build.axle / 2, -robot.build.top_speed, robot.build.top_speed)
    me.command.left = -me.command.right
