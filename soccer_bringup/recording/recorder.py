"""Records a match that runs in this process as the topics that its nodes would publish."""

import json
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from soccer_brains.observation import Side, robot_name, robot_names
from soccer_brains.signals import Signal
from soccer_brains.thought import Thought, ThoughtReader
from soccer_bringup.messages import topics
from soccer_bringup.messages.cdr import blank, serialized
from soccer_bringup.messages.conversions import SECOND, Writer, frame_stamp
from soccer_bringup.messages.description import Description
from soccer_bringup.messages.explanation import rivals_text
from soccer_bringup.messages.topics import Topic
from soccer_bringup.recording.bag import recording
from soccer_sim.match import Match


class Recorder(ExitStack):
    """Call `record_frame` on each of the match's frames, inside a `with`. A kill loses at most a second."""

    def __init__(self, match: Match, path: Path, replace: bool = False) -> None:
        super().__init__()
        self.match, self._writer = match, Writer(blank, match.pitch)
        names = robot_names(match.pitch.players)
        players = list(zip(names, (player for squad in match.squads for player in squad.players), strict=True))
        self._bag = self.enter_context(recording(path, topics.recorded(match.pitch.players), replace))
        self._commands = [(topics.command(name), player.command) for name, player in players]
        self._readers = [(topics.intent(name), name, ThoughtReader(player)) for name, player in players]
        self._signals = [(topics.signals(side), *each) for side in Side for each in _senders(match, side)]
        self._thoughts: dict[str, Thought] = {}  # The last that was recorded of each robot.
        self._stamp = self._flushed_stamp = 0
        self._flushed_time = 0.0

    def record_frame(self) -> None:
        """Record the players' answers to the last frame, and then the present frame."""
        first = not self._stamp
        if not first:
            self._record_answers()
        match, writer, seen = self.match, self._writer, self.match.simulator.observation
        self._stamp = stamp = frame_stamp(match.pitch, seen.game.frame)
        self._write(topics.CLOCK, writer.clock(stamp))
        if first:
            red, blue = (team.name for team in match.teams)
            for side, name in enumerate((red, blue)):
                self._write(topics.team(side), writer.text(name))
            self._write(topics.MATCH, writer.match(Description((red, blue), match.seed, match.duration, match.pitch)))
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
        writer, stamp = self._writer, self._stamp
        for topic, sender, signal in self._signals:
            self._write(topic, writer.signal(stamp, sender, signal))
        for topic, command in self._commands:
            self._write(topic, writer.command(stamp, command))
        for topic, name, reader in self._readers:
            if (thought := reader.read()) is not self._thoughts.get(name):
                self._thoughts[name] = thought
                self._write(topic, writer.intent(stamp, name, thought.intent, rivals_text(thought.rivals)))

    def _write(self, topic: Topic, message: Any) -> None:
        self._bag.write(topic, self._stamp, serialized(message))


def record_into(folder: Path, match: Match, name: str) -> None:
    """Play and record one match of many. A match that is retried replaces its own recording."""
    folder.mkdir(exist_ok=True)
    with Recorder(match, folder / f"{name}.mcap", replace=True) as recorder:
        for _ in match.frames():
            recorder.record_frame()


def _senders(match: Match, side: Side) -> list[tuple[str, Signal]]:
    squad = match.squads[side]
    players = [(robot_name(side, player.shirt), player.signal) for player in squad.players]
    return [*players, (topics.coach_name(side), squad.world.coach)] if squad.coached else players
