"""Carrying the ball, and turning with it."""

from soccer_brains.geometry import Vec, angle_to, left_of, sign, within
from soccer_brains.observation import Phase
from soccer_brains.pitch import on_pitch, outside_their_area
from soccer_brains.player import Player
from soccer_brains.skills.drive import set_wheels, steer
from soccer_brains.skills.navigate import round_robots
from soccer_brains.world import Robot, World, has_ball, nearest_opponent

SHIELD_ANGLE = 0.5  # The robot turns the long way round only if the short way goes this far past the danger.


def holds_ball(world: World, robot: Robot) -> bool:
    return world.phase == Phase.PLAY and has_ball(world, robot.shirt) and robot.build.dribbles


def dribble(me: Player, world: World, robot: Robot, target: Vec) -> None:
    """Carry the ball round opponents, and never at our own goal."""
    pitch, size = world.pitch, robot.build.size
    target = -outside_their_area(pitch, -on_pitch(pitch, target, 2.0 * size), size)
    via = round_robots(me, world, robot, outside_their_area(pitch, target, size))
    if not back_from_our_line(me, world, robot):
        way = shielded_turn(me, world, robot, via) - robot.position
        steer(me, world, robot, way, robot.build.top_speed * pitch.dribbler.pace)
    me.command.dribble = True


def back_from_our_line(me: Player, world: World, robot: Robot) -> bool:
    """Reverse with a ball that is held close to our goal line, to make room for turning. Return whether it does."""
    pitch, ball = world.pitch, world.ball.position
    close = ball.x + pitch.length / 2 < robot.build.size and abs(ball.y) < pitch.goal.width / 2 + robot.build.size
    if close and robot.facing.x < -0.5:
        set_wheels(me, world, robot, -0.5 * robot.build.top_speed, 0.0)
    return close and robot.facing.x < -0.5


def shielded_turn(me: Player, world: World, robot: Robot, target: Vec) -> Vec:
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
