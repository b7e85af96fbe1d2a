"""Yardsticks for the other tactics."""

from soccer_brains.intent import Action, Intent
from soccer_brains.native import Record
from soccer_brains.observation import Phase
from soccer_brains.pitch import in_our_area, only_pushes
from soccer_brains.player import Player
from soccer_brains.tactics.foundation import Foundation, advance, desperate, race, shoot, should_shoot
from soccer_brains.world import Possession, World, has_ball


def chase(play: Foundation, me: Player, world: World) -> Intent:
    """Everyone goes for the ball, and whoever has it makes for goal and shoots."""
    ball = world.ball.position
    if has_ball(world, me.shirt):
        if only_pushes(world.teammates[me.shirt].build) and world.phase == Phase.PLAY:
            return Intent(Action.INTERCEPT, "going for goal", ball)
        if world.phase != Phase.PLAY or should_shoot(play, world) or desperate(play, world):
            return shoot(play, me, world, "has the ball")
        return advance(play, me, world)
    crowded = in_our_area(world.pitch, ball, 0.0) or in_our_area(world.pitch, -ball, 0.0)
    if world.possession == Possession.OURS or (crowded and race(play, world).first != me.shirt):
        return Intent(Action.RUN, "following up", ball - world.teammates[me.shirt].facing * (30.0 * world.pitch.pixel))
    return Intent(Action.INTERCEPT, "chasing", ball)


class Idle(Record):
    """Nothing to set or remember."""


def stand(idle: Idle, me: Player, world: World) -> Intent:
    return Intent(Action.NONE, "idle")
