"""What all keepers share: reading a shot, diving at it, and gathering and clearing the ball."""

from typing import NamedTuple

from soccer_brains.geometry import NEVER, ORIGIN, Vec, clamp, dot, relative, sign, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.motion import ball_roll, coasted, interception_time, position_at, time_to_coast
from soccer_brains.native import Record, setting, value
from soccer_brains.observation import NOBODY, Ball
from soccer_brains.pitch import GRAVITY, Dive, Pitch, in_our_area
from soccer_brains.world import Possession, Robot, World


class Keeper(Record):
    keeper_dive_time: float = setting(0.05, 1, "it dives this long before the ball arrives, in seconds", 0.3)
    keeper_gather_speed: float = setting(0, 10, "it comes for a ball slower than this, in m/s", 1.5)


@value
class Crossing(NamedTuple):
    """Where and when the ball passes a line."""

    time: float
    point: Vec
    height: float


def crossing(pitch: Pitch, ball: Ball, through: Vec, normal: Vec) -> Crossing:
    """The ball's crossing of the line through a point, coming against its normal."""
    closing = -dot(ball.velocity, normal)
    gap = dot(ball.position - through, normal)
    drag = pitch.ball.air_drag if ball.height > 0.0 else pitch.ball.drag
    time = time_to_coast(gap / closing, drag) if closing > 0.01 and gap > 0.0 else NEVER
    if time == NEVER:
        return Crossing(NEVER, ORIGIN, 0.0)
    height = max(0.0, ball.height + ball.climb * time - GRAVITY * time * time / 2)
    return Crossing(time, ball.position + ball.velocity * coasted(time, drag), height)


def goal_bound(world: World) -> bool:
    """Whether a loose ball is rolling or flying between our posts, or just past them."""
    pitch = world.pitch
    at_line = crossing(pitch, world.ball, Vec(-pitch.length / 2, 0.0), Vec(1.0, 0.0))
    on_target = at_line.time < NEVER and abs(at_line.point.y) < pitch.goal.width / 2 + pitch.ball.radius
    return on_target and world.possession == Possession.LOOSE


def is_shot(world: World) -> bool:
    """The paper's test: a ball bound for goal, faster than any player."""
    return abs(world.ball.velocity) > world.opponents[-1].build.top_speed and goal_bound(world)


def save(keeper: Keeper, world: World, robot: Robot) -> Intent:
    """Face the shot, and dive to the side and height where it will pass."""
    pitch, ball, build = world.pitch, world.ball, robot.build
    passing = crossing(pitch, ball, robot.position, robot.facing)
    if dot(robot.facing, unit(ball.velocity)) > -0.5 or passing.time > keeper.keeper_dive_time:
        return Intent(Action.FACE, "facing the shot", ball.position)
    left = relative(passing.point - robot.position, robot.facing).y
    high = passing.height + pitch.ball.radius > pitch.goal.height / 2
    if abs(left) < build.size / 2 + pitch.ball.radius / 2:
        if passing.height < build.height:
            return Intent(Action.NONE, "in the way")
        dive = Dive.LEAP
    elif high:
        dive = Dive.HIGH_LEFT if left > 0.0 else Dive.HIGH_RIGHT
    elif abs(left) < 0.8 * pitch.diving.reach:
        dive = Dive.FALL_LEFT if left > 0.0 else Dive.FALL_RIGHT
    else:
        dive = Dive.LOW_LEFT if left > 0.0 else Dive.LOW_RIGHT
    return Intent(Action.DIVE, "a shot", passing.point, dive=dive)


def can_gather(keeper: Keeper, world: World, robot: Robot) -> bool:
    """Whether a slow ball is to be had in our area."""
    if world.possession == Possession.OURS or not in_our_area(world.pitch, world.ball.position, robot.build.size):
        return False
    path = ball_roll(world)
    meeting = position_at(path, interception_time(robot, path))
    return abs(world.ball.velocity) < keeper.keeper_gather_speed and in_our_area(world.pitch, meeting, 0.0)


def clear(world: World) -> Intent:
    """A lofted kick up the flank that the ball is on, or the other if an opponent blocks that."""
    pitch, ball = world.pitch, world.ball.position
    target = Vec(0.1 * pitch.length, 0.3 * pitch.width * sign(ball.y))
    for opponent in world.opponents:
        offset = relative(opponent.position - ball, unit(target - ball))
        if 0.0 < offset.x < 0.1 * pitch.length and abs(offset.y) < 1.5 * opponent.build.size:
            target = Vec(target.x, -target.y)
            break
    return Intent(Action.PASS, "clearing", target, NOBODY, 0.85 * pitch.kicker.top_speed, 0.6 * pitch.kicker.top_loft)


def on_goal_line(pitch: Pitch, towards: Vec, depth: float) -> Vec:
    """Where the ray from the goal's centre to a point crosses the line `depth` before the goal."""
    ahead = max(towards.x + pitch.length / 2, depth)
    post = pitch.goal.width / 2
    return Vec(depth - pitch.length / 2, clamp(towards.y * depth / ahead, -post, post))
