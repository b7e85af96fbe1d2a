"""The line goalkeeper of Oude Elferink, Bidarra and Prakash, "Defensive Positioning Strategies
For A Goalkeeper In The AI World Cup", sections 4.1 and 4.2."""

from soccer_brains.geometry import NEVER, Vec
from soccer_brains.intent import Action, Intent
from soccer_brains.keepers.craft import Keeper, can_gather, clear, crossing, goal_bound, is_shot, on_goal_line, save
from soccer_brains.native import setting
from soccer_brains.player import Player
from soccer_brains.world import Possession, World, has_ball

PREDICTION = 5  # Frames.


class Line(Keeper):
    keeper_line: float = setting(0.05, 1, "the line's distance from the goal, as a share of the area's depth", 0.25)


def keep_line(keeper: Line, me: Player, world: World) -> Intent:
    pitch, ball, robot = world.pitch, world.ball, world.teammates[me.shirt]
    depth = keeper.keeper_line * pitch.penalty_area.depth
    if has_ball(world, me.shirt):
        return clear(world)
    if is_shot(world) and robot.build.dives:
        return save(keeper, world, robot)
    if can_gather(keeper, world, robot):
        return Intent(Action.INTERCEPT, "gathering", ball.position)
    if goal_bound(world):
        at_line = crossing(pitch, ball, Vec(depth - pitch.length / 2, 0.0), Vec(1.0, 0.0))
        if at_line.time < NEVER:
            return Intent(Action.GUARD, "blocking", at_line.point)
    if under_threat(world):
        return Intent(Action.FACE, "an attacker faces the area", ball.position)
    ahead = ball.position + ball.velocity * (PREDICTION * pitch.frame)
    return Intent(Action.GUARD, "on the line", on_goal_line(pitch, ahead, depth))


def under_threat(world: World) -> bool:
    """Whether an attacker with the ball, in our half, faces the penalty area."""
    if world.possession != Possession.THEIRS:
        return False
    pitch, attacker = world.pitch, world.opponents[world.carrier]
    if attacker.position.x > 0.0 or attacker.facing.x > -0.1:
        return False
    aimed_at = attacker.position.y + attacker.facing.y * (attacker.position.x + pitch.length / 2) / -attacker.facing.x
    return abs(aimed_at) < pitch.penalty_area.width / 2
