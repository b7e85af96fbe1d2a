"""Low-level functions: each measures one thing about the game, and decides nothing."""

from typing import NamedTuple

from soccer_brains.geometry import NEVER, Vec, clamp, distance, dot, unit
from soccer_brains.native import value
from soccer_brains.pitch import on_pitch, our_goal
from soccer_brains.prediction.motion import catch_up_time, interception_time, kicked_roll, tackled_in
from soccer_brains.tactics.swarm import covered
from soccer_brains.world import Robot, World


@value
class Gap(NamedTuple):
    middle: float  # Its y.
    width: float


def intercept_point(world: World, robot: Robot, other: Robot) -> Vec:
    """Where the robot first meets another that keeps its course; where that one is now if it never does."""
    time = catch_up_time(other.position - robot.position, other.velocity, robot.build.top_speed, robot.build.reach)
    return other.position if time >= NEVER else on_pitch(world.pitch, other.position + other.velocity * time, 0.0)


def widest_gap(world: World, beyond: float, right: float, left: float) -> Gap:
    """The widest stretch from y = `right` to `left` that has no outfield opponent with an x over `beyond`."""
    widest = _gap_from(world, beyond, right, left)
    for opponent in world.opponents:
        if _in_defence(opponent, beyond) and right < opponent.position.y < left:
            gap = _gap_from(world, beyond, opponent.position.y, left)
            if gap.width > widest.width:
                widest = gap
    return widest


def _gap_from(world: World, beyond: float, right: float, left: float) -> Gap:
    for opponent in world.opponents:
        if _in_defence(opponent, beyond) and right < opponent.position.y < left:
            left = opponent.position.y
    return Gap((right + left) / 2, left - right)


def _in_defence(opponent: Robot, beyond: float) -> bool:
    return not opponent.keeper and opponent.position.x > beyond


def danger(world: World, opponent: Robot) -> float:
    """1 for an opponent in our goal mouth, falling to 0 a pitch's length away."""
    return max(0.0, 1.0 - distance(opponent.position, our_goal(world.pitch)) / world.pitch.length)


def threat(world: World, opponent: Robot) -> float:
    """An opponent's danger, reduced by up to a half when our players are near it."""
    return danger(world, opponent) * (1.0 - min(covered(world, opponent.position, world.teammates), 100.0) / 200.0)


def pass_margin(world: World, receiver: Robot, target: Vec, speed: float) -> float:
    """How much sooner than any opponent the receiver gets to a ball kicked at the target now."""
    path = kicked_roll(world, unit(target - world.ball.position) * speed)
    theirs = NEVER
    for opponent in world.opponents:
        theirs = min(theirs, interception_time(opponent, path))
    ours = interception_time(receiver, path)
    return theirs - ours if theirs <= ours else max(tackled_in(world, target) - ours, 0.0)


def lane_width(world: World, start: Vec, end: Vec) -> float:
    """How near to the line between two points the nearest opponent stands."""
    course, length, nearest = unit(end - start), distance(start, end), NEVER
    for opponent in world.opponents:
        offset = opponent.position - start
        along = clamp(dot(offset, course), 0.0, length)
        nearest = min(nearest, distance(offset, course * along))
    return nearest
