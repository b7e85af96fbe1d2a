"""The paper's line keeper: on a straight line before the goal, between the ball and the goal's centre."""

from soccer_brains.geometry import Vec, clamp
from soccer_brains.intent import Action, Intent
from soccer_brains.keepers.positioning import Positioning, play_ball, predicted_ball, under_threat
from soccer_brains.native import setting
from soccer_brains.player import Player
from soccer_brains.skills.drive import stopping_speed
from soccer_brains.world import Robot, World


class Line(Positioning):
    keeper_line: float = setting(0.05, 1, "the line's distance from the goal, as a share of the area's depth", 0.22)


def keep_line(keeper: Line, me: Player, world: World) -> Intent:
    robot = world.teammates[me.shirt]
    intent = play_ball(keeper, world, robot)
    return follow_line(keeper, me, world, robot) if intent.action == Action.NONE else intent


def follow_line(keeper: Line, me: Player, world: World, robot: Robot) -> Intent:
    """Face the ball under threat. Otherwise follow it along the line, nose first."""
    if under_threat(world):
        return Intent(Action.FACE, "an attacker faces the area", world.ball.position)
    spot = line_spot(keeper, world, 0.0, predicted_ball(world))
    way, size = spot - robot.position, robot.build.size
    if abs(way) < (0.15 if abs(robot.speed) > 0.02 * robot.build.top_speed else 0.3) * size:
        return Intent(Action.FACE, "in place", world.ball.position)
    return Intent(Action.STEER, "along the line", spot, speed=stopping_speed(me, world, robot, abs(way)))


def line_spot(keeper: Line, world: World, start: float, towards: Vec) -> Vec:
    """Where the line is crossed by the ray to a point from the goal line, `start` to the left of its centre."""
    pitch = world.pitch
    depth, post = keeper.keeper_line * pitch.penalty_area.depth, pitch.goal.width / 2
    ahead = max(towards.x + pitch.length / 2, depth)
    return Vec(depth - pitch.length / 2, clamp(start + (towards.y - start) * depth / ahead, -post, post))
