"""Adds the frames of play that runs in this process to a reel."""

from collections.abc import Iterable

from soccer_brains.native import Copyable
from soccer_brains.observation import Observation, Side
from soccer_brains.player import Player
from soccer_brains.thought import Thought, ThoughtReader
from soccer_sim.match import Match
from soccer_sim.physics.scene import Event
from soccer_sim.sensors.beliefs import Belief, BeliefReader, address_of, may_err
from soccer_sim.viewer.reel import Reel


class Capture(Copyable):
    """Reads the records that play keeps up to date. `players` and `believers` are in the order of the robots.

    After `add_frame`, `thoughts` and `beliefs` are what the players made of the frame before.
    """

    def __init__(
        self,
        reel: Reel,
        seen: Observation,
        events: Iterable[Event],
        players: Iterable[Player],
        believers: Iterable[BeliefReader] = (),
    ) -> None:
        self.reel, self.seen, self.events = reel, seen, events
        self.readers, self._believers = [ThoughtReader(player) for player in players], list(believers)
        self.commands = [reader.player.command for reader in self.readers]
        self.thoughts: list[Thought] = []
        self.beliefs: list[Belief] = []
        self._half = seen.game.half  # Of the frame before.
        reel.delay = 1

    def add_frame(self) -> None:
        """Add the present frame to the reel."""
        self.thoughts = [reader.read() for reader in self.readers]
        if self._believers:
            read = {believer: believer.read(self._half) for believer in set(self._believers)}
            self.beliefs, self._half = [read[believer] for believer in self._believers], self.seen.game.half
        wheels = [(command.left, command.right) for command in self.commands]
        self.reel.add(self.seen, self.events, self.thoughts, wheels, self.beliefs)


def capture_match(match: Match, reel: Reel | None = None) -> Capture:
    """A capture that adds to that reel, or to a new one."""
    reel = reel or Reel(match.pitch, *(team.name for team in match.teams))
    players = [player for squad in match.squads for player in squad.players]
    return Capture(reel, match.simulator.observation, match.simulator.scene.events, players, _believers(match))


def _believers(match: Match) -> list[BeliefReader]:
    """A reader for each robot, which teammates share if they share a world. With exact senses there are none."""
    if not may_err(match.pitch, match.senses):
        return []
    worlds = [match.world(side, shirt) for side in Side for shirt in range(match.pitch.players)]
    readers = {address_of(world): BeliefReader(world) for world in worlds}
    return [readers[address_of(world)] for world in worlds]


def film(match: Match) -> Reel:
    """Play the match to its end, and give its reel."""
    capture = capture_match(match)
    for _ in match.frames():
        capture.add_frame()
    return capture.reel
