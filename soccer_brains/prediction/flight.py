"""A ball's flight, bounces included, and the kicks that send it to a place in our goal."""

import math
from typing import NamedTuple

from soccer_brains.geometry import NEVER, ORIGIN, Vec, dot, sign, unit
from soccer_brains.native import value
from soccer_brains.observation import Ball
from soccer_brains.pitch import GRAVITY, Pitch, our_goal
from soccer_brains.prediction.loose_ball import rebound_of
from soccer_brains.prediction.motion import coasted, loft_for, slowing_of, time_to_coast, time_to_roll

BOUNCES = 4  # After these on the floor, the ball is taken to roll.
LOB = 0.5  # A lob's elevation, in rad.
OUTWARDS = Vec(1.0, 0.0)


@value
class Flight(NamedTuple):
    position: Vec
    velocity: Vec
    height: float = 0.0  # Of the ball's underside.
    climb: float = 0.0


@value
class Crossing(NamedTuple):
    """Where and when the ball passes a line."""

    time: float
    point: Vec = ORIGIN
    height: float = 0.0
    climb: float = 0.0


def flight_of(ball: Ball) -> Flight:
    return Flight(ball.position, ball.velocity, ball.height, ball.climb)


def passing(pitch: Pitch, flight: Flight, through: Vec, normal: Vec) -> Crossing:
    """The flight's crossing of the line through a point, coming against its normal."""
    closing = -dot(flight.velocity, normal)
    gap = dot(flight.position - through, normal)
    if closing <= 0.01 or gap <= 0.0:
        return Crossing(NEVER)
    span = gap / closing
    point = flight.position + flight.velocity * span
    height, climb, time, pace = flight.height, flight.climb, 0.0, 1.0
    for _ in range(BOUNCES if height > 0.0 or climb > 0.0 else 0):
        landing = math.sqrt(climb * climb + 2.0 * GRAVITY * max(height, 0.0))
        aloft = (climb + landing) / GRAVITY
        hop = coasted(aloft, pitch.ball.air_drag)
        if span <= hop * pace:
            rest = time_to_coast(span / pace, pitch.ball.air_drag)
            return Crossing(time + rest, point, height + (climb - GRAVITY * rest / 2) * rest, climb - GRAVITY * rest)
        span, time, pace = span - hop * pace, time + aloft, pace * (1.0 - pitch.ball.air_drag * hop)
        height, climb = 0.0, landing * pitch.ball.floor_bounce
        if pace < 0.01:
            return Crossing(NEVER)
    rest = time_to_roll(span / pace, pitch.ball.drag, slowing_of(pitch, flight.velocity * pace))
    return Crossing(time + rest, point) if rest < NEVER else Crossing(NEVER)


def passing_either_way(pitch: Pitch, flight: Flight, through: Vec, normal: Vec, short: float) -> Crossing:
    """The flight's arrival `short` before the line, from whichever side. Never, if it is in our goal by then."""
    side = normal * -sign(dot(flight.velocity, normal))
    at = passing(pitch, flight, through + side * short, side)
    return at if at.point.x > -pitch.length / 2 else Crossing(NEVER)


def post(pitch: Pitch, side: float) -> Vec:
    return Vec(-pitch.length / 2, side * pitch.goal.width / 2)


def bisector(pitch: Pitch, ball: Vec) -> Vec:
    """Where the line that halves the ball's angle between our posts meets the goal line."""
    left, right = abs(post(pitch, 1.0) - ball), abs(post(pitch, -1.0) - ball)
    return Vec(-pitch.length / 2, pitch.goal.width / 2 * (right - left) / (right + left))


def at_goal_line(pitch: Pitch, flight: Flight) -> Crossing:
    return passing(pitch, flight, our_goal(pitch), OUTWARDS)


def going_in(pitch: Pitch, flight: Flight, slack: float) -> bool:
    """Whether the ball's centre crosses the line between the posts and under the bar, each moved out by `slack`."""
    at = at_goal_line(pitch, flight)
    inside = abs(at.point.y) < pitch.goal.width / 2 + slack
    return at.time < NEVER and inside and at.height + pitch.ball.radius < pitch.goal.height + slack


def off_the_wall(pitch: Pitch, flight: Flight) -> Flight:
    """The flight as it leaves a side wall; the flight itself if it meets none."""
    side = sign(flight.velocity.y)
    at = passing(pitch, flight, Vec(0.0, side * (pitch.width / 2 - pitch.ball.radius)), Vec(0.0, -side))
    if at.time == NEVER or abs(at.point.x) > pitch.length / 2:
        return flight
    kept = math.exp(-pitch.ball.drag * at.time) - slowing_of(pitch, flight.velocity) * at.time
    arriving = flight.velocity * max(kept, 0.0)
    return Flight(at.point, rebound_of(pitch, arriving), at.height, at.climb)


def kicked(start: Vec, course: Vec, speed: float, loft: float) -> Flight:
    return Flight(start, course * (speed * math.cos(loft)), 0.0, speed * math.sin(loft))


def driven(pitch: Pitch, start: Vec, target: Vec, height: float) -> Flight:
    """The fastest kick that is at that height over the target."""
    speed = pitch.kicker.top_speed
    loft = loft_for(pitch, abs(target - start), height, speed) if height > 0.0 else 0.0
    return kicked(start, unit(target - start), speed, loft)


def lobbed(pitch: Pitch, start: Vec, target: Vec, height: float) -> Flight:
    """A lob that has dropped to that height over the target; the fastest kick if no lob does."""
    span, slope = abs(target - start), math.tan(min(LOB, pitch.kicker.top_loft))
    if span * slope <= 1.5 * height:
        return driven(pitch, start, target, height)
    time = math.sqrt(2.0 * (span * slope - height) / GRAVITY)
    pace, climb = span / coasted(time, pitch.ball.air_drag), height / time + GRAVITY * time / 2
    if abs(Vec(pace, climb)) > pitch.kicker.top_speed:
        return driven(pitch, start, target, height)
    return Flight(start, unit(target - start) * pace, 0.0, climb)
