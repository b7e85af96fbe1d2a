"""Playing the ball without a kicker or a dribbler: meet it, curve in behind it and push it."""

import math

from soccer_brains.geometry import TINY, Vec, clamp, cross, dot, left_of, polar, relative, rotated, sign, unit, within
from soccer_brains.intent import Action
from soccer_brains.observation import Phase
from soccer_brains.pitch import on_pitch
from soccer_brains.player import Player
from soccer_brains.prediction.motion import coasted
from soccer_brains.skills.drive import spin_on_spot
from soccer_brains.skills.navigate import round_robots
from soccer_brains.skills.pushing.bounds import at_our_goal, within_bounds
from soccer_brains.skills.pushing.drive import drive_either_way
from soccer_brains.skills.pushing.flick import flick_rate
from soccer_brains.world import Robot, World, has_ball

# Lengths are in body sizes, and times in the robot's time from rest to top speed.
WIDEST_TURN = 0.7  # The cosine of the widest turn that the robot makes with the ball to obey its intent.
AIM = 0.75  # How far towards a post the robot may aim,
INSIDE = 0.4  # and how far over the line.
WALL = 0.8  # A ball this near a wall is played along it,
BANK = 0.9  # and this much into a side wall, to come off it.
DRIFT = 0.5  # How much the robot allows for the ball's own speed across its course.
LONGEST_LEAD = 6.0  # The robot reads the ball's roll no further than this.
TURNING = 0.4  # The time that the robot loses by a quarter turn,
OVERTAKING = 0.6  # and by going right round the ball.
ORBIT = 1.5  # The robot goes round the ball at this distance,
CURL = 0.75  # and from behind aims this many times as far off the ball as it is off the ball's line.
FACE = 0.3  # A ball this far from the middle of a face is as good as in it.
PREVIEW = 0.25  # The robot steers by the curve where it will be this soon.
NO_DETOUR = 1.75  # This near the ball the robot no longer goes round robots.
ITERATIONS = 6


def push(me: Player, world: World, robot: Robot) -> None:
    """Flick the ball if it is in reach. Otherwise find the first time at which it can be struck on course."""
    build, ball = robot.build, world.ball.position
    course, time = _course(me, world, robot, ball), 0.0
    rate = flick_rate(me, world, robot, course)
    if rate != 0.0:
        spin_on_spot(me, robot, rate)
        return
    for _ in range(ITERATIONS):
        ball, velocity = _ball_after(world, time)
        course = _course(me, world, robot, ball)
        course = unit(course - left_of(course) * (cross(course, velocity) * DRIFT / build.top_speed))
        late = _time_to_strike(robot, ball, course) - time
        if late < 0.05 * build.start_up:
            break
        time = min(time + 0.6 * late, LONGEST_LEAD * build.start_up)
    _curve_in(me, world, robot, ball, course)


def _ball_after(world: World, time: float) -> tuple[Vec, Vec]:
    """The ball's position and velocity, off the walls."""
    pitch, ball, bounce = world.pitch, world.ball, world.pitch.ball.wall_bounce
    span = coasted(time, pitch.ball.drag)
    free, velocity = ball.position + ball.velocity * span, ball.velocity * (1.0 - pitch.ball.drag * span)
    inside = on_pitch(pitch, free, pitch.ball.radius)
    kept = Vec(1.0 if free.x == inside.x else -bounce, 1.0 if free.y == inside.y else -bounce)
    position = on_pitch(pitch, inside + (inside - free) * bounce, pitch.ball.radius)
    return position, Vec(velocity.x * kept.x, velocity.y * kept.y)


def _time_to_strike(robot: Robot, ball: Vec, course: Vec) -> float:
    build, bearing = robot.build, unit(ball - robot.position)
    run = max(abs(ball - robot.position) - build.reach, 0.0)
    lag = 1.0 - dot(robot.velocity, bearing) / build.top_speed
    delay = (0.45 * lag * lag + TURNING * abs(cross(robot.facing, bearing))) * min(run / build.size, 1.0)
    return run / build.top_speed + build.start_up * (delay + OVERTAKING * (1.0 - dot(bearing, course)) / 2)


def _course(me: Player, world: World, robot: Robot, ball: Vec) -> Vec:
    """A ball at a wall has no room behind it, so it goes round: out of our end, up the side, and in to their goal."""
    pitch, near, flank = world.pitch, WALL * robot.build.size, sign(ball.y)
    at_side = pitch.width / 2 - abs(ball.y) < near
    if pitch.length / 2 - abs(ball.x) < near and abs(ball.y) > pitch.goal.width / 2:
        return Vec(0.0, -flank * sign(ball.x))
    return unit(Vec(1.0, flank * BANK)) if at_side else _open_course(me, world, robot, ball)


def _open_course(me: Player, world: World, robot: Robot, ball: Vec) -> Vec:
    """At the intent's target, unless turning to it would lose the ball. Else at the nearest part of their goal."""
    pitch, bearing = world.pitch, unit(ball - robot.position)
    if me.intent.action != Action.INTERCEPT:
        course = unit(me.intent.target - ball)
        unhurried = world.phase != Phase.PLAY or not has_ball(world, me.shirt)
        if not at_our_goal(pitch, ball, course) and (
            unhurried or (dot(course, bearing) > WIDEST_TURN and course.x > 0.0)
        ):
            return course
    post = AIM * pitch.goal.width / 2
    return unit(Vec(pitch.length / 2 + INSIDE * robot.build.size, clamp(ball.y, -post, post)) - ball)


def _curve_in(me: Player, world: World, robot: Robot, ball: Vec, course: Vec) -> None:
    """Follow a univector field: curves that go round the ball and all pass through it along `course`."""
    build = robot.build
    run = max(abs(ball - robot.position) - build.reach, 0.0)
    here = robot.position + robot.velocity * min(PREVIEW * build.start_up, run / build.top_speed)
    offset = relative(ball - here, course)
    if offset.x > 0.0:
        offset -= Vec(0.0, clamp(offset.y, -FACE * build.size, FACE * build.size))
    off_line, berth = math.atan2(offset.y, offset.x), ORBIT * build.size / max(abs(offset), TINY)
    swerve = min(CURL * abs(off_line), math.asin(berth) if berth < 1.0 else math.pi / 2 * min(berth, 1.3))
    way = rotated(course, polar(off_line + swerve * _way_round(world, robot, ball, course, off_line)))
    via = robot.position + way * max(run, build.size)
    if run > NO_DETOUR * build.size:
        via = round_robots(me, world, robot, via)
    drive_either_way(me, world, robot, within_bounds(world, robot, via - robot.position), build.top_speed)


def _way_round(world: World, robot: Robot, ball: Vec, course: Vec, off_line: float) -> float:
    """1 to go round with the ball on its right, -1 on its left: the short way, unless a wall is there."""
    side, size = sign(off_line), robot.build.size
    abreast = ball - left_of(course) * (side * size)
    walled = not within(abreast, on_pitch(world.pitch, abreast, robot.build.radius), 0.2 * size)
    return -side if walled and abs(off_line) > math.pi / 2 else side
