"""A tactic that is compiled like the shipped ones: soccer match examples/compiled.py:hunt chaser"""

from soccer_brains.geometry import distance
from soccer_brains.intent import Action, Intent
from soccer_brains.native import Record, setting
from soccer_brains.pitch import our_goal, their_goal
from soccer_brains.player import Player
from soccer_brains.world import World, has_ball


class Hunter(Record):
    shooting_range: float = setting(0, 20, "distance from goal at which it shoots", 3.5)


def hunt(hunter: Hunter, me: Player, world: World) -> Intent:
    goal, robot = their_goal(world.pitch), world.teammates[me.shirt]
    if not has_ball(world, me.shirt):
        if robot.keeper:
            return Intent(Action.GUARD, "in goal", our_goal(world.pitch) * 0.95)
        return Intent(Action.INTERCEPT, "chasing", world.ball.position)
    if robot.keeper or distance(robot.position, goal) < hunter.shooting_range:
        return Intent(Action.SHOOT, "in range", goal, speed=world.pitch.kicker.top_speed)
    return Intent(Action.DRIBBLE, "too far to shoot", goal)
