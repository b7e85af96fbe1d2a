"""Adds the frames of play that runs in this process to a reel."""

from collections.abc import Iterable

from soccer_brains.native import Copyable
from soccer_brains.observation import Observation
from soccer_brains.player import Player
from soccer_brains.thought import ThoughtReader
from soccer_sim.match import Match
from soccer_sim.physics.scene import Event
from soccer_sim.viewer.reel import Reel


class Capture(Copyable):
    """Reads the records that play keeps up to date. `players` are in the order of the robots."""

    def __init__(self, reel: Reel, seen: Observation, events: Iterable[Event], players: Iterable[Player]) -> None:
        self.reel, self.seen, self.events = reel, seen, events
        self.readers = [ThoughtReader(player) for player in players]

    def add_frame(self) -> None:
        """Add the present frame to the reel."""
        self.reel.add(self.seen, self.events, [reader.read() for reader in self.readers])


def capture_match(match: Match) -> Capture:
    reel = Reel(match.pitch, *(team.name for team in match.teams))
    players = [player for squad in match.squads for player in squad.players]
    return Capture(reel, match.simulator.observation, match.simulator.scene.events, players)


def film(match: Match) -> Reel:
    """Play the match to its end, and give its reel."""
    capture = capture_match(match)
    for _ in match.frames():
        capture.add_frame()
    return capture.reel
