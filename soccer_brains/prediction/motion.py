"""The motion model: where the ball will be, and how soon a player can be somewhere."""

import math
from typing import NamedTuple

from soccer_brains.geometry import NEVER, TINY, Vec, clamp, dot, within
from soccer_brains.native import value
from soccer_brains.pitch import GRAVITY, BallModel, DiveMove, Diving, Pitch
from soccer_brains.world import Robot, World

RISE_TIME = 0.2  # The last part of a dive, in which the keeper gets up.


@value
class Roll(NamedTuple):
    """A straight run that ends where it stops or meets the edge of the pitch."""

    start: Vec
    velocity: Vec
    drag: float
    ends_in: float
    end: Vec
    slowing: float = 0.0  # Its constant deceleration, as a share of its starting speed.


@value
class DivePose(NamedTuple):
    lean: float
    shift: float  # To the left.


def coasted(time: float, drag: float) -> float:
    """The distance covered in `time` for each unit of starting speed: (1 - exp(-drag time)) / drag."""
    decay = drag * time
    return time / (1.0 + decay * (0.5 + decay * (1 / 12)))  # Padé: within 1% while decay is under 2.


def time_to_coast(span: float, drag: float) -> float:
    """The inverse of `coasted`."""
    if drag == 0.0:
        return span
    return -math.log(1.0 - drag * span) / drag if drag * span < 1.0 else NEVER


def slowing_of(pitch: Pitch, velocity: Vec) -> float:
    """The constant deceleration of a ball that rolls at that velocity, as a share of its speed."""
    deceleration = pitch.ball.deceleration
    return deceleration / max(abs(velocity), TINY) if deceleration > 0.0 else 0.0


def rolled(time: float, drag: float, slowing: float) -> float:
    """`coasted`, with a constant deceleration as well. It is exact with only one of the two."""
    if slowing == 0.0:
        return coasted(time, drag)
    time = min(time, 1.0 / (slowing + drag / 2))
    return coasted(time, drag) * (1.0 - slowing * time / 2)


def time_to_roll(span: float, drag: float, slowing: float) -> float:
    """The inverse of `rolled`."""
    if slowing == 0.0:
        return time_to_coast(span, drag)
    square = 1.0 - 2.0 * (slowing + 0.7 * drag) * span
    return 2.0 * span / (1.0 + math.sqrt(square)) if square > 0.0 else NEVER


def ball_step(model: BallModel, velocity: Vec, airborne: bool, time: float) -> tuple[float, float]:
    """For up to a frame: the distance that the ball covers for each unit of its speed, and the share that it keeps."""
    drag = model.air_drag if airborne else model.drag
    span = coasted(time, drag)
    kept = 1.0 - drag * span
    if airborne or model.deceleration == 0.0:
        return span, kept
    lost = min(model.deceleration * time / max(abs(velocity), TINY), kept)
    return span * (1.0 - lost / 2), kept - lost


def roll(pitch: Pitch, start: Vec, velocity: Vec, drag: float, lasts: float) -> Roll:
    to_edge = min(_to_line(start.x, velocity.x, pitch.length / 2), _to_line(start.y, velocity.y, pitch.width / 2))
    slowing = slowing_of(pitch, velocity)
    span = rolled(lasts, drag, slowing)
    if to_edge < span:
        span, lasts = to_edge, min(time_to_roll(to_edge, drag, slowing), lasts)
    return Roll(start, velocity, drag, lasts, start + velocity * span, slowing)


def _to_line(position: float, speed: float, limit: float) -> float:
    if abs(speed) < TINY:
        return NEVER
    return max(0.0, ((limit if speed > 0.0 else -limit) - position) / speed)


def ball_roll(world: World) -> Roll:
    """The ball's path if nobody touches it."""
    return roll(world.pitch, world.ball.position, world.ball.velocity, world.pitch.ball.drag, world.ball_rolls_for)


def kicked_roll(world: World, velocity: Vec) -> Roll:
    """The ball's path if it is kicked now."""
    return roll(world.pitch, world.ball.position, velocity, world.pitch.ball.drag, world.pitch.ball.travel_time)


def position_at(path: Roll, time: float) -> Vec:
    return path.end if time >= path.ends_in else path.start + path.velocity * rolled(time, path.drag, path.slowing)


def _delay(robot: Robot, way: Vec, length: float) -> float:
    """The time that turning and speeding up add to a run along `way`."""
    if length < TINY:
        return 0.0
    build = robot.build
    ahead = dot(robot.facing, way) / length
    lag = 1.0 - ahead * (robot.speed / build.top_speed)
    return 0.5 * (build.about_turn * (1.0 - ahead) + build.start_up * lag * lag)


def time_to(robot: Robot, point: Vec) -> float:
    """How soon the robot can have the point within its reach."""
    way = point - robot.position
    length = abs(way)
    if length <= robot.build.reach:
        return 0.0
    return (length - robot.build.reach) / robot.build.top_speed + _delay(robot, way, length)


def tackled_in(world: World, point: Vec) -> float:
    """How soon an outfield opponent can be at the point."""
    soonest = NEVER
    for opponent in world.opponents:
        if not opponent.keeper:
            soonest = min(soonest, time_to(opponent, point))
    return soonest


def turn_time(robot: Robot, direction: Vec) -> float:
    """About how long the robot needs to face that way."""
    return robot.build.about_turn * math.sqrt(max(0.5 - dot(robot.facing, direction) / 2, 0.0))


def catch_up_time(offset: Vec, velocity: Vec, speed: float, reach: float) -> float:
    """When a runner at `speed` first has within reach something at `offset` that keeps its velocity."""
    gap = dot(offset, offset) - reach * reach
    if gap <= 0.0:
        return 0.0
    closing = reach * speed - dot(offset, velocity)
    square = closing * closing - (dot(velocity, velocity) - speed * speed) * gap
    if square < 0.0:
        return NEVER
    rate = closing + math.sqrt(square)
    return gap / rate if rate > TINY else NEVER


def interception_time(robot: Robot, path: Roll) -> float:
    """The thesis's interception, in closed form: the first time at which the robot can be at the path's ball."""
    build = robot.build
    offset = path.start - robot.position
    time = catch_up_time(offset, path.velocity, build.top_speed, build.reach)
    if build.start_up > 0.0 and time > 0.0:  # Once more, with the drag and the delay up to that first guess.
        guess = min(time, path.ends_in)
        velocity = path.velocity * (1.0 / (1.0 + 0.5 * path.drag * guess))
        if path.slowing > 0.0 and guess > 0.0:
            velocity *= rolled(guess, 0.0, path.slowing) / guess
        way = offset + velocity * guess
        delay = _delay(robot, way, abs(way))
        time = min(
            catch_up_time(offset, velocity, 0.0, build.reach),  # It is in the way already.
            delay + catch_up_time(offset + velocity * delay, velocity, build.top_speed, build.reach),
        )
    return time if time <= path.ends_in else max(path.ends_in, time_to(robot, path.end))


def may_intercept(robot: Robot, path: Roll, by: float) -> bool:
    """A quick test that rules most robots out: if it fails, `interception_time` is later than `by`."""
    offset, speed_squared = robot.position - path.start, dot(path.velocity, path.velocity)
    nearest_in = clamp(dot(offset, path.velocity) * (1.0 / (speed_squared + TINY * TINY)), 0.0, min(by, path.ends_in))
    return within(offset, path.velocity * nearest_in, robot.build.reach + robot.build.top_speed * by + TINY)


def loft_for(pitch: Pitch, reach: float, height: float, speed: float) -> float:
    """The lower elevation at which a kick is `height` up after `reach`; the steepest if none is."""
    reach = speed * min(time_to_coast(reach / speed, pitch.ball.air_drag), 10.0)  # As far as without drag.
    square = speed**4 - GRAVITY * (GRAVITY * reach * reach + 2.0 * height * speed * speed)
    if square < 0.0:
        return pitch.kicker.top_loft
    return min(math.atan2(speed * speed - math.sqrt(square), GRAVITY * reach), pitch.kicker.top_loft)


def dive_pose(diving: Diving, move: DiveMove, time: float) -> DivePose:
    """The keeper's lean and sideways travel, `time` into a dive."""
    tipped = clamp(min(time / diving.tip_time, (diving.down_time - time) / RISE_TIME), 0.0, 1.0)
    pushed = clamp(time, diving.push_start, diving.push_end) - diving.push_start
    return DivePose(move.lean * tipped, move.push * math.sin(move.lean) * pushed)
