"""Records a match that runs in this process as the topics that its nodes would publish."""

import json
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from soccer_brains.observation import Side, robot_name, robot_names
from soccer_brains.signals import Signal
from soccer_brains.thought import Thought
from soccer_bringup.messages import topics
from soccer_bringup.messages.beliefs import BeliefWriter
from soccer_bringup.messages.cdr import blank, serialized, serialized_stamp, stamp_size
from soccer_bringup.messages.conversions import SECOND, Writer, frame_stamp
from soccer_bringup.messages.description import Description
from soccer_bringup.messages.explanation import thought_message
from soccer_bringup.messages.topics import Topic
from soccer_bringup.recording.bag import recording
from soccer_bringup.recording.summary import attachments
from soccer_sim.data.log import MatchLog
from soccer_sim.match import Match
from soccer_sim.sensors.beliefs import may_err
from soccer_sim.viewer import MAX_FRAMES, Capture, capture_match

MAX_REMEMBERED = 4096  # Serialized messages that are kept, since many are repeated with a new stamp.


class Recorder(ExitStack):
    """Call `record_frame` on each of the match's frames, inside a `with`. A kill loses at most a second.

    It adds each frame to `capture` too, and makes one if it is given none.
    """

    def __init__(self, match: Match, path: Path, replace: bool = False, capture: Capture | None = None) -> None:
        super().__init__()
        pitch, names = match.pitch, robot_names(match.pitch.players)
        self.match, self._writer, self._believer = match, Writer(blank, pitch), BeliefWriter(blank, pitch.players)
        self._capture, self._log = capture or capture_match(match), MatchLog(match)
        self._description = Description(self._log.teams, match.seed, match.duration, pitch)
        recorded = topics.recorded(pitch.players, may_err(pitch, match.senses))
        self._bag = self.enter_context(recording(path, recorded, replace))
        self.push(self._attach_summary)
        self._signals = [(topics.signals(side), *each) for side in Side for each in _senders(match, side)]
        self._commands = list(zip(map(topics.command, names), self._capture.commands, strict=True))
        self._intents, self._beliefs = [(topics.intent(name), name) for name in names], list(map(topics.belief, names))
        self._thoughts: dict[str, Thought] = {}  # The last that was recorded of each robot.
        self._bodies: dict[Any, bytes] = {}  # Serialized messages without their stamps, by what they say.
        self._stamp = self._flushed_stamp = 0
        self._header, self._flushed_time = b"", 0.0

    def record_frame(self) -> None:
        """Record the players' answers to the last frame, and then the present frame."""
        self._capture.add_frame()
        if self._capture.reel.frames <= MAX_FRAMES:
            self._log.add_frame()
        first = not self._stamp
        if not first:
            self._record_answers()
        match, writer, seen = self.match, self._writer, self.match.simulator.observation
        self._stamp = stamp = frame_stamp(match.pitch, seen.game.frame)
        self._header = serialized_stamp(stamp)
        self._bag.write(topics.CLOCK, stamp, self._header)  # A clock's message is only a stamp.
        if first:
            for side, name in enumerate(self._description.teams):
                self._write(topics.team(side), writer.text(name))
            self._write(topics.MATCH, writer.match(self._description))
        if len(events := match.simulator.scene.events):
            self._write(topics.EVENTS, writer.events(stamp, events))
        if match.over:
            self._write(topics.RESULT, writer.text(json.dumps(match.result())))
        self._write(topics.GAME, writer.game(stamp, seen))
        self._write(topics.STATE, writer.state(stamp, seen))
        if stamp >= self._flushed_stamp + SECOND or time.monotonic() >= self._flushed_time + 1.0:
            self._bag.flush()
            self._flushed_stamp, self._flushed_time = stamp, time.monotonic()

    def _record_answers(self) -> None:
        writer, stamp, capture = self._writer, self._stamp, self._capture
        if len(self._bodies) > MAX_REMEMBERED:
            self._bodies.clear()
        for topic, sender, signal in self._signals:
            self._write_again(topic, (sender, bytes(signal)), writer.signal, sender, signal)  # type: ignore[call-overload]
        for topic, command in self._commands:
            self._write_again(topic, bytes(command), writer.command, command)  # type: ignore[call-overload]
        for topic, belief in zip(self._beliefs, capture.beliefs, strict=False):
            self._write_again(topic, belief.tobytes(), self._believer.belief, belief)
        for (topic, name), thought in zip(self._intents, capture.thoughts, strict=True):
            if thought is not self._thoughts.get(name):
                self._thoughts[name] = thought
                self._write(topic, thought_message(writer, stamp, name, thought))

    def _write(self, topic: Topic, message: Any) -> None:
        self._bag.write(topic, self._stamp, serialized(message))

    def _write_again(self, topic: Topic, content: Any, make: Callable[..., Any], *arguments: Any) -> None:
        """Write `make(stamp, *arguments)`, which is called only if no recent message had the same content."""
        if not (body := self._bodies.get(content)):
            body = self._bodies[content] = serialized(make(self._stamp, *arguments))[stamp_size() :]
        self._bag.write(topic, self._stamp, self._header + body)

    def _attach_summary(self, stopped: type[BaseException] | None, *_: object) -> None:
        """Not after Ctrl-C, which may have come in the middle of a frame."""
        reel = self._capture.reel
        if 0 < reel.frames <= MAX_FRAMES and not stopped:
            for name, content in attachments(self._description, reel, self._log.data()).items():
                self._bag.attach(name, content)


def record_into(folder: Path, match: Match, name: str, on_frame: Callable[[], None]) -> None:
    """Play and record one match of many. A match that is retried replaces its own recording."""
    folder.mkdir(exist_ok=True)
    with Recorder(match, folder / f"{name}.mcap", replace=True) as recorder:
        for _ in match.frames():
            recorder.record_frame()
            on_frame()


def _senders(match: Match, side: Side) -> list[tuple[str, Signal]]:
    squad = match.squads[side]
    players = [(robot_name(side, player.shirt), player.signal) for player in squad.players]
    return [*players, (topics.coach_name(side), squad.world.coach)] if squad.coached else players
