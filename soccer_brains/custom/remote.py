"""The tactic of a robot that an outside program or a test controls."""

from soccer_brains.intent import Action, Intent
from soccer_brains.native import Plug, Record
from soccer_brains.observation import Command
from soccer_brains.player import Player
from soccer_brains.signals import silence
from soccer_brains.world import World


class RemoteControl(Record):
    intent: Intent
    command: Command

    def __init__(self) -> None:
        super().__init__(intent=Intent(Action.DRIVE, ""))  # With this intent the `command` goes to the wheels as it is.


def remote_control(state: RemoteControl, me: Player, world: World) -> Intent:
    me.command = state.command
    return state.intent


def take_over(player: Player) -> RemoteControl:
    """From now on the player follows the remote control in every frame, in place of its brain."""
    remote = RemoteControl()
    player.tactic, player.thinks_every = Plug(remote_control, remote), 1
    player.helps_keeper = player.overridden = False
    player.signal = silence()  # Otherwise its brain's last signal would stay for ever.
    return remote
