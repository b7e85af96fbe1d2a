"""The baseline of Oude Elferink, Bidarra and Prakash: a keeper that stays in the centre and dives."""

from soccer_brains.geometry import Vec, within
from soccer_brains.intent import Action, Intent
from soccer_brains.keepers.ball_handling import Keeper, can_gather, clear, dive_or, gather, is_shot
from soccer_brains.pitch import Restart
from soccer_brains.player import Player
from soccer_brains.world import World, has_ball


def keep_centre(keeper: Keeper, me: Player, world: World) -> Intent:
    """The keeper leaves its spot only for a dead ball in its area, which would otherwise cost a penalty."""
    robot, centre = world.teammates[me.shirt], centre_spot(me, world)
    ready = Intent(Action.FACE, "in the centre", robot.position + Vec(1.0, 0.0))
    if has_ball(world, me.shirt):
        return clear(world)
    if is_shot(world):
        return dive_or(world, robot, ready)
    if can_gather(keeper, world, robot):
        return gather(world, robot)
    if within(robot.position, centre, 0.6 * robot.build.size):
        return ready
    return Intent(Action.GUARD, "back to the centre", centre)


def centre_spot(me: Player, world: World) -> Vec:
    return world.pitch.layouts[Restart.KICK_OFF].facing[me.shirt].position
