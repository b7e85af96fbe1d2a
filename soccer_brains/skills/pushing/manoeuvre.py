"""A way to play the ball, as a few numbers, and the feedback law that both the robot and its rollouts drive by."""

import math
from typing import NamedTuple

from soccer_brains.geometry import NEVER, ORIGIN, TINY, Vec, dot, relative, rotated, sign, within
from soccer_brains.native import value
from soccer_brains.pitch import Build, Pitch, on_pitch
from soccer_brains.skills.pushing.steering import cornering_speed, turn_rate
from soccer_brains.world import Robot, World

LOOK_AHEAD = 1.3  # It steers for a point at least this far along the ball's line, in body sizes.
LONGEST_LEAD = 1.2  # In s.


@value
class Manoeuvre(NamedTuple):
    """Drive to a waypoint, then curve in behind the ball and drive through it, and perhaps end with a spin."""

    face: float = 1.0  # 1 to hit the ball with the front, and -1 with the back.
    course: Vec = ORIGIN  # The heading at the ball.
    offset: float = 0.0  # How far to the left of the ball its line passes.
    curl: float = 0.0  # From 0, for straight at the ball, to 1, for onto its line first.
    lead: float = 1.0  # The share of the ball's roll until they meet that it allows for.
    pace: float = 0.0  # Its highest speed.
    gain: float = 1.0  # The share of `turn_rate` that it steers with. Sharp steering costs speed.
    waypoint: Vec = ORIGIN
    waypoint_face: float = 1.0
    waypoint_until: float = -NEVER  # Like `spin_from`, it is a time on the match clock.
    spin: float = 0.0  # In rad/s to the left,
    spin_from: float = NEVER
    spin_range: float = 0.0  # while the ball is this near.


@value
class Motion(NamedTuple):
    """The state of a robot and of the ball."""

    position: Vec
    facing: Vec
    speed: float
    spin: float
    ball: Vec
    ball_velocity: Vec


def motion_of(world: World, robot: Robot) -> Motion:
    ball = world.ball
    return Motion(robot.position, robot.facing, robot.speed, robot.spin, ball.position, ball.velocity)


def control(pitch: Pitch, build: Build, plan: Manoeuvre, now: Motion, clock: float) -> tuple[float, float]:
    """The speed and the spin that the manoeuvre wants."""
    face, pace = plan.face, plan.pace
    if clock < plan.waypoint_until:
        face, way = plan.waypoint_face, plan.waypoint - now.position
        pace = min(build.top_speed, math.sqrt(build.braking * max(abs(way) - 0.3 * build.size, 0.0)))
        spin = turn_rate(build, now.facing * face, way if pace > 0.0 else plan.course * (face * plan.face))
    elif clock >= plan.spin_from and within(now.position, now.ball, plan.spin_range):
        spin = plan.spin
    else:
        spin = turn_rate(build, now.facing * face, _approach(pitch, build, plan, now)) * plan.gain
    return face * min(pace, cornering_speed(build, spin)), spin


def _approach(pitch: Pitch, build: Build, plan: Manoeuvre, now: Motion) -> Vec:
    """The direction of a vector field whose curves go round the ball, and pass through it along the course."""
    size, offset = build.size, now.ball - now.position
    span = abs(offset) + TINY
    gap = max(span - build.reach, 0.0)
    closing = min(now.speed * plan.face, plan.pace) - dot(now.ball_velocity, offset) / span
    time = 2.0 * gap / (closing + math.sqrt(closing * closing + 2.0 * build.acceleration * gap) + TINY)
    time = min(max(time, gap / (plan.pace + max(closing, 0.0))), LONGEST_LEAD)
    meeting = on_pitch(pitch, now.ball + now.ball_velocity * (plan.lead * time), pitch.ball.radius)
    seen = relative(meeting - now.position, plan.course)
    along, across = seen.x, seen.y
    if along < 0.0:
        return rotated(Vec(along - size, across - sign(across) * LOOK_AHEAD * size), plan.course)
    across += plan.offset
    run_up = along - min(abs(across), LOOK_AHEAD * size)
    ahead = max(run_up * (1.0 - plan.curl), LOOK_AHEAD * size - 1.5 * abs(across))
    return rotated(Vec(ahead, across), plan.course)
