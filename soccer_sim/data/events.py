"""Gives each of the referee's calls its place, players and outcome, from the frames alone."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from soccer_brains.observation import NOBODY, Phase, robot_names
from soccer_sim.data.log import MatchData
from soccer_sim.physics.scene import Call, Event
from soccer_sim.rules.statistics import SHORTEST_PASS

GOALS = (Call.GOAL, Call.OWN_GOAL)
SHOT_TIME = 3.0  # A shot's outcome comes within this time, in s.
SET_PIECE_TIME = 4.0  # A goal this soon after a set piece is taken comes from it.
TOUCHING = 1.5  # A robot has the ball within this many times the distance at which they would touch.


class Play(NamedTuple):
    """One event. `row` and `end` are rows of the frames, and `robot` and `other` are numbers of robots."""

    row: int
    event: str
    side: int = NOBODY
    robot: int = NOBODY
    other: int = NOBODY
    outcome: str = ""
    end: int | None = None


def plays(data: MatchData) -> list[Play]:
    """The calls, and the passes that failed, in order of time. A kick is where and when the ball left the robot."""
    reader = _Reader(data)
    called = [reader.called(number) for number in range(len(data.calls))]
    return sorted([*called, *reader.lost_passes(called)], key=lambda play: play.row)


class _Reader:
    """A spell is a run of frames in which the same robot, or nobody, touched the ball last."""

    def __init__(self, data: MatchData) -> None:
        self.data, self.pitch, self.frames = data, data.pitch, data.frames
        self.ball, self.robots = data.place("ball"), [data.place(name) for name in robot_names(data.pitch.players)]
        self.touch, self.placements = self.frames["last_touch"], self.frames["placements"]
        self.starts = np.flatnonzero(np.r_[True, (np.diff(self.touch) != 0) | (np.diff(self.placements) != 0)])
        self.ends = np.r_[self.starts[1:], len(self.touch)] - 1

    def called(self, number: int) -> Play:
        row, (call, side, shirt) = self.data.calls[number]
        known = side in (0, 1) and 0 <= shirt < self.pitch.players
        robot = side * self.pitch.players + shirt if known else NOBODY
        play = Play(row, call.name.lower(), side if side in (0, 1) else NOBODY, robot)
        if call == Call.PASS:
            return play._replace(row=self._kicked(robot, row), other=int(self.touch[row]), outcome="completed", end=row)
        if call == Call.SHOT:
            return self._shot(play, self.data.calls[number + 1 :])
        if call in GOALS:
            kicked = self._kicked(robot, row)
            source, helper = ("own goal", NOBODY) if call == Call.OWN_GOAL else self._source(play, kicked)
            return play._replace(row=kicked, other=helper, outcome=source, end=row)
        return play

    def lost_passes(self, called: list[Play]) -> Iterator[Play]:
        """A ball that a robot held and then sent some way, other than at goal, and that an opponent touched next."""
        known = {self._spell(play.row) for play in called if play.end is not None}
        for spell, (start, end) in enumerate(zip(self.starts[:-1].tolist(), self.ends.tolist(), strict=False)):
            robot, other = self.touch[[start, end + 1]].tolist()
            if NOBODY in (robot, other) or self._side(robot) == self._side(other) or spell in known:
                continue
            if self.placements[start] == self.placements[end + 1] and robot in self.frames["holder"][start : end + 1]:
                row = self._kicked(robot, end)
                if math.dist(self.ball[row], self.ball[end]) > SHORTEST_PASS * self._size(robot):
                    yield Play(row, "pass", self._side(robot), robot, other, "lost", end + 1)

    def _shot(self, play: Play, later: list[tuple[int, Event]]) -> Play:
        """It ends with the next touch, and its outcome is decided by the next call."""
        spell = self._spell(play.row)
        latest = play.row + round(SHOT_TIME / self.pitch.frame)
        end = min(int(self.ends[spell]), latest)
        toucher = int(self.touch[end + 1]) if end < min(latest, len(self.touch) - 1) else NOBODY
        row, event = later[0] if later and later[0][0] <= latest else (end, None)
        play = play._replace(row=self._kicked(play.robot, play.row), end=end)
        if event == Event(Call.GOAL, play.side, play.robot % self.pitch.players):
            return play._replace(outcome="goal", end=row)
        if event and event.call == Call.SAVE:
            return play._replace(outcome="saved", other=event.side * self.pitch.players + event.shirt)
        if toucher != NOBODY and self.placements[end + 1] == self.placements[end] and self._side(toucher) != play.side:
            ahead = self.frames["ball_vx"][end] * self.data.attacks(play.side)[end] > 0  # Not back off the wall.
            return play._replace(outcome="blocked", other=toucher) if ahead else play._replace(outcome="missed")
        return play._replace(outcome="missed")

    def _source(self, goal: Play, kicked: int) -> tuple[str, int]:
        """Where a goal came from, and who passed for it."""
        spell = self._spell(kicked)
        same_play = spell and self.placements[self.starts[spell - 1]] == self.placements[kicked]
        before = int(self.touch[self.starts[spell - 1]]) if same_play else NOBODY
        helper = before if before != NOBODY and self._side(before) == goal.side else NOBODY
        recent = self.frames["phase"][max(goal.row - round(SET_PIECE_TIME / self.pitch.frame), 0) : goal.row]
        if pieces := [each for each in recent.tolist() if each not in (Phase.PLAY, Phase.STOPPED, Phase.FULL_TIME)]:
            return Phase(pieces[-1]).name.lower().replace("_", " "), helper
        if helper != NOBODY:
            return "pass", helper
        if before == NOBODY:
            return "loose ball", NOBODY
        return "off the keeper" if before % self.pitch.players == 0 else "ball won", NOBODY

    def _kicked(self, robot: int, row: int) -> int:
        """The last row up to this one in which the robot had the ball, since it was last put down."""
        spell = self._spell(row)
        while spell >= 0 and self.touch[self.starts[spell]] != robot:
            spell -= 1
        if robot == NOBODY or spell < 0 or self.placements[self.starts[spell]] != self.placements[row]:
            return row
        rows = np.arange(self.starts[spell], min(self.ends[spell], row) + 1)
        reach = TOUCHING * (self._size(robot) / 2 + self.pitch.ball.radius)
        had = (np.hypot(*(self.ball[rows] - self.robots[robot][rows]).T) < reach) | (
            self.frames["holder"][rows] == robot
        )
        return int(rows[had][-1] if had.any() else rows[0])

    def _spell(self, row: int) -> int:
        return int(np.searchsorted(self.starts, row, "right")) - 1

    def _side(self, robot: int) -> int:
        return robot // self.pitch.players

    def _size(self, robot: int) -> float:
        return self.pitch.builds[robot % self.pitch.players].size
