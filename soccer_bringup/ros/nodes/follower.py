"""A node that follows a match: its description, and each frame's state and game together."""

from typing import Any, NamedTuple

from soccer_bringup.ros import topics
from soccer_bringup.ros.description import Description, read_description
from soccer_bringup.ros.messages import stamp_of
from soccer_bringup.ros.nodes.base import SoccerNode

DEPTH = 4  # Frames kept, so that a state finds its game when the next has already come.


class Frame(NamedTuple):
    stamp: int
    state: Any
    game: Any


class Follower(SoccerNode):
    def __init__(self, name: str, **arguments: Any) -> None:
        super().__init__(name, **arguments)
        self.match: Description | None = None
        self.frame: Frame | None = None  # The newest whole one. Set it to None once it is dealt with.
        self._states: dict[int, Any] = {}
        self._games: dict[int, Any] = {}
        self.match_topic = self.listen(topics.MATCH, self._read_match)
        self.state_topic = self.listen(topics.STATE, lambda message: self._pair(self._states, message), DEPTH)
        self.game_topic = self.listen(topics.GAME, lambda message: self._pair(self._games, message), DEPTH)

    @property
    def lacks_game(self) -> bool:
        return bool(self._states)

    def described(self, match: Description) -> None:
        """A new description has come. `self.match` is still the old one."""

    def _read_match(self, message: Any) -> None:
        match = read_description(message.data)
        self.described(match)
        self.match = match

    def _pair(self, halves: dict[int, Any], message: Any) -> None:
        stamp = stamp_of(message)
        halves[stamp] = message
        if stamp in self._states and stamp in self._games:
            self.frame = Frame(stamp, self._states[stamp], self._games[stamp])
            for waiting in (self._states, self._games):  # What came before it will never be paired.
                for old in list(waiting)[: list(waiting).index(stamp) + 1]:
                    del waiting[old]
        elif len(halves) > DEPTH:
            del halves[next(iter(halves))]
