"""Driving on two wheels."""

import math

from soccer_brains.geometry import TINY, Vec, angle_to, clamp, dot, relative, rotated, sign, unit
from soccer_brains.pitch import only_pushes
from soccer_brains.player import Player
from soccer_brains.skills.bounds import free_run, within_bounds
from soccer_brains.world import Robot, World

# For robots that only push.
MOMENTUM = 0.26  # At top speed one changes faces only for a way whose cosine is below minus this.
GENTLY = 0.88  # The share of `turn_gain` that it steers with.
ASKEW = 1.33  # It stands and turns when it points this far off its way, in rad.
CORNERING = 1.33  # The most that it accelerates sideways, as a share of what its wheels can do forwards.
SLANT = 0.6  # The tangent of the most that a keeper turns off its line to get back onto it.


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
    if only_pushes(robot.build):
        _shuttle_to(me, world, robot, target, via, look_at)
        return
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


def _shuttle_to(me: Player, world: World, robot: Robot, target: Vec, via: Vec, look_at: Vec) -> None:
    span = abs(target - robot.position)
    if robot.keeper:
        slide(me, world, robot, target)
    elif span < 0.5 * robot.build.size:
        shuttle(me, world, robot, look_at - robot.position, 0.0)
    else:
        way = within_bounds(world, robot, via - robot.position)
        shuttle(me, world, robot, way, stopping_speed(me, world, robot, span))


def shuttle(me: Player, world: World, robot: Robot, way: Vec, pace: float) -> None:
    """Go along `way` with whichever face is nearer it, and no faster than the tyres would hold in the bend."""
    build = robot.build
    leading = 1.0 if build.kicks else sign(dot(robot.facing, unit(way)) + MOMENTUM * robot.speed / build.top_speed)
    error = angle_to(robot.facing * leading, way)
    spin = _spin_for(me, robot, error) * GENTLY
    pace = min(pace * max(0.0, 1.0 - (error / ASKEW) ** 2), CORNERING * build.acceleration / (abs(spin) + TINY))
    safe = stopping_speed(me, world, robot, free_run(world, robot, robot.facing * leading))
    set_wheels(me, world, robot, leading * min(pace, safe), spin)


def slide(me: Player, world: World, robot: Robot, spot: Vec) -> None:
    """Go to the spot across the pitch, and stay side on to the play, ready to go either way."""
    size, axis = robot.build.size, Vec(0.0, sign(robot.facing.y))
    error = relative(spot - robot.position, axis)
    if abs(error.y) > 0.4 * size + 0.5 * abs(error.x):
        shuttle(me, world, robot, spot - robot.position, stopping_speed(me, world, robot, abs(error)))
        return
    slant = SLANT * clamp(error.y / size, -1.0, 1.0) * clamp(2.0 * error.x / size, -1.0, 1.0)
    askew = angle_to(robot.facing, rotated(Vec(1.0, slant), axis))
    pace = min(stopping_speed(me, world, robot, abs(error.x)), me.skills.turn_gain * abs(error.x))
    set_wheels(me, world, robot, pace * sign(error.x) * max(0.0, 1.0 - askew * askew), _spin_for(me, robot, askew))
