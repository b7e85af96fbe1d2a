"""Records a match that runs in this process as the topics that its nodes would publish."""

import json
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from soccer_brains.observation import Side, robot_name, robot_names
from soccer_brains.world import Signal
from soccer_bringup.messages import topics
from soccer_bringup.messages.cdr import serialized
from soccer_bringup.messages.conversions import SECOND, frame_stamp
from soccer_bringup.messages.description import Description
from soccer_bringup.messages.explanation import rivals_text
from soccer_bringup.messages.topics import Topic
from soccer_bringup.recording.bag import recording
from soccer_bringup.recording.stencils import Stencils
from soccer_sim.match import Match
from soccer_sim.viewer import Thought
from soccer_sim.viewer.camera import Mind

Messages = list[tuple[int, bytes]]  # Each with its channel.


class Recorder(ExitStack):
    """Call `shoot` on each of the match's frames, inside a `with`. A kill loses at most a second."""

    def __init__(self, match: Match, path: Path, replace: bool = False) -> None:
        super().__init__()
        self.match, self.stencils = match, Stencils(match.pitch)
        names = robot_names(match.pitch.players)
        players = list(zip(names, (player for squad in match.squads for player in squad.players), strict=True))
        shared = [topics.CLOCK, topics.MATCH, topics.STATE, topics.GAME, topics.EVENTS, topics.RESULT]
        by_side = [kind(side) for kind in (topics.team, topics.signals) for side in Side]
        by_robot = [kind(name) for kind in (topics.command, topics.intent) for name in names]
        self.bag = self.enter_context(recording(path, [*shared, *by_side, *by_robot], replace))
        channels = self.bag.channels
        self._commands = [(channels[topics.command(name)], player.command) for name, player in players]
        self._minds = [(channels[topics.intent(name)], name, Mind(player)) for name, player in players]
        self._radios = [(channels[topics.signals(side)], *each) for side in Side for each in _speakers(match, side)]
        self._told: dict[int, Thought] = {}
        self._stamp = self._flushed_stamp = 0
        self._flushed_time = 0.0

    def shoot(self) -> None:
        """Record what the players answered to the last frame, and then the present one."""
        last, seen, stencils = self._stamp, self.match.simulator.observation, self.stencils
        if last:
            self.bag.write(last, self._answers())
        self._stamp = stamp = frame_stamp(self.match.pitch, seen.game.frame)
        stencils.at(stamp)
        news = [(topic, serialized(message)) for topic, message in self._news(not last)]
        frame = [(topics.CLOCK, stencils.clock()), *news]
        frame += [(topics.GAME, stencils.game(seen)), (topics.STATE, stencils.state(seen))]
        self.bag.write(stamp, [(self.bag.channels[topic], data) for topic, data in frame])
        if stamp >= self._flushed_stamp + SECOND or time.monotonic() >= self._flushed_time + 1.0:
            self.bag.flush()
            self._flushed_stamp, self._flushed_time = stamp, time.monotonic()

    def _news(self, first: bool) -> list[tuple[Topic, Any]]:
        match, writer, events = self.match, self.stencils.writer, self.match.simulator.scene.events
        news: list[tuple[Topic, Any]] = []
        if first:
            red, blue = (team.name for team in match.teams)
            news += [(topics.team(side), writer.text(name)) for side, name in enumerate((red, blue))]
            news += [(topics.MATCH, writer.match(Description((red, blue), match.seed, match.duration, match.pitch)))]
        if len(events):
            news += [(topics.EVENTS, writer.events(self._stamp, events))]
        if match.over:
            news += [(topics.RESULT, writer.text(json.dumps(match.result())))]
        return news

    def _answers(self) -> Messages:
        stencils = self.stencils
        answers = [(channel, stencils.signal(sender, signal)) for channel, sender, signal in self._radios]
        answers += [(channel, stencils.command(command)) for channel, command in self._commands]
        for channel, name, mind in self._minds:
            thought = mind.read()
            if thought is not self._told.get(channel):
                self._told[channel] = thought
                answers.append((channel, stencils.intent(name, thought.intent, rivals_text(thought.rivals))))
        return answers


def record_into(folder: Path, match: Match, name: str) -> None:
    """One of many recordings. A game that is tried again replaces its own."""
    folder.mkdir(exist_ok=True)
    with Recorder(match, folder / f"{name}.mcap", replace=True) as recorder:
        for _ in match.frames():
            recorder.shoot()


def _speakers(match: Match, side: Side) -> list[tuple[str, Signal]]:
    squad = match.squads[side]
    players = [(robot_name(side, player.shirt), player.signal) for player in squad.players]
    return [*players, (topics.coach_name(side), squad.world.coach)] if squad.coached else players
