"""Trapping a fast ball: it stops dead on the robot's front, and glances off anything else."""

from soccer_brains.geometry import Vec, clamp, dot, relative, rotated, sign, unit
from soccer_brains.pitch import in_their_area, on_pitch
from soccer_brains.player import Player
from soccer_brains.prediction.loose_ball import Meeting, forecast, meet
from soccer_brains.skills.drive import steer, stopping_speed
from soccer_brains.skills.navigate import round_robots
from soccer_brains.world import Possession, Robot, World

SQUARE = 0.3  # The robot is on the ball's line when within this many body sizes,
NEAR_ENOUGH = 0.8  # or within this many once it has no time to do better.
LAST_TURN = 0.15  # The time that the robot keeps for facing the ball, in s.
EAGERNESS = 2.0  # The robot goes up the line at this share of its top speed for each second to spare.
HASTE = 1.5  # The robot crosses to the line this much faster than it has to.


def trap(me: Player, world: World, robot: Robot) -> bool:
    """Get onto the line of a ball that is coming, in the air or bound for a wall. Return whether the robot does."""
    if world.possession != Possession.LOOSE:
        return False
    pitch, ahead = world.pitch, forecast(world)
    meeting = meet(robot, ahead)
    if in_their_area(pitch, meeting.point, 0.0):
        return False
    oncoming = dot(meeting.velocity, robot.position - meeting.point + meeting.velocity * meeting.time) > 0.0
    if oncoming and abs(meeting.velocity) > robot.build.top_speed:
        _line_up(me, world, robot, meeting)
    elif meeting.time > ahead.rebound.begins or ahead.first.begins > 0.0:
        point = on_pitch(pitch, meeting.point, robot.build.radius)
        pace = stopping_speed(me, world, robot, abs(point - robot.position))
        steer(me, world, robot, round_robots(me, world, robot, point) - robot.position, pace)
    else:
        return False
    me.command.dribble = True
    return True


def _line_up(me: Player, world: World, robot: Robot, meeting: Meeting) -> None:
    """Slant onto the ball's line, forwards or backwards, in time to face up it."""
    size, speed = robot.build.size, abs(meeting.velocity)
    up = unit(-meeting.velocity)
    offset = relative(meeting.point - robot.position, up)
    arrives_in = meeting.time + (offset.x - size) / speed
    spare = arrives_in - LAST_TURN
    if abs(offset.y) < SQUARE * size or (spare < 0.0 and abs(offset.y) < NEAR_ENOUGH * size):
        pace = clamp(spare * EAGERNESS, 0.0, 1.0) * robot.build.top_speed
        steer(me, world, robot, rotated(Vec(3.0 * size, offset.y), up), pace)
        return
    across = abs(offset.y) / max(spare, 2.0 * world.pitch.frame)
    way = Vec(size, offset.y)
    pace = min(across * abs(way) / abs(offset.y) * HASTE, stopping_speed(me, world, robot, abs(way)))
    if offset.x < -4.0 * size:  # The robot has to run with the ball to meet it.
        way, pace = offset, stopping_speed(me, world, robot, abs(offset))
    way = rotated(way, up)
    steer(me, world, robot, way, pace * (sign(dot(robot.facing, way)) if abs(offset) < 4.0 * size else 1.0))
