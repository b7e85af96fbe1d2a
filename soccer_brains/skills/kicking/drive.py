"""Driving to a place, for a robot that plays with its front."""

from soccer_brains.geometry import TINY, Vec, angle_to, clamp, dot, relative, rotated, sign, unit
from soccer_brains.player import Player
from soccer_brains.skills.drive import SLANT, face, overshoot, set_wheels, spin_for, steer, stopping_speed
from soccer_brains.world import Robot, World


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


def dash(me: Player, world: World, robot: Robot, target: Vec) -> None:
    """Drive straight to the target, nose or tail first."""
    way = target - robot.position
    steer(me, world, robot, way, stopping_speed(me, world, robot, abs(way)) * sign(dot(robot.facing, way)))


def slide(me: Player, world: World, robot: Robot, spot: Vec, facing: Vec) -> None:
    """Go to the spot forwards or backwards along `facing`, slanting a little to close a gap to the side."""
    size, axis = robot.build.size, facing * sign(dot(facing, robot.facing))
    error = relative(spot - robot.position, axis)
    speed = stopping_speed(me, world, robot, abs(error.x)) * sign(error.x)
    slant = clamp(error.y / size, -1.0, 1.0) * clamp(error.x / (0.25 * size), -1.0, 1.0) * SLANT
    askew = angle_to(robot.facing, rotated(unit(Vec(1.0, slant)), axis))
    turn = askew - overshoot(robot)
    set_wheels(me, world, robot, speed * max(0.0, 1.0 - turn * turn), spin_for(me, robot, askew))
