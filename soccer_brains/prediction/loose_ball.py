"""Where a loose ball can be played: once it has come down, and after it has come off a side wall."""

import math
from typing import NamedTuple

from soccer_brains.geometry import NEVER, Vec, sign, unit
from soccer_brains.native import value
from soccer_brains.pitch import GRAVITY, Pitch
from soccer_brains.prediction.motion import Roll, interception_time, position_at, roll, rolled, slowing_of, time_to
from soccer_brains.world import Robot, World

ROLLING = 5 / 7  # The least of its speed along a wall that a ball keeps.


@value
class Leg(NamedTuple):
    """A roll that is traced back to now, though the ball is on it only from `begins`."""

    path: Roll
    begins: float


@value
class Forecast(NamedTuple):
    first: Leg
    rebound: Leg  # It begins NEVER if the ball meets no side wall.


@value
class Meeting(NamedTuple):
    time: float
    point: Vec
    velocity: Vec  # The ball's, there.


def rebound_of(pitch: Pitch, arriving: Vec) -> Vec:
    """The ball's velocity as it leaves a side wall. The ball grips the wall, or starts to roll on it."""
    model = pitch.ball
    restitution = model.wall_bounce
    if pitch.boxes:  # It leaves with some of its old roll, and skids until the floor has turned that round.
        roll_kept = max(1.0 - 2.5 * model.wall_friction * (1.0 + restitution), 1.0 - ROLLING)
        restitution = max(ROLLING * restitution - (1.0 - ROLLING) * roll_kept, 0.0)
    out = abs(arriving.y) * restitution
    along = max(abs(arriving.x) - abs(arriving.y) - out, abs(arriving.x) * ROLLING)
    return Vec(along * sign(arriving.x), -out * sign(arriving.y))


def forecast(world: World) -> Forecast:
    pitch, ball = world.pitch, world.ball
    drag = pitch.ball.drag if ball.height == 0.0 else pitch.ball.air_drag
    path = roll(pitch, ball.position, ball.velocity, drag, world.ball_rolls_for)
    headroom = pitch.builds[-1].height - 2.0 * pitch.ball.radius - ball.height
    square = ball.climb * ball.climb - 2.0 * GRAVITY * headroom
    down_in = max((ball.climb + math.sqrt(square)) / GRAVITY, 0.0) if square > 0.0 else 0.0
    first = Leg(path, down_in)
    if abs(path.end.y) < pitch.width / 2 - pitch.ball.radius or path.ends_in >= world.ball_rolls_for:
        return Forecast(first, Leg(path, NEVER))
    leaving = rebound_of(pitch, ball.velocity)  # As fast as it would be now.
    span = abs(path.end - path.start) / abs(ball.velocity)
    if path.slowing > 0.0 and path.ends_in > 0.0:  # A constant deceleration takes as much from a slower ball.
        lost = pitch.ball.deceleration * path.ends_in
        leaving = leaving * max(1.0 - path.slowing * path.ends_in, 0.0) + unit(leaving) * lost
        span = rolled(path.ends_in, drag, slowing_of(pitch, leaving))
    start = path.end - leaving * span
    return Forecast(first, Leg(roll(pitch, start, leaving, drag, world.ball_rolls_for), max(path.ends_in, down_in)))


def meet(robot: Robot, ahead: Forecast) -> Meeting:
    """The first place at which the robot can play the ball."""
    leg = ahead.first
    time = _time_on(robot, leg)
    if time >= leg.path.ends_in and ahead.rebound.begins < NEVER:
        leg = ahead.rebound
        time = _time_on(robot, leg)
    path = leg.path
    pace = max(1.0 / (1.0 + path.drag * time) - path.slowing * time, 0.0) if time < path.ends_in else 0.0
    return Meeting(time, position_at(path, time), path.velocity * pace)


def _time_on(robot: Robot, leg: Leg) -> float:
    time = interception_time(robot, leg.path)
    if time >= leg.begins:
        return time
    arrival = time_to(robot, position_at(leg.path, leg.begins))
    if arrival <= leg.begins:
        return leg.begins
    if abs(leg.path.velocity) < robot.build.top_speed:
        return arrival
    return max(leg.path.ends_in, time_to(robot, leg.path.end))
