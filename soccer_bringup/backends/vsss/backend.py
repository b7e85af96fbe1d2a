"""A league simulator and its referee as a back end, for one team's player nodes."""

import logging
import threading
import time
from typing import Any

from soccer_brains.files.team_file import load_team
from soccer_brains.observation import Command, Side
from soccer_bringup.backends.vsss.client import Client
from soccer_bringup.backends.vsss.conversions import colour_name, side_of
from soccer_bringup.backends.vsss.network import Addresses, Network, stock_addresses
from soccer_bringup.backends.vsss.play import league_result
from soccer_bringup.backends.vsss.states import STALE
from soccer_bringup.messages.conversions import SECOND, frame_stamp
from soccer_bringup.messages.description import Description
from soccer_bringup.nodes.base import shared_pitch
from soccer_bringup.nodes.match import Backend, Frame, MatchNode
from soccer_sim.match import MAX_DURATION
from soccer_sim.simulator import new_simulator, result

REPEAT = 0.5  # Seconds between repeats of a stoppage's frame, so that the players know that the node is there.


class VsssBackend(Backend):
    node_name = "vsss"
    publishes_clock = True

    def __init__(self, node: MatchNode) -> None:
        super().__init__(node)
        notices = logging.getLogger(__package__)
        notices.addHandler(logging.StreamHandler())
        notices.setLevel(logging.INFO)
        colour, pitch = node.option("colour"), shared_pitch(node.option("pitch", default="firasim3"))
        side, seed, duration = side_of(colour), node.option("seed"), node.option("duration", default=MAX_DURATION)
        team = load_team(node.option(side.name.lower()))
        red, blue = (team.name if each == side else colour_name(each) for each in Side)
        self.match = Description((red, blue), seed, duration, pitch)
        self.driven = range(side * pitch.players, (side + 1) * pitch.players)
        given = {name: node.option(name) for name in Addresses._fields}
        addresses = stock_addresses(colour, node.option("travesim")).changed("", **given)
        self._network = Network(addresses, node.option("network"), "network:=true")
        self._simulator = new_simulator(pitch, seed, duration, [team if each == side else None for each in Side])
        self._client = Client(self._simulator, side, self._network, node.option("wait_for_referee"))
        self._answers = {robot: (0, Command()) for robot in self.driven}  # Each with the stamp of its frame.
        self._stamp, self._published, self._updated = 0, 0.0, threading.Event()
        self._awaited = set(self.driven)  # The robots whose players have yet to give their first answer.

    def start(self) -> None:
        self.node.wake_for(self.node.commands.values())
        self._wake = self.node.create_guard_condition(self._update)
        self._closing, self._waiter = False, threading.Thread(target=self._wait, daemon=True)
        self._waiter.start()

    def _wait(self) -> None:
        """The executor cannot wait on a socket, and a timer would add to the latency. So this thread wakes it."""
        while not self._closing:
            self._client.wait()
            self._updated.clear()
            self._wake.trigger()
            self._updated.wait(STALE)

    def _update(self) -> None:
        self.node.update()
        if self._stamp:
            self.on_wake()  # Commands expire here, even if no player is left to send one.
        self._updated.set()

    def observe(self) -> Frame | None:
        if self._client.poll():
            if self._client.game.playing and any(stamp < self._stamp for stamp, _ in self._answers.values()):
                self._client.problems.note("unanswered", "a player has missed a state: it is starting, slow or gone")
            return self._frame()
        if self._stamp and not self._client.game.playing and time.monotonic() > self._published + REPEAT:
            self._published = time.monotonic()
            return self.node.frame._replace(events=())
        return None

    def _frame(self) -> Frame:
        game = self._client.game
        self._stamp, self._published = frame_stamp(self.match.pitch, game.scene.game.frame), time.monotonic()
        return Frame(self._stamp, self._simulator.observation, list(game.scene.events))

    def apply(self, robot: int, command: Command | None, stamp: int) -> None:
        if stamp >= self._answers[robot][0]:
            self._answers[robot] = stamp, command or Command()
        if self._awaited == {robot}:
            self.node.info("every player is ready")
        self._awaited.discard(robot)

    def on_wake(self) -> None:
        """A robot whose player has fallen behind by a stale state's age stands still."""
        oldest = self._stamp - STALE * SECOND
        self._client.drive([command if stamp >= oldest else Command() for stamp, command in self._answers.values()])

    def result(self) -> dict[str, Any]:
        return league_result(result(self._simulator), self._network)

    def close(self) -> None:
        """A game has no set end, so an interrupted one has a result too."""
        self._closing = True
        self._updated.set()
        self._waiter.join()
        with self._network, self._client:
            if self._stamp and not self.node.over:
                self._client.finish()
                self.node.publish(self._frame())
