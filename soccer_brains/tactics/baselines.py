"""The baselines that the other tactics are measured against: `chaser` and `idle`."""

from soccer_brains.intent import Action, Intent
from soccer_brains.observation import Phase
from soccer_brains.pitch import in_our_area
from soccer_brains.player import Player, Stateless
from soccer_brains.tactics.foundation import Foundation, advance, desperate, race, shoot, should_shoot
from soccer_brains.world import Possession, World, has_ball


def chase(play: Foundation, me: Player, world: World) -> Intent:
    """Everyone goes for the ball, and whoever has it makes for goal and shoots."""
    ball = world.ball.position
    if has_ball(world, me.shirt):
        if world.phase != Phase.PLAY or should_shoot(play, world) or desperate(play, world):
            return shoot(play, me, world, "has the ball")
        return advance(play, me, world)
    crowded = in_our_area(world.pitch, ball, 0.0) or in_our_area(world.pitch, -ball, 0.0)
    if world.possession == Possession.OURS or (crowded and race(play, world).first != me.shirt):
        return Intent(Action.RUN, "following up", ball - world.teammates[me.shirt].facing * (30.0 * world.pitch.pixel))
    return Intent(Action.INTERCEPT, "chasing", ball)


def stand(_: Stateless, me: Player, world: World) -> Intent:
    return Intent(Action.NONE, "idle")
