"""How soon a robot that drives with either face first can be at the ball. Most of its runs end before top speed."""

import math

from soccer_brains.geometry import NEVER, Vec, cross, dot, unit
from soccer_brains.pitch import on_pitch
from soccer_brains.prediction.loose_ball import Meeting
from soccer_brains.prediction.motion import rolled, slowing_of
from soccer_brains.world import Robot, World

STEP = 0.15  # The ball's path is searched in steps of this many seconds,
STEPS = 12  # and for this many of them.
REBOUND = 0.5  # A rolling ball leaves a wall with this share of the speed that its restitution would give.


def tempo(world: World) -> float:
    """The time in which a robot could run half the pitch from rest, if it had no top speed."""
    return math.sqrt(world.pitch.length / world.teammates[-1].build.acceleration)


def ball_after(world: World, time: float) -> Vec:
    """Where the ball will be if nobody touches it. A goal's mouth counts as a wall."""
    pitch, ball = world.pitch, world.ball
    free = ball.position + ball.velocity * rolled(time, pitch.ball.drag, slowing_of(pitch, ball.velocity))
    inside = on_pitch(pitch, free, pitch.ball.radius)
    return inside + (inside - free) * (pitch.ball.wall_bounce * (REBOUND if pitch.boxes else 1.0))


def sprint_time(robot: Robot, point: Vec) -> float:
    """How soon the robot can have the point within its reach."""
    build, way = robot.build, unit(point - robot.position)
    run, speed = max(abs(point - robot.position) - build.reach, 0.0), dot(robot.velocity, way)
    delay = max(-speed, 0.0) / build.braking + abs(cross(robot.facing, way)) * math.sqrt(build.axle / build.turning)
    speed = max(speed, 0.0)
    peak = min(math.sqrt(speed * speed + 2.0 * build.acceleration * run), max(build.top_speed, speed))
    speeding_up = (peak - speed) / build.acceleration
    cruising = (run - speeding_up * (speed + peak) / 2) / build.top_speed
    return speeding_up + cruising + delay * min(run / build.size, 1.0)


def first_touch(world: World, robot: Robot) -> Meeting:
    """When and where the robot can first be at the ball."""
    late = sprint_time(robot, world.ball.position)
    time = STEP * STEPS
    for step in range(STEPS):
        before, late = late, sprint_time(robot, ball_after(world, STEP * (step + 1))) - STEP * (step + 1)
        if before == 0.0 or late <= 0.0:
            time, late = STEP * (step + (before / (before - late) if before > 0.0 else 0.0)), 0.0
            break
    return Meeting(time + late, ball_after(world, time), world.ball.velocity)


def first_opponent(world: World) -> tuple[int, Meeting]:
    """The shirt of the opponent that can be at the ball first, and its meeting with it."""
    shirt, first = 0, Meeting(NEVER, world.ball.position, world.ball.velocity)
    for opponent in world.opponents:
        meeting = first_touch(world, opponent)
        if meeting.time < first.time:
            shirt, first = opponent.shirt, meeting
    return shirt, first
