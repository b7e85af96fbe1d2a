"""Driving on two wheels."""

import math

from soccer_brains.geometry import TINY, Vec, angle_to, clamp, dot, sign
from soccer_brains.player import Player
from soccer_brains.world import Robot, World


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
    return robot.spin * abs(robot.spin) * robot.build.axle / (4.0 * robot.build.acceleration)


def _spin_for(me: Player, robot: Robot, error: float) -> float:
    return clamp((error - overshoot(robot)) * me.skills.turn_gain, -me.skills.top_spin, me.skills.top_spin)


def steer(me: Player, world: World, robot: Robot, way: Vec, speed: float) -> None:
    """Go along `way`, tail first if `speed` is negative, slowing for as long as the robot points elsewhere."""
    nose = robot.facing * sign(speed)
    error = angle_to(nose, way)
    aligned = max(0.0, 1.0 - error * error * 0.6)
    set_wheels(me, world, robot, speed * aligned, _spin_for(me, robot, error))


def face(me: Player, world: World, robot: Robot, point: Vec) -> None:
    steer(me, world, robot, point - robot.position, 0.0)


def stopping_speed(me: Player, world: World, robot: Robot, span: float) -> float:
    """The speed from which the robot can still stop within `span`."""
    braking = me.skills.braking * robot.build.acceleration
    lag = braking * world.pitch.frame  # It drives on for a frame before it can brake.
    return min(robot.build.top_speed, math.sqrt(lag * lag + 2.0 * braking * span) - lag)


def drive_to(me: Player, world: World, robot: Robot, target: Vec, via: Vec, look_at: Vec) -> None:
    """Drive to `target` by way of `via`, backwards if that is quicker, and there turn to `look_at`."""
    span = abs(target - robot.position)
    settled = abs(robot.speed) < 0.05 * robot.build.top_speed
    if span < robot.build.size * (0.6 if settled else 0.25):
        face(me, world, robot, look_at)
        return
    way = via - robot.position
    behind = dot(robot.facing, way) < TINY
    back_up = behind and (span < 4.0 * robot.build.size or dot(look_at - robot.position, way) < 0.0)
    steer(me, world, robot, way, stopping_speed(me, world, robot, span) * (-1.0 if back_up else 1.0))


def braked(speed: float, braking: float, time: float) -> float:
    """How far a wheel rolls in that time."""
    time = min(time, abs(speed) / braking)
    return (speed - sign(speed) * braking * time / 2) * time
