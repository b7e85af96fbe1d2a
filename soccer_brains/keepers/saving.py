"""How the predictive keeper stops a ball that is going in: by whichever of its moves arrives in time."""

import math

from soccer_brains.geometry import NEVER, clamp, cross, distance, dot, left_of, sign, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.keepers.ball_handling import stance_of, timed_dive
from soccer_brains.keepers.reach import (
    Stance,
    at_dive_plane,
    at_drive_line,
    driving_gap,
    jump_height,
    run_length,
    upright_gap,
)
from soccer_brains.keepers.stance import take_stance
from soccer_brains.pitch import GRAVITY, Dive, Pitch
from soccer_brains.player import Player
from soccer_brains.prediction.flight import Crossing, Flight, at_goal_line, going_in, passing
from soccer_brains.world import Robot, World

HORIZON = 0.2  # The keeper aims to be on the ball's line this soon, even if the ball takes longer, in s.
BLOCK_HEIGHT = 0.75  # The keeper jumps to meet the ball at this share of its height.
SIDE_ON = 0.25  # The sine of the largest heading error at which the ball does not glance off into the goal.


def behind(robot: Robot, flight: Flight) -> bool:
    """Whether the ball has passed the robot."""
    return dot(flight.velocity, flight.position - robot.position) > 0.0


def save(me: Player, world: World, robot: Robot, flight: Flight) -> Intent:
    """Choose a move that stops the ball. A dive is the last resort, as it takes long to get up."""
    pitch, build, stance = world.pitch, robot.build, stance_of(robot)
    if behind(robot, flight):
        return Intent(Action.DASH, "chasing back", at_goal_line(pitch, flight).point)
    covered = -pitch.ball.radius
    track, front = at_drive_line(pitch, build, stance, flight), at_dive_plane(pitch, build, stance, flight)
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
        return _turn_side_on(world, robot, flight)
    diving = timed_dive(world, robot)
    if driving < max(covered, min(jumping, diving.gap)):
        return lunge(world, robot, track, take_off(world, robot, track), "driving across a shot")
    if jumping < max(covered, diving.gap):
        return Intent(Action.HOLD, "in the way", front.point, jump=take_off(world, robot, front))
    if not build.dives or diving.gap > pitch.ball.radius:
        return _turn_side_on(world, robot, flight)
    if diving.dive != Dive.NONE and _clears_the_frame(pitch, flight):
        return Intent(Action.DIVE, "a shot", front.point, dive=diving.dive)
    return Intent(Action.NONE, "timing the dive")


def _clears_the_frame(pitch: Pitch, flight: Flight) -> bool:
    """Whether the ball goes in without touching the bar or, at whatever angle it comes, a post."""
    inside = pitch.goal.width / 2 - abs(at_goal_line(pitch, flight).point.y)
    return going_in(pitch, flight, -pitch.ball.radius) and inside * abs(unit(flight.velocity).x) > pitch.ball.radius


def _turning_gap(me: Player, world: World, robot: Robot, flight: Flight) -> float:
    """The gap if the keeper first turns side on, and then drives."""
    build, course = robot.build, unit(flight.velocity)
    level = passing(world.pitch, flight, robot.position, -course)
    turn = math.asin(min(1.0, abs(dot(robot.facing, course))))
    time = level.time - turn / me.skills.top_spin - 2.0 * world.pitch.frame
    if level.time == NEVER or time < 0.0:
        return NEVER
    short = distance(level.point, robot.position) - run_length(build, 0.0, time)
    return driving_gap(world.pitch, build, short, level.height, time)


def _turn_side_on(world: World, robot: Robot, flight: Flight) -> Intent:
    """Make for the nearest place on the ball's line that is clear of the goal."""
    course, goal = unit(flight.velocity), at_goal_line(world.pitch, flight).point
    spot = goal - course * max(robot.build.size, dot(goal - robot.position, course))
    return take_stance(robot, Stance(spot, left_of(course)), False, "turning side on to a shot")


def lunge(world: World, robot: Robot, at: Crossing, jump: float, why: str) -> Intent:
    """Drive straight, so as to be on the crossing when the ball is."""
    build, time = robot.build, clamp(at.time, world.pitch.frame, HORIZON)
    shortfall = dot(robot.facing, at.point - robot.position) - robot.speed * time
    ramp = time - math.sqrt(max(0.0, time * time - 2.0 * abs(shortfall) / build.acceleration))
    speed = robot.speed + sign(shortfall) * build.acceleration * ramp
    return Intent(Action.LUNGE, why, at.point, speed=speed, jump=jump)


def take_off(world: World, robot: Robot, at: Crossing) -> float:
    """The jump to make now for a high ball, or 0. The keeper jumps late, since wheels do nothing in the air."""
    pitch, build = world.pitch, robot.build
    centre, top = at.height + pitch.ball.radius, pitch.jumping.top_speed
    if not build.jumps or centre < build.height - pitch.ball.radius / 2 or at.time > top / GRAVITY + pitch.frame:
        return 0.0
    lift, later = centre - BLOCK_HEIGHT * build.height, at.time - pitch.frame
    if later > pitch.frame and (top - GRAVITY * later / 2) * later > lift:
        return 0.0
    return min(top, lift / at.time + GRAVITY * at.time / 2)
