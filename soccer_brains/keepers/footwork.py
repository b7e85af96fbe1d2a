"""How the predictive keeper drives: to and fro across the ball's line, without turning round."""

import math

from soccer_brains.geometry import Vec, angle_to, clamp, dot, relative, rotated, sign, unit
from soccer_brains.keepers.reach import Stance
from soccer_brains.pitch import GRAVITY, only_pushes
from soccer_brains.player import Player
from soccer_brains.prediction.flight import Crossing
from soccer_brains.skills.drive import drive_to, overshoot, set_wheels, steer, stopping_speed
from soccer_brains.world import Robot, World

HORIZON = 0.2  # It aims to be on the ball's line this soon, even if the ball takes longer.
SLANT = 0.6  # The tangent of the most that it turns off its stance to gain or lose depth.
CHEST = 0.75  # It jumps to meet the ball at this share of its height.


def rush(me: Player, world: World, robot: Robot, at: Crossing) -> None:
    """Drive straight, so as to be on the crossing when the ball is."""
    build, time = robot.build, clamp(at.time, world.pitch.frame, HORIZON)
    shortfall = dot(robot.facing, at.point - robot.position) - robot.speed * time
    ramp = time - math.sqrt(max(0.0, time * time - 2.0 * abs(shortfall) / build.acceleration))
    set_wheels(me, world, robot, robot.speed + sign(shortfall) * build.acceleration * ramp, 0.0)


def take_off(world: World, robot: Robot, at: Crossing) -> float:
    """The jump to make now for a high ball, or 0. It jumps late, since wheels do nothing in the air."""
    pitch, build = world.pitch, robot.build
    centre, top = at.height + pitch.ball.radius, pitch.jumping.top_speed
    if not build.jumps or centre < build.height - pitch.ball.radius / 2 or at.time > top / GRAVITY + pitch.frame:
        return 0.0
    lift, later = centre - CHEST * build.height, at.time - pitch.frame
    if later > pitch.frame and (top - GRAVITY * later / 2) * later > lift:
        return 0.0
    return min(top, lift / at.time + GRAVITY * at.time / 2)


def dash(me: Player, world: World, robot: Robot, target: Vec) -> None:
    """To the target, nose or tail first."""
    if only_pushes(robot.build):
        drive_to(me, world, robot, target, target, world.ball.position)
        return
    way = target - robot.position
    steer(me, world, robot, way, stopping_speed(me, world, robot, abs(way)) * sign(dot(robot.facing, way)))


def take_stance(me: Player, world: World, robot: Robot, stance: Stance, calm: bool) -> None:
    """Unless all is calm or it is far out of place, it keeps the stance's heading on the way."""
    size = robot.build.size
    axis = stance.facing * sign(dot(stance.facing, robot.facing))
    error = relative(stance.position - robot.position, axis)
    if abs(error.y) > size * (0.6 if calm else 2.0):
        dash(me, world, robot, stance.position)
        return
    speed = stopping_speed(me, world, robot, abs(error.x)) * sign(error.x)
    slant = clamp(error.y / size, -1.0, 1.0) * clamp(error.x / (0.25 * size), -1.0, 1.0) * SLANT
    turn = angle_to(robot.facing, rotated(unit(Vec(1.0, slant)), axis)) - overshoot(robot)
    spin = clamp(turn * me.skills.turn_gain, -me.skills.top_spin, me.skills.top_spin)
    set_wheels(me, world, robot, speed * max(0.0, 1.0 - turn * turn), spin)
