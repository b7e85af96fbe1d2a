"""How the predictive keeper drives: nose or tail first, and as fast as its motors allow."""

import math

from soccer_brains.geometry import Vec, angle_to, clamp, dot, sign
from soccer_brains.player import Player
from soccer_brains.skills.drive import overshoot, set_wheels
from soccer_brains.world import Robot, World

TURN_GAIN = 0.8  # The share of a small heading error that the keeper takes out in one frame.


def drive_along(me: Player, world: World, robot: Robot, axis: Vec, speed: float) -> None:
    """Turn whichever end is nearer onto `axis`, at a speed that is positive nose first."""
    error = angle_to(robot.facing, axis * sign(dot(axis, robot.facing)))
    set_wheels(me, world, robot, speed, (error - overshoot(robot)) * (TURN_GAIN / world.pitch.frame))


def speed_to_cover(robot: Robot, span: float, time: float) -> float:
    """The speed to ramp to and then hold, so as to be `span` further ahead after that time."""
    build, shortfall = robot.build, span - robot.speed * time
    ramp = time - math.sqrt(max(0.0, time * time - 2.0 * abs(shortfall) / build.acceleration))
    return clamp(robot.speed + sign(shortfall) * build.acceleration * ramp, -build.top_speed, build.top_speed)


def speed_to_stop(robot: Robot, span: float, frame: float) -> float:
    """The highest speed for this frame from which the robot can still stop `span` further ahead."""
    braking = robot.build.braking
    lag, rest = 0.7 * braking * frame, span - 0.3 * robot.speed * frame
    return sign(rest) * (math.sqrt(lag * lag + 2.0 * braking * abs(rest)) - lag)
