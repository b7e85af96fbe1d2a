"""Plays a manoeuvre through a light model of the robot, the ball and the walls, and scores what comes of it."""

from typing import NamedTuple

from soccer_brains.geometry import (
    NEVER,
    ORIGIN,
    TINY,
    Vec,
    clamp,
    cross,
    dot,
    left_of,
    polar,
    relative,
    rotated,
    sign,
    within,
)
from soccer_brains.native import value
from soccer_brains.pitch import Build, Pitch
from soccer_brains.prediction.loose_ball import ROLLING, rebound_of
from soccer_brains.prediction.walls import DIAGONAL, near_walls, wall_contact
from soccer_brains.skills.pushing.manoeuvre import Manoeuvre, Motion, control, motion_of
from soccer_brains.skills.pushing.others import expected_at, gets_past, keep_goal
from soccer_brains.skills.pushing.outcome import ball_value, final_value, foul_rate, pass_value, robot_value, unreceived
from soccer_brains.skills.pushing.planner import Planner
from soccer_brains.skills.pushing.steering import reachable
from soccer_brains.world import Robot, World

# Times are in s.
HORIZON = 1.35  # The robot is followed for this long if it does not touch the ball,
CARRY = 0.45  # or else for this long after its first touch,
FOLLOW_UP = 0.17  # and no longer than this after its last.
ROLL = 0.9  # Then the ball is followed for this long.
COARSE = 0.055  # The longest time step of a robot,
FINE = 0.015  # and the shortest.
CRASH = 0.005  # The cost of each m/s that the robot loses against a wall or a robot, in goals.
TURNOVER = 0.02  # The cost of a ball that another robot stops.
CLEARANCE = 0.55  # A robot meets other robots as a disc of this radius, in body sizes.
SLIP = 0.15  # How readily a wall pushes a robot sideways, compared with along its wheels.
FLUSH = 8.0  # A side lies flat on a wall within the inverse of this angle, in rad.
KEEPER_RANGE = 0.45  # Their keeper moves for a ball within this share of the pitch's length.
LEAST = 0.15  # A rollout ends when the ball is less likely than this to be still free.


@value
class Outcome(NamedTuple):
    worth: float  # In goals.
    struck: float  # The time to the robot's first touch.


def roll_out(planner: Planner, world: World, robot: Robot, plan: Manoeuvre, latest: float) -> Outcome:
    """The expected worth of the ball where it is stopped or ends, less the costs of delay, crashes and fouls.

    A manoeuvre that has not touched the ball by `latest` is given up.
    """
    pitch, build, keeper = world.pitch, robot.build, planner.keeper
    now = driven = motion_of(world, robot)
    time, struck, drives_until, total = 0.0, NEVER, HORIZON, 0.0
    free = 1.0  # The chance that nobody has stopped the ball yet.
    while time < drives_until + ROLL and free > LEAST and abs(now.ball.x) <= pitch.length / 2:
        if time < drives_until:
            step, wanted = _time_step(build, now), control(pitch, build, plan, now, world.time + time)
            now, lost = _drive(world, robot, now, wanted, step, time + step)
            driven, touched = _hit(pitch, build, _roll(pitch, now, step))
            now, total = driven, total - CRASH * lost - step * foul_rate(planner, pitch, driven)
            if touched:
                struck = min(struck, time + step)
                drives_until = min(time + step + FOLLOW_UP, struck + CARRY)
            elif struck == NEVER and time > latest:
                return Outcome(-NEVER, NEVER)
        else:
            step = min(0.6 * build.size / (abs(now.ball_velocity) + TINY), 3.0 * COARSE)
            now = _roll(pitch, now, step)
        time += step
        if keeper.charging or keeper.position.x - now.ball.x < KEEPER_RANGE * pitch.length:
            keeper = keep_goal(pitch, keeper, now, step)
        chance = gets_past(world, robot, keeper, now.ball, time, struck) if struck < NEVER else free
        if chance < free:
            total, free = total + (free - chance) * (ball_value(planner, pitch, now) - TURNOVER), chance
        chance = unreceived(planner, pitch, now) if planner.offering and struck < NEVER else free
        if chance < free:
            total, free = total + (free - chance) * pass_value(planner, pitch), chance
    total += free * final_value(planner, pitch, now, time) + robot_value(planner, pitch, driven, struck, HORIZON)
    return Outcome(total, struck)


def _time_step(build: Build, now: Motion) -> float:
    """Steps are short only where the robot may hit the ball hard."""
    gap = max(abs(now.ball - now.position) - 1.1 * build.size, 0.0) + 0.15 * build.size
    closing = abs(now.facing * now.speed - now.ball_velocity) + abs(now.spin) * build.radius + 0.2 * build.top_speed
    return clamp(gap / closing, FINE, COARSE)


def _drive(
    world: World, robot: Robot, now: Motion, wanted: tuple[float, float], step: float, time: float
) -> tuple[Motion, float]:
    """Move the robot, and give the speed that it loses against walls and other robots."""
    speed, spin = reachable(robot.build, now.speed, now.spin, wanted, step)
    half_turn = polar((now.spin + spin) * (step / 4))
    midway = rotated(now.facing, half_turn)
    position, facing = now.position + midway * ((now.speed + speed) * (step / 2)), rotated(midway, half_turn)
    push = ORIGIN if world.pitch.boxes else _off_walls(world.pitch, position, CLEARANCE * robot.build.size)
    for shirt in range(world.pitch.players):
        push += _off_robot(world.opponents[shirt], position, time)
        if shirt != robot.shirt:
            push += _off_robot(world.teammates[shirt], position, time)
    lost = speed * min(1.5 * abs(dot(push, facing)) / abs(push), 1.0) ** 2 if dot(push, facing) * speed < -TINY else 0.0
    moved = Motion(position + push, facing, speed - lost, spin, now.ball, now.ball_velocity)
    if world.pitch.boxes and near_walls(world.pitch, moved.position, DIAGONAL * robot.build.size):
        moved = _meet_wall(world.pitch, robot.build, moved)
    return moved, abs(speed - moved.speed)


def _meet_wall(pitch: Pitch, build: Build, now: Motion) -> Motion:
    """The tyres resist a sideways push, so a wall at a corner of the body mostly stops the robot or turns it."""
    wall = wall_contact(pitch, now.position, build.size, 0.0)
    normal = relative(wall.normal, now.facing)
    depth = wall.depth - build.size * (1.0 - (abs(normal.x) + abs(normal.y)) / 2)
    if depth <= 0.0:
        return now
    corner = Vec(clamp(FLUSH * normal.x, -1.0, 1.0), clamp(FLUSH * normal.y, -1.0, 1.0)) * (-build.size / 2)
    arm, shift = cross(corner, normal), Vec(normal.x, SLIP * normal.y)
    turn = arm * 4.0 / build.axle**2
    mass = 1.0 / (dot(shift, normal) + turn * arm)
    impulse = max(-now.speed * normal.x - now.spin * arm, 0.0) * mass
    position = now.position + rotated(shift, now.facing) * (depth * mass)
    facing = rotated(now.facing, polar(turn * depth * mass))
    speed, spin = now.speed + normal.x * impulse, now.spin + turn * impulse
    return Motion(position, facing, speed, spin, now.ball, now.ball_velocity)


def _off_walls(pitch: Pitch, centre: Vec, radius: float) -> Vec:
    """The displacement that takes a disc out of the walls."""
    if not near_walls(pitch, centre, radius):
        return ORIGIN
    wall = wall_contact(pitch, centre, radius, 0.0)
    return wall.normal * max(wall.depth, 0.0)


def _off_robot(other: Robot, position: Vec, time: float) -> Vec:
    """The displacement that takes a robot out of another."""
    at, apart = expected_at(other, time), 2.0 * CLEARANCE * other.build.size
    return (position - at) * (apart / (abs(position - at) + TINY) - 1.0) if within(position, at, apart) else ORIGIN


def _roll(pitch: Pitch, now: Motion, step: float) -> Motion:
    model, velocity = pitch.ball, now.ball_velocity
    velocity *= max(1.0 - step * (model.drag + model.deceleration / (abs(velocity) + TINY)), 0.0)
    ball = now.ball + velocity * step
    push = _off_walls(pitch, ball, model.radius)
    if dot(velocity, push) < -TINY:
        along = left_of(push) / abs(push)
        velocity = rotated(rebound_of(pitch, relative(velocity, along)), along)
    return Motion(now.position, now.facing, now.speed, now.spin, ball + push, velocity)


def _hit(pitch: Pitch, build: Build, now: Motion) -> tuple[Motion, bool]:
    """The motion after a contact between the robot's square and the ball, and whether there is one."""
    half, model = build.size / 2, pitch.ball
    seen = relative(now.ball - now.position, now.facing)
    point = Vec(clamp(seen.x, -half, half), clamp(seen.y, -half, half))
    if not within(seen, point, model.radius):
        return now, False
    gap, side = abs(seen - point), Vec(sign(seen.x), 0.0) if abs(seen.x) > abs(seen.y) else Vec(0.0, sign(seen.y))
    normal = rotated((seen - point) / gap if gap > TINY else side, now.facing)
    swing = rotated(Vec(now.speed, 0.0) + left_of(point) * now.spin, now.facing) - now.ball_velocity
    kick = max(dot(normal, swing), 0.0) * (1.0 + model.robot_bounce)
    rub = clamp((1.0 - ROLLING) * cross(normal, swing), -model.robot_friction * kick, model.robot_friction * kick)
    # A ball that is struck skids before it rolls, and so keeps only part of the impulse.
    velocity = now.ball_velocity + rotated(Vec(kick, rub), normal) * (ROLLING if pitch.boxes else 1.0)
    ball = now.ball + normal * (model.radius - gap)
    push = _off_walls(pitch, ball, model.radius)
    if dot(push, normal) < -0.85 * abs(push):  # The ball is wedged against a wall, and stops the robot.
        return Motion(now.position + push, now.facing, 0.0, now.spin, ball, velocity), True
    return Motion(now.position, now.facing, now.speed, now.spin, ball, velocity), True
