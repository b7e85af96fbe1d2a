"""Driving with either face first."""

from soccer_brains.geometry import Vec, angle_to, clamp, dot, relative, rotated, sign, unit
from soccer_brains.player import Player
from soccer_brains.skills.drive import SLANT, spin_for, stopping_speed
from soccer_brains.skills.pushing.bounds import free_run, within_bounds
from soccer_brains.skills.pushing.steering import command_wheels, cornering_speed
from soccer_brains.world import Robot, World

ACROSS = Vec(0.0, 1.0)  # The facing of a keeper.
FACE_HYSTERESIS = 0.26  # At top speed a robot changes faces only for a way whose cosine is below minus this.
STEERING_SHARE = 0.9  # The share of `turn_gain` that the robot steers with.
MAX_HEADING_ERROR = 1.33  # The robot stands and turns when it points this far off its way, in rad.
HARDEST_BRAKING = 0.6  # The most of `braking` that it counts on, since it steers as it brakes.


def _safe_speed(me: Player, world: World, robot: Robot, span: float) -> float:
    return stopping_speed(me, world, robot, span * min(HARDEST_BRAKING / me.skills.braking, 1.0))


def drive_to(me: Player, world: World, robot: Robot, target: Vec, via: Vec, look_at: Vec) -> None:
    """Drive to `target` by way of `via`, and there turn to `look_at`. A keeper stays side on."""
    span = abs(target - robot.position)
    if robot.keeper:
        slide(me, world, robot, target, ACROSS)
    elif span < 0.5 * robot.build.size:
        drive_either_way(me, world, robot, look_at - robot.position, 0.0)
    else:
        way = within_bounds(world, robot, via - robot.position)
        drive_either_way(me, world, robot, way, _safe_speed(me, world, robot, span))


def drive_either_way(me: Player, world: World, robot: Robot, way: Vec, pace: float) -> None:
    """Go along `way` with whichever face is nearer it, and no faster than the tyres would hold in the bend."""
    build = robot.build
    leading = sign(dot(robot.facing, unit(way)) + FACE_HYSTERESIS * robot.speed / build.top_speed)
    error = angle_to(robot.facing * leading, way)
    spin = spin_for(me, robot, error) * STEERING_SHARE
    pace = min(pace * max(0.0, 1.0 - (error / MAX_HEADING_ERROR) ** 2), cornering_speed(build, spin))
    safe = _safe_speed(me, world, robot, free_run(world, robot, robot.facing * leading))
    command_wheels(me, world, robot, (leading * min(pace, safe), spin))


def slide(me: Player, world: World, robot: Robot, spot: Vec, facing: Vec) -> None:
    """Go to the spot and stay lined up with `facing`, ready to go either way."""
    size, axis = robot.build.size, facing * sign(dot(facing, robot.facing))
    error = relative(spot - robot.position, axis)
    if abs(error.y) > 0.4 * size + 0.5 * abs(error.x):
        drive_either_way(me, world, robot, spot - robot.position, _safe_speed(me, world, robot, abs(error)))
        return
    slant = SLANT * clamp(error.y / size, -1.0, 1.0) * clamp(2.0 * error.x / size, -1.0, 1.0)
    askew = angle_to(robot.facing, rotated(Vec(1.0, slant), axis))
    pace = min(_safe_speed(me, world, robot, abs(error.x)), me.skills.turn_gain * abs(error.x))
    speed = pace * sign(error.x) * max(0.0, 1.0 - askew * askew)
    command_wheels(me, world, robot, (speed, spin_for(me, robot, askew)))
