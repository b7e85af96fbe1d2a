"""Fills the viewer's `Reel` from a match's messages, whether they come live or from a bag."""

from collections.abc import Callable
from functools import partial
from typing import Any

from soccer_brains.observation import Command, Observation, Phase, Side, robot_names
from soccer_brains.pitch import MAX_PLAYERS
from soccer_brains.signals import Signal, silence
from soccer_brains.thought import Thought
from soccer_bringup.messages import conversions, topics
from soccer_bringup.messages.beliefs import read_belief
from soccer_bringup.messages.description import read_description
from soccer_bringup.messages.explanation import read_thought
from soccer_bringup.messages.json_records import plain
from soccer_bringup.messages.topics import Topic
from soccer_sim.data import Log
from soccer_sim.physics.scene import Event
from soccer_sim.sensors.beliefs import Belief
from soccer_sim.viewer import Reel
from soccer_sim.viewer.clips import Wheels

MAX_WAITING = 500  # Frames by which one topic may run ahead of another.
COMMAND_LIFE = 0.25  # A robot whose commands stop halts after this time, in s.
PAINT = ("mark", "openness")
SILENCE = silence()


class Feed:
    """Pass it each message of `topics` with `hear`. `reel` is None until the match has been described.

    A `logged` feed fills a `log` too, and leaves out the players' thoughts and beliefs.
    """

    def __init__(self, logged: bool = False) -> None:
        self.reel: Reel | None = None
        self.log: Log | None = None
        self._logged, robots = logged, robot_names(MAX_PLAYERS)
        self._callbacks: dict[Topic, Callable[[Any], None]] = {
            topics.MATCH: self._on_match,
            topics.STATE: partial(self._on_frame_part, topics.STATE),
            topics.GAME: partial(self._on_frame_part, topics.GAME),
            topics.EVENTS: self._on_events,
            **{topics.command(robot): partial(self._on_command, robot) for robot in robots},
        }
        if not logged:
            self._callbacks |= {topics.signals(side): self._on_signal for side in Side}
            self._callbacks |= {topics.intent(robot): partial(self._on_intent, robot) for robot in robots}
            self._callbacks |= {topics.belief(robot): partial(self._on_belief, robot) for robot in robots}
        self.topics = list(self._callbacks)
        self._robots: list[str] = []
        self._waiting: dict[int, dict[Topic, Any]] = {}  # By stamp: the parts of frames that are not complete yet.
        self._late: list[Event] = []  # These arrived after their frame, and are shown with the next.
        self._shown: tuple[int, Any] = (-1, None)  # The last frame's stamp and observation.
        self._intents: dict[str, Thought] = {}  # By robot, as are the rest.
        self._wheels: dict[str, Wheels] = {}
        self._commanded: dict[str, int] = {}  # The number of frames when its last command came.
        self._beliefs: dict[str, Belief] = {}
        self._signals: dict[str, Signal] = {}
        self._paint: dict[str, list[tuple[str, str]]] = {}

    def hear(self, topic: Topic, message: Any) -> None:
        """A message that cannot be used raises BadInput, and leaves the feed ready for the next."""
        self._callbacks[topic](message)

    def _on_match(self, message: Any) -> None:
        match = read_description(message.data)
        if not self.reel or plain(self.reel.pitch) != plain(match.pitch):
            self._robots = robot_names(match.pitch.players)
            self.reel, self._shown = Reel(match.pitch, *match.teams), (-1, None)
            self.reel.delay, self._beliefs = 1, {}
            self.log = Log(match.pitch, match.teams, match.seed) if self._logged else None
        self.reel.teams = match.teams
        if self.log:
            self.log.teams = match.teams
        for stamp in list(self._waiting):
            self._add_if_complete(stamp)

    def _on_frame_part(self, topic: Topic, message: Any) -> None:
        stamp = conversions.stamp_of(message)
        self._parts(stamp)[topic] = message
        self._add_if_complete(stamp)

    def _on_events(self, message: Any) -> None:
        stamp, events, (shown, seen) = conversions.stamp_of(message), conversions.read_events(message), self._shown
        if stamp > shown or stamp in self._waiting:
            self._parts(stamp).setdefault(topics.EVENTS, []).extend(events)
        elif self.reel and stamp == shown and seen.game.phase == Phase.FULL_TIME:  # No frame will follow.
            self._add(seen, self._late + events)
            self._late = []
        else:
            self._late = [*self._late, *events][-MAX_WAITING:]

    def _on_signal(self, message: Any) -> None:
        paint = [(each.name, pair.value) for each in message.status for pair in each.values if pair.key in PAINT]
        if paint and paint == self._paint.get(paint[0][0]):  # The page shows only a signal's paint.
            return
        sender, signal = conversions.read_signal(message)
        if sender in self._robots:
            self._signals[sender], self._paint[sender] = signal, paint

    def _on_intent(self, robot: str, message: Any) -> None:
        self._intents[robot] = read_thought(message, SILENCE)

    def _on_command(self, robot: str, message: Any) -> None:
        numbers = dict(conversions.read_numbers("command", message, Command.kinds))
        self._commanded[robot] = self.reel.frames if self.reel else 0
        self._wheels[robot] = numbers.get("left", 0.0), numbers.get("right", 0.0)

    def _on_belief(self, robot: str, message: Any) -> None:
        if self.reel:
            self._beliefs[robot] = read_belief(self.reel.pitch.players, message)

    def _parts(self, stamp: int) -> dict[Topic, Any]:
        if len(self._waiting) > MAX_WAITING:
            del self._waiting[next(iter(self._waiting))]
        return self._waiting.setdefault(stamp, {})

    def _add_if_complete(self, stamp: int) -> None:
        parts = self._waiting.get(stamp, {})
        if not (self.reel and topics.STATE in parts and topics.GAME in parts):
            return
        for passed in sorted(each for each in self._waiting if each <= stamp):  # Lost frames' events still count.
            self._late += self._waiting.pop(passed).get(topics.EVENTS, [])
        seen = conversions.read_observation(self.reel.pitch, parts[topics.STATE], parts[topics.GAME])
        if stamp == self._shown[0] and plain(seen) == plain(self._shown[1]):
            return  # A paused match repeats its frame.
        self._add(seen, self._late)
        self._shown, self._late = (stamp, seen), []

    def _add(self, seen: Observation, events: list[Event]) -> None:
        """Add a frame, with the latest answers."""
        assert self.reel
        oldest = self.reel.frames - COMMAND_LIFE / self.reel.pitch.frame
        self._wheels = {robot: each for robot, each in self._wheels.items() if self._commanded[robot] >= oldest}
        wheels, beliefs = ([latest.get(robot) for robot in self._robots] for latest in (self._wheels, self._beliefs))
        self.reel.add(seen, events, map(self._thought, self._robots), wheels, beliefs)
        if self.log:
            self.log.add(seen, events, wheels)

    def _thought(self, robot: str) -> Thought | None:
        thought, signal = self._intents.get(robot), self._signals.get(robot, SILENCE)
        if thought and thought.signal is not signal:
            thought = self._intents[robot] = thought._replace(signal=signal)
        return thought
