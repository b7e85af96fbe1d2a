"""Winning the ball: receiving it, tackling, and getting behind it."""

from soccer_brains.geometry import Vec, angle_to, clamp, cross, distance, dot, polar, relative, rotated, sign, unit
from soccer_brains.pitch import Pitch, in_our_area, in_their_area, on_pitch, outside_their_area, their_goal
from soccer_brains.player import Player
from soccer_brains.prediction.motion import ball_roll, interception_time, position_at
from soccer_brains.skills.drive import steer, stopping_speed
from soccer_brains.skills.kicking.drive import drive_to
from soccer_brains.skills.kicking.trap import trap
from soccer_brains.skills.navigate import round_robots
from soccer_brains.world import Possession, Robot, World

RECEIVING_SLACK = 0.12  # The time allowed for getting onto an oncoming ball's line, in s.
TOUCH = 0.01  # How far past first touch the robot drives to pick a ball up, in m.
LINED_UP = 0.25  # The robot drives at the ball from within this angle of straight behind it,
ORBIT_STEP = 0.9  # and until then makes for a point this much further round.
AREA_ENTRY_TIME = 0.45  # The robot goes into the opposing area only for a ball this near.


def win_ball(me: Player, world: World, robot: Robot) -> None:
    """Meet the ball nose first, and take it or push it on."""
    if me.skills.traps and not robot.keeper and trap(me, world, robot):
        return
    pitch, ball = world.pitch, world.ball
    path = ball_roll(world)
    time = interception_time(robot, path)
    point = on_pitch(pitch, position_at(path, time), pitch.ball.radius)
    me.command.dribble = world.possession != Possession.OURS
    if in_their_area(pitch, point, 0.0) and (time > AREA_ENTRY_TIME or world.possession == Possession.THEIRS):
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
