"""How the predictive keeper stops a ball that is going in: by whichever of its moves arrives in time."""

import math

from soccer_brains.geometry import NEVER, cross, distance, dot, left_of, sign, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.keepers.common import stance_of, timed_dive
from soccer_brains.keepers.footwork import dash, rush, take_off, take_stance
from soccer_brains.keepers.reach import (
    Stance,
    abreast,
    driving_gap,
    jump_height,
    on_track,
    run_length,
    upright_gap,
)
from soccer_brains.pitch import Dive, Pitch
from soccer_brains.player import Player
from soccer_brains.prediction.flight import Flight, at_goal_line, going_in, passing
from soccer_brains.world import Robot, World

SIDE_ON = 0.25  # The sine of the most that it may be askew and not send the ball glancing on.


def behind(robot: Robot, flight: Flight) -> bool:
    """Whether the ball has passed the robot."""
    return dot(flight.velocity, flight.position - robot.position) > 0.0


def save(me: Player, world: World, robot: Robot, flight: Flight) -> Intent:
    """A dive is the last resort, as it takes long to get up."""
    pitch, build, stance = world.pitch, robot.build, stance_of(robot)
    if behind(robot, flight):
        return _chase(me, world, robot, flight)
    covered = -pitch.ball.radius
    track, front = on_track(pitch, build, stance, flight), abreast(pitch, build, stance, flight)
    driving = jumping = NEVER
    if track.time < NEVER:
        ahead = dot(robot.facing, track.point - robot.position)
        short = abs(ahead) - run_length(build, robot.speed * sign(ahead), track.time)
        driving = driving_gap(pitch, build, short, track.height, track.time)
    if front.time < NEVER:
        left = cross(robot.facing, front.point - robot.position)
        jumping = upright_gap(pitch, build, left, front.height - jump_height(pitch, build, front.time))
    askew = abs(dot(robot.facing, unit(flight.velocity)))
    if (askew > SIDE_ON or driving == NEVER) and _turning_gap(me, world, robot, flight) < 2.0 * covered:
        return _turn_side_on(me, world, robot, flight)
    diving = timed_dive(world, robot)
    if driving < max(covered, min(jumping, diving.gap)):
        rush(me, world, robot, track)
        me.command.jump = take_off(world, robot, track)
        return Intent(Action.DRIVE, "driving across a shot", track.point)
    if jumping < max(covered, diving.gap):
        me.command.jump = take_off(world, robot, front)
        return Intent(Action.DRIVE, "in the way", front.point)
    if not build.dives or diving.gap > pitch.ball.radius:
        return _turn_side_on(me, world, robot, flight)
    if diving.dive != Dive.NONE and _clears_the_frame(pitch, flight):
        return Intent(Action.DIVE, "a shot", front.point, dive=diving.dive)
    return Intent(Action.NONE, "timing the dive")


def _clears_the_frame(pitch: Pitch, flight: Flight) -> bool:
    """Whether the ball goes in without touching the bar or, at whatever angle it comes, a post."""
    inside = pitch.goal.width / 2 - abs(at_goal_line(pitch, flight).point.y)
    return going_in(pitch, flight, -pitch.ball.radius) and inside * abs(unit(flight.velocity).x) > pitch.ball.radius


def _turning_gap(me: Player, world: World, robot: Robot, flight: Flight) -> float:
    """The gap if it first turns side on, and then drives."""
    build, course = robot.build, unit(flight.velocity)
    level = passing(world.pitch, flight, robot.position, -course)
    turn = math.asin(min(1.0, abs(dot(robot.facing, course))))
    time = level.time - turn / me.skills.top_spin - 2.0 * world.pitch.frame
    if level.time == NEVER or time < 0.0:
        return NEVER
    short = distance(level.point, robot.position) - run_length(build, 0.0, time)
    return driving_gap(world.pitch, build, short, level.height, time)


def _turn_side_on(me: Player, world: World, robot: Robot, flight: Flight) -> Intent:
    """Make for the nearest place on the ball's line that is clear of the goal."""
    course, goal = unit(flight.velocity), at_goal_line(world.pitch, flight).point
    spot = goal - course * max(robot.build.size, dot(goal - robot.position, course))
    take_stance(me, world, robot, Stance(spot, left_of(course)), False)
    return Intent(Action.DRIVE, "turning side on to a shot", spot)


def _chase(me: Player, world: World, robot: Robot, flight: Flight) -> Intent:
    """Race the ball to the goal line."""
    goal = at_goal_line(world.pitch, flight).point
    dash(me, world, robot, goal)
    return Intent(Action.DRIVE, "chasing back", goal)
