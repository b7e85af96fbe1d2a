"""What the other robots are expected to do during a rollout, and how likely they are to stop the ball."""

import math
from typing import NamedTuple

from soccer_brains.geometry import Vec, clamp, dot, sign, unit, within
from soccer_brains.native import value
from soccer_brains.observation import Phase
from soccer_brains.pitch import Pitch
from soccer_brains.skills.pushing.manoeuvre import Motion
from soccer_brains.world import Robot, World

PERSISTENCE = 0.4  # In the end a robot goes as far as its velocity takes it in this time, in s.
REACTION = 0.1  # An opponent sets off this long after the ball is struck, in s,
ANTICIPATION = 0.3  # less this share of the time that the strike takes to come.
AGILITY = 2.4  # Its reach, as a multiple of the distance that it covers from rest.
LUCK = 0.3  # How far it may be from where it is expected, as a share of that reach.
OFF_A_TEAMMATE = 0.3  # The chance that a ball gets past a teammate in its way.
KEEPER_SHADE = 0.6  # How far their keeper follows a distant ball across the goal,
KEEPER_LAG = 0.06  # how late, in s,
KEEPER_EFFORT = 0.8  # and with what share of its acceleration.
CHARGE_STEERING = 0.4  # How far a charging keeper turns after a ball that moves aside.
KEEPER_ERROR = 0.2  # How far it may be from where it is expected, in body sizes,
KEEPER_DRIFT = 0.4  # and how much further each second.
UNAWARE = 0.22  # The chance that it does not react at all.


@value
class Keeper(NamedTuple):
    shirt: int
    position: Vec
    speed: float  # Towards +y, or towards the ball if it is charging.
    target: float
    charging: bool


def expected_at(other: Robot, time: float) -> Vec:
    return other.position + other.velocity * (time * PERSISTENCE / (time + PERSISTENCE))


def keeper_of(world: World, robot: Robot) -> Keeper:
    """A keeper that points at the ball at a penalty, or drives out at it, is charging."""
    towards = unit(world.ball.position - robot.position)
    coming = world.phase == Phase.PENALTY or dot(robot.velocity, towards) > 0.1 * robot.build.top_speed
    if coming and min(abs(dot(robot.facing, towards)), abs(robot.facing.x)) > 0.8:
        return Keeper(robot.shirt, robot.position, dot(robot.velocity, towards), 0.0, True)
    return Keeper(robot.shirt, robot.position, robot.velocity.y, expected_at(robot, 0.2).y, False)


def keep_goal(pitch: Pitch, keeper: Keeper, now: Motion, step: float) -> Keeper:
    """A good keeper slides to where the ball will cross its line. Only pace or a late turn of the ball beats it."""
    build, at, speed = pitch.builds[0], keeper.position, keeper.speed
    if keeper.charging:
        way, gain = unit(Vec(now.ball.x - at.x, CHARGE_STEERING * (now.ball.y - at.y))), build.acceleration * step
        return Keeper(keeper.shirt, at + way * ((speed + gain / 2) * step), speed + gain, 0.0, True)
    gap, widest = max(at.x - now.ball.x - build.reach, 0.0), pitch.goal.width / 2 - 0.25 * build.size
    crossing = now.ball.y * (KEEPER_SHADE + (1.0 - KEEPER_SHADE) * build.size / (gap + build.size))
    if gap < now.ball_velocity.x:  # The ball is there within a second.
        crossing = now.ball.y + now.ball_velocity.y * gap / now.ball_velocity.x
    target = keeper.target + (clamp(crossing, -widest, widest) - keeper.target) * step / (step + KEEPER_LAG)
    span = abs(target - at.y)
    change = sign(target - at.y) * min(math.sqrt(build.braking * span), span / step) - speed
    most = KEEPER_EFFORT * build.acceleration * step
    if change * speed < 0.0:
        most += min(abs(speed), (build.braking - build.acceleration) * step)
    change = clamp(change, -most, most)
    return Keeper(keeper.shirt, Vec(at.x, at.y + (speed + change / 2) * step), speed + change, target, False)


def gets_past(world: World, robot: Robot, keeper: Keeper, ball: Vec, time: float, struck: float) -> float:
    """The chance that no other robot is in the way of a ball that is there at that time."""
    build, chance, warning = robot.build, 1.0, max(time - (1.0 - ANTICIPATION) * struck - REACTION, 0.0)
    run = AGILITY * min(build.acceleration * warning, build.top_speed) * warning / 2 + 0.2 * build.size
    for shirt in range(world.pitch.players):
        at = expected_at(world.opponents[shirt], time)
        if shirt == keeper.shirt:
            if ball.x > min(at.x, keeper.position.x) - 2.0 * build.size:
                error = (KEEPER_ERROR + KEEPER_DRIFT * time) * build.size
                alert, unaware = abs(ball - keeper.position) - build.reach, abs(ball - at) - build.reach
                chance = min(chance, (1.0 - UNAWARE) * _clears(alert, error) + UNAWARE * _clears(unaware, error))
        elif within(ball, at, build.reach + run):
            chance = min(chance, (abs(ball - at) - build.reach + LUCK * run) / (run + LUCK * run))
        if shirt != robot.shirt and within(ball, expected_at(world.teammates[shirt], time), build.reach):
            chance = min(chance, OFF_A_TEAMMATE)
    return max(chance, 0.0)


def _clears(gap: float, error: float) -> float:
    """The chance that the ball misses a keeper which it is expected to miss by that gap."""
    return clamp((gap + error) / (3.0 * error), 0.0, 1.0)
