"""The tactic of a robot that is driven from elsewhere."""

from soccer_brains.intent import Action, Intent
from soccer_brains.native import Record
from soccer_brains.observation import Command
from soccer_brains.player import Player
from soccer_brains.world import World


class Relay(Record):
    command: Command


def relay(state: Relay, me: Player, world: World) -> Intent:
    me.command = state.command
    return Intent(Action.DRIVE, "")
