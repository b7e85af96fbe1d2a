"""The trials' attacker: it dribbles to its spot, rates 100 regions of the goal, and shoots at one.

It stands in for the neural network of the goalkeeper paper, which is not public.
"""

import math
from enum import IntEnum

from soccer_brains.geometry import NEVER, Vec, angle_to, clamp, polar, rotated, sign, unit, within
from soccer_brains.intent import Action, Intent
from soccer_brains.keepers.reach import Stance
from soccer_brains.native import Record
from soccer_brains.native.rng import normal, uniform
from soccer_brains.pitch import their_goal
from soccer_brains.player import Player
from soccer_brains.skills.drive import face, steer, stopping_speed
from soccer_brains.world import Robot, World, has_ball
from soccer_sim.papers.trials.regions import GRID, REGIONS, Ratings, rate, shot_at, target_of

# Standard deviation of a shot's direction and of its elevation, in rad. It was set once, so that the
# basic keeper saves about 38% as in the paper. Every published figure depends on it: leave it alone.
AIMING_ERROR = 0.07
ON_AIM = 0.01  # In rad.


class AttackState(IntEnum):
    DRIBBLING = 0
    LOOKING_UP = 1
    AIMING = 2


class Attacker(Record):
    spot: Vec  # Where the attacker shoots from.
    top_corners: bool  # Aim at a random top corner, and not at the best region.
    aiming_error: float
    state: AttackState
    mean_value: float  # Over all regions.
    drives: Ratings
    lobs: Ratings
    high: bool  # The shot is aimed at the upper half of the goal.
    lob: bool
    course: Vec
    speed: float
    loft: float


def attack(attacker: Attacker, me: Player, world: World) -> Intent:
    robot, goal = world.teammates[me.shirt], their_goal(world.pitch)
    if not has_ball(world, me.shirt):
        return Intent(Action.NONE, "watching")
    me.command.dribble = True
    if attacker.state == AttackState.DRIBBLING:
        _dribble(attacker, me, world, robot)
    elif attacker.state == AttackState.LOOKING_UP:
        face(me, world, robot, goal)
        if abs(angle_to(robot.facing, goal - robot.position)) < 10 * ON_AIM:
            _choose_shot(attacker, me, world, robot)
            attacker.state = AttackState.AIMING
    elif abs(angle_to(robot.facing, attacker.course)) > ON_AIM or abs(robot.spin) * world.pitch.frame > 2 * ON_AIM:
        face(me, world, robot, robot.position + attacker.course)
    else:
        me.command.kick, me.command.loft = attacker.speed, attacker.loft
    return Intent(Action.DRIVE, "attacking", attacker.spot)


def _dribble(attacker: Attacker, me: Player, world: World, robot: Robot) -> None:
    """Dribble to the spot, round the corner of the penalty area if the spot is beside it."""
    pitch, spot, size = world.pitch, attacker.spot, robot.build.size
    front = pitch.length / 2 - pitch.penalty_area.depth
    corner = Vec(front, (pitch.penalty_area.width / 2 + 1.5 * size) * sign(spot.y))
    cuts_it = (
        spot.x > front > robot.position.x + size
        and spot.y * angle_to(spot - robot.position, corner - robot.position) > 0
    )
    way = (corner if cuts_it else spot) - robot.position
    steer(me, world, robot, way, stopping_speed(me, world, robot, abs(spot - robot.position)))
    if within(robot.position, spot, size / 3):
        attacker.state = AttackState.LOOKING_UP


def _choose_shot(attacker: Attacker, me: Player, world: World, robot: Robot) -> None:
    """Take the best region and the better kick for it, or a drive at a top corner, and aim with an error."""
    pitch, keeper, error = world.pitch, world.opponents[0], attacker.aiming_error
    stance, ball = Stance(-keeper.position, -keeper.facing), -world.ball.position
    drives, lobs = attacker.drives, attacker.lobs
    rate(drives, pitch, keeper.build, stance, ball, False, error)
    rate(lobs, pitch, keeper.build, stance, ball, True, error)
    best, best_value = 0, -NEVER
    for region in range(REGIONS):
        value = max(drives.values[region], lobs.values[region])
        attacker.mean_value += value / REGIONS
        if value > best_value:
            best, best_value = region, value
    corner = GRID - 1 if uniform(me.rng) < 0.5 else REGIONS - 1
    region = corner if attacker.top_corners else best
    attacker.high = region % GRID >= GRID // 2
    attacker.lob = not attacker.top_corners and lobs.values[region] > drives.values[region]
    shot = shot_at(pitch, ball, region, attacker.lob)
    attacker.course = rotated(unit(-target_of(pitch, region) - robot.position), polar(error * normal(me.rng)))
    attacker.speed = abs(Vec(abs(shot.velocity), shot.climb))
    loft = math.atan2(shot.climb, abs(shot.velocity)) + error * normal(me.rng)
    attacker.loft = clamp(loft, 0.0, pitch.kicker.top_loft)
