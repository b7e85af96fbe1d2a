"""A node that subscribes to a match: to its description, and to each frame's state and game as a pair."""

from functools import partial
from typing import Any, NamedTuple

from soccer_brains.observation import Observation
from soccer_brains.pitch import Pitch
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import read_observation, stamp_of
from soccer_bringup.messages.description import Description, read_description
from soccer_bringup.messages.frame_order import FrameOrder
from soccer_bringup.nodes.base import SoccerNode

DEPTH = 4  # Frames are queued, so that a state finds its game when the next has already come.


class FrameMessages(NamedTuple):
    stamp: int
    state: Any
    game: Any

    def seen(self, pitch: Pitch) -> Observation:
        """The frame's observation. The nodes of a process share it, and must not change it."""
        key = id(self.state), id(self.game), id(pitch)
        if key not in _last_read:
            seen = read_observation(pitch, self.state, self.game)
            _last_read.clear()
            _last_read[key] = seen, self, pitch  # Holding the objects keeps their ids from being used again.
        return _last_read[key][0]


_last_read: dict[tuple[int, int, int], tuple[Observation, FrameMessages, Pitch]] = {}


class MatchSubscriber(SoccerNode):
    def __init__(self, name: str, **arguments: Any) -> None:
        super().__init__(name, **arguments)
        self.match: Description | None = None
        self.frame: FrameMessages | None = None  # The newest complete frame. Set it to None once it is dealt with.
        self._order = FrameOrder()
        self._states: dict[int, Any] = {}
        self._games: dict[int, Any] = {}
        self.match_topic = self.listen(topics.MATCH, self._read_match, DEPTH)
        self.state_topic = self.listen(topics.STATE, partial(self._pair, self._states), DEPTH)
        self.game_topic = self.listen(topics.GAME, partial(self._pair, self._games), DEPTH)

    @property
    def lacks_game(self) -> bool:
        return bool(self._states)

    def on_match(self, match: Description) -> None:
        """Called with each new description. `self.match` is still the old one."""

    def on_frame(self, frame: FrameMessages) -> None:
        """Called with each complete frame."""
        self.frame = frame

    def _read_match(self, message: Any) -> None:
        match = read_description(message.data)
        self.on_match(match)
        self.match = match
        self._order.reset()

    def _pair(self, halves: dict[int, Any], message: Any) -> None:
        stamp = stamp_of(message)
        halves[stamp] = message
        if stamp in self._states and stamp in self._games:
            if self._order.accepts(stamp):
                self.on_frame(FrameMessages(stamp, self._states[stamp], self._games[stamp]))
            else:
                self.refuse(topics.STATE, "it is older than the one before it")
            for waiting in (self._states, self._games):  # What came before it will never be paired.
                for old in list(waiting)[: list(waiting).index(stamp) + 1]:
                    del waiting[old]
        elif len(halves) > DEPTH:
            del halves[next(iter(halves))]
