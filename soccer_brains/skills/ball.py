"""Winning, carrying and kicking the ball."""

import math

from soccer_brains.geometry import (
    Vec,
    angle_to,
    clamp,
    cross,
    distance,
    dot,
    left_of,
    polar,
    relative,
    rotated,
    sign,
    unit,
    within,
)
from soccer_brains.intent import Action, Intent
from soccer_brains.motion import ball_roll, interception_time, position_at
from soccer_brains.observation import Phase
from soccer_brains.pitch import Pitch, in_our_area, in_their_area, on_pitch, their_goal
from soccer_brains.player import Player
from soccer_brains.skills.drive import braked, drive_to, face, set_wheels, steer, stopping_speed
from soccer_brains.skills.navigate import outside_their_area, round_robots
from soccer_brains.skills.snap import snap_turn
from soccer_brains.skills.trap import trap
from soccer_brains.world import Possession, Robot, World, has_ball, nearest_opponent

RECEIVING_SLACK = 0.12  # Time in hand for getting onto an oncoming ball's line.
HURRIED = 4.0  # An opponent within this many body sizes of the ball hurries a kick.
SHIELD_ANGLE = 0.5  # It turns the long way round only if the short way goes this far past the danger.
TOUCH = 0.01  # How far past first touch it drives to pick a ball up, in m.
LINED_UP = 0.25  # It drives at the ball from within this angle of straight behind it,
ORBIT_STEP = 0.9  # and until then makes for a point this much further round.
RAID_TIME = 0.45  # It goes into the opposing area only for a ball this near.


def holds_ball(world: World, robot: Robot) -> bool:
    return world.phase == Phase.PLAY and has_ball(world, robot.shirt) and robot.build.dribbles


def win_ball(me: Player, world: World, robot: Robot) -> None:
    """Meet the ball nose first, and take it or push it on."""
    if me.skills.traps and robot.build.dribbles and not robot.keeper and trap(me, world, robot):
        return
    pitch, ball = world.pitch, world.ball
    path = ball_roll(world)
    time = interception_time(robot, path)
    point = on_pitch(pitch, position_at(path, time), pitch.ball.radius)
    me.command.dribble = world.possession != Possession.OURS
    if in_their_area(pitch, point, 0.0) and (time > RAID_TIME or world.possession == Possession.THEIRS):
        wait_at = outside_their_area(pitch, point, robot.build.size)
        drive_to(me, world, robot, wait_at, round_robots(me, world, robot, wait_at), ball.position)
    elif pitch.rules.area_ban and in_their_area(pitch, point, -robot.build.size):
        run_onto_ball(me, world, robot, point, unit(_open_corner(world, point) - point), robot.build.top_speed)
    elif _oncoming(world, robot):
        _receive(me, world, robot, position_at(path, time + RECEIVING_SLACK))
    elif _at_our_goal(pitch, robot, point):  # Pick it up gently: a knock would be an own goal.
        pace = stopping_speed(me, world, robot, max(distance(point, robot.position) - robot.build.reach, 0.0) + TOUCH)
        steer(me, world, robot, round_robots(me, world, robot, point) - robot.position, pace)
    else:
        steer(me, world, robot, round_robots(me, world, robot, point) - robot.position, robot.build.top_speed)


def _at_our_goal(pitch: Pitch, robot: Robot, ball: Vec) -> bool:
    """Whether the ball is close before our goal, with the robot on the far side of it."""
    return in_our_area(pitch, ball, 0.0) and ball.x < robot.position.x + robot.build.radius


def _back_from_our_line(me: Player, world: World, robot: Robot) -> bool:
    """Reverse with a ball that is held close to our goal line, to make room for turning. Says whether it does."""
    pitch, ball = world.pitch, world.ball.position
    close = ball.x + pitch.length / 2 < robot.build.size and abs(ball.y) < pitch.goal.width / 2 + robot.build.size
    if close and robot.facing.x < -0.5:
        set_wheels(me, world, robot, -0.5 * robot.build.top_speed, 0.0)
    return close and robot.facing.x < -0.5


def _open_corner(world: World, ball: Vec) -> Vec:
    """The half of their goal that the keeper leaves more open to a ball pushed from there."""
    goal = their_goal(world.pitch)
    keeper_left = cross(goal - ball, world.opponents[0].position - ball)
    return Vec(goal.x, -0.3 * world.pitch.goal.width * sign(keeper_left))


def _oncoming(world: World, robot: Robot) -> bool:
    towards = dot(world.ball.velocity, unit(robot.position - world.ball.position))
    return world.possession == Possession.LOOSE and towards > 0.6 * robot.build.top_speed


def _receive(me: Player, world: World, robot: Robot, meeting: Vec) -> None:
    """Get onto the ball's line, then go up it to meet the ball with the front."""
    ball = world.ball
    course = unit(ball.velocity)
    offset = relative(robot.position - ball.position, course)
    if abs(offset.y) < 0.5 * robot.build.size:
        up_the_line = ball.position + course * (0.5 * offset.x)
        steer(me, world, robot, up_the_line - robot.position, min(robot.build.top_speed, offset.x))
    else:
        way = meeting - robot.position
        steer(me, world, robot, way, stopping_speed(me, world, robot, abs(way)))


def run_onto_ball(me: Player, world: World, robot: Robot, ball: Vec, course: Vec, pace: float) -> None:
    """Get behind the ball, passing beside it if need be, and drive into it along `course`."""
    off_line = angle_to(-course, robot.position - ball)
    if abs(off_line) < LINED_UP:
        steer(me, world, robot, ball + course * (0.4 * dot(robot.position - ball, course)) - robot.position, pace)
        return
    orbit = robot.build.reach + robot.build.size
    via = ball - rotated(course, polar(off_line - clamp(off_line, -ORBIT_STEP, ORBIT_STEP))) * orbit
    way = on_pitch(world.pitch, via, robot.build.radius) - robot.position
    steer(me, world, robot, way, stopping_speed(me, world, robot, abs(way)))


def dribble(me: Player, world: World, robot: Robot, target: Vec) -> None:
    """Carry the ball round opponents, and never at our own goal."""
    pitch, size = world.pitch, robot.build.size
    target = -outside_their_area(pitch, -on_pitch(pitch, target, 2.0 * size), size)
    via = round_robots(me, world, robot, outside_their_area(pitch, target, size))
    if not _back_from_our_line(me, world, robot):
        way = _shielded_turn(me, world, robot, via) - robot.position
        steer(me, world, robot, way, robot.build.top_speed * pitch.dribbler.pace)
    me.command.dribble = True


def _shielded_turn(me: Player, world: World, robot: Robot, target: Vec) -> Vec:
    """The point to turn to, so that the ball swings round to `target` clear of our goal line and of a tackler."""
    pitch, here = world.pitch, robot.position
    danger = Vec(-pitch.length / 2, here.y)
    if abs(here.y) > pitch.goal.width or not within(danger, here, 3.0 * robot.build.size):
        danger = nearest_opponent(world, here).position
        if not within(danger, here, me.skills.shielding * robot.build.size):
            return target
    turn, to_danger = angle_to(robot.facing, target - here), angle_to(robot.facing, danger - here)
    if turn * to_danger > 0.0 and abs(to_danger) + SHIELD_ANGLE < abs(turn):
        return here - left_of(robot.facing) * sign(turn) - robot.facing
    return target


def _aiming_error(world: World, robot: Robot, target: Vec) -> float:
    """By how much a kick begun now would miss. In the wind-up each wheel brakes on its own, so the robot slides on."""
    build, wind_up = robot.build, world.pitch.kicker.wind_up
    left = braked(robot.speed - robot.spin * build.axle / 2, build.acceleration, wind_up)
    right = braked(robot.speed + robot.spin * build.axle / 2, build.acceleration, wind_up)
    leaves_from = robot.position + robot.facing * ((left + right) / 2)
    return angle_to(robot.facing, target - leaves_from) - (right - left) / build.axle


def kick(me: Player, world: World, robot: Robot, intent: Intent) -> None:
    """Line up and kick: by turning with a held ball, or else by getting behind it."""
    ball, kicker = world.ball.position, world.pitch.kicker
    tolerance = me.skills.shot_tolerance if intent.action == Action.SHOOT else me.skills.pass_tolerance
    room = distance(nearest_opponent(world, ball).position, ball) / (HURRIED * robot.build.size)
    if robot.facing.x > 0.0 or ball.x > 0.0:  # But never wildly towards our own end.
        tolerance += me.skills.haste * max(0.0, 1.0 - room)
    offset = relative(ball - robot.position, robot.facing)
    in_reach = within(ball, robot.position, kicker.reach) and abs(offset.y) < offset.x * math.tan(kicker.half_angle)
    course = unit(intent.target - ball)
    if holds_ball(world, robot) and not robot.build.kicks:  # Run with it, and let it go once on course.
        dribble(me, world, robot, ball + course)
        me.command.dribble = dot(course, robot.velocity) < 0.98 * robot.build.top_speed * world.pitch.dribbler.pace
        return
    if holds_ball(world, robot) or (in_reach and robot.build.kicks and dot(course, robot.facing) > 0.9):
        if not _back_from_our_line(me, world, robot):
            point = _shielded_turn(me, world, robot, intent.target)
            if me.skills.snap_kicks:
                snap_turn(me, world, robot, point)
            else:
                face(me, world, robot, point)
    else:
        span = abs(ball - robot.position) - (kicker.reach + robot.build.reach) / 2
        pace = stopping_speed(me, world, robot, max(span, 0.0)) if robot.build.kicks else robot.build.top_speed
        run_onto_ball(me, world, robot, ball, course, pace)
    me.command.dribble = True
    if in_reach and abs(_aiming_error(world, robot, intent.target)) < tolerance:
        me.command.kick, me.command.loft = intent.speed, intent.loft
