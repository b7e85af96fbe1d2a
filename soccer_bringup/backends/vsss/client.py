"""One team's connection to a league simulator and its referee.

The team's placement is sent once, 0.1 s after a foul and never after `STOP`. Spots that would collide with the
opponents' defaults give way to the team's own defaults, since a collision halts the referee.
"""

import logging
import select
import time
from collections.abc import Sequence
from contextlib import ExitStack

from soccer_brains.observation import Command, Phase, Side
from soccer_bringup.backends.brake import Brake
from soccer_bringup.backends.vsss.conversions import colour_name, write_commands, write_placement
from soccer_bringup.backends.vsss.game import LeagueGame
from soccer_bringup.backends.vsss.network import Network
from soccer_bringup.backends.vsss.protocol import Foul, read_command
from soccer_bringup.backends.vsss.set_pieces import chosen_spots
from soccer_bringup.backends.vsss.states import STALE, States
from soccer_sim.simulator import Simulator

PLACEMENT_DELAY = 0.1  # Seconds. VSSReferee forgets a placement that comes in the instant of its call.
NO_STATE = 3.0  # Seconds without a first state after which the client warns.

log = logging.getLogger(__name__)


class Client(ExitStack):
    """Call `poll` whenever `wait` returns, and answer each frame of play with `drive`. Closing it stops the robots."""

    def __init__(self, simulator: Simulator, side: Side, network: Network, wait_for_referee: bool = False) -> None:
        super().__init__()
        self._side, self._pitch, self._network = side, simulator.scene.pitch, network
        self.problems = network.problems
        self.game = LeagueGame(simulator, side, self.problems, wait_for_referee)
        self._states, self._zeros = States(self._pitch.frame, self.problems), [Command()] * self._pitch.players
        self._vision, self._referee = network.listener("vision"), network.listener("referee")
        self._commands, self._placements = network.sender("commands"), network.sender("placements")
        zeros = write_commands(self._pitch, side, self._zeros)
        self._brake = Brake(self._commands.fileno(), [zeros], network.addresses.commands)
        self.callback(self._brake.close)
        self.callback(self.drive, self._zeros)
        self._placement: tuple[float, bytes] | None = None  # When it is due, and the packet.
        self._started, self._live, self._announced = time.monotonic(), False, False

    def wait(self, limit: float = STALE / 5) -> None:
        select.select([self._vision, self._referee], [], [], limit)

    def poll(self) -> bool:
        """Read all that has come, and say whether the game has a new frame."""
        now, game = time.monotonic(), self.game
        if game.scene.game.phase == Phase.FULL_TIME:
            return False
        self._read_referee(now)
        if game.scene.game.frame + 1 >= game.simulator.referee.frames and self._live:
            self.finish()
            return True
        state, frames = self._states.newest(self._network.receive(self._vision), now)
        new_frame = bool(state) and game.on_state(state, frames, now)
        self._watch_states(now)
        if state and not game.playing:
            self.drive(self._zeros)
        return new_frame

    def drive(self, commands: Sequence[Command]) -> None:
        """Send the commands, by shirt. Outside play and without a fresh state, zeros go in their place."""
        if not self.game.playing or self._states.stale(time.monotonic()):
            commands = self._zeros
        self._network.send(self._commands, "commands", write_commands(self._pitch, self._side, commands))
        self._brake.heartbeat()

    def finish(self) -> None:
        """End the game, with a last frame."""
        self.game.finish()
        self.drive(self._zeros)

    def _read_referee(self, now: float) -> None:
        for data, sender in self._network.receive(self._referee):
            if not (command := read_command(data)):
                self.problems.note("garbled_referee", f"a garbled command from the referee at {sender} is ignored")
                continue
            self.game.on_command(command, now)
            self._placement = None  # One that came after STOP would move the ball off its mark.
            if command.foul != Foul.GAME_ON:
                self.drive(self._zeros)
            if command.foul < Foul.STOP and (spots := chosen_spots(self.game.simulator, self._side, command)):
                self._placement = now + PLACEMENT_DELAY, write_placement(self._side, spots)
        if self._placement and now >= self._placement[0]:
            self._network.send(self._placements, "placements", self._placement[1])
            self._placement = None

    def _watch_states(self, now: float) -> None:
        live, address = not self._states.stale(now), self._network.addresses.vision
        if self._live and not live:
            self.drive(self._zeros)
            self.problems.note("stale", f"no state for {STALE:g} s: the robots stand until one comes")
        elif not self._announced and live:
            log.info("playing as %s, by the states on %s", colour_name(self._side), address)
        elif not self._announced and now > self._started + NO_STATE:
            log.warning("waiting for a simulator: no state yet on %s", address)
            self._started = float("inf")
        self._live, self._announced = live, self._announced or live
