"""Compiled brains that take their time."""

from soccer_brains.intent import Action, Intent
from soccer_brains.native import Record
from soccer_brains.observation import Side
from soccer_brains.player import Player
from soccer_brains.world import World


class State(Record):
    number: float


def spin(state: State, me: Player, world: World) -> Intent:
    """As red, it never returns from the second frame."""
    while world.side == Side.RED and me.shirt == 4 and world.frame == 1 and state.number < 3:
        state.number = state.number / 2 + 1
    return Intent(Action.NONE, "")


def dawdle(state: State, me: Player, world: World) -> Intent:
    for _ in range(1_000_000):
        state.number = state.number / 3 + 1
    return Intent(Action.NONE, "")
