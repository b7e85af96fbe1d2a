"""Gives each of the referee's calls its place, players and outcome, from the frames alone."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from soccer_brains.observation import NOBODY, Phase, Side, robot_names
from soccer_brains.pitch import Build
from soccer_sim.data.log import MatchData
from soccer_sim.physics.scene import Call, Event
from soccer_sim.rules.statistics import SHORTEST_PASS, SHOT_MARGIN, SHOT_TIME

GOALS = (Call.GOAL, Call.OWN_GOAL)
DECISIVE = (*GOALS, Call.SAVE, Call.SHOT, Call.PASS)
OUTCOME_TIME = 3.0  # A shot's outcome comes within this time, in s.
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
    """The calls, and the kicks that nobody calls, in order of time. A kick is where the ball left the robot."""
    reader = _Reader(data)
    called = [reader.called(number) for number in range(len(data.calls))]
    return sorted([*called, *reader.uncalled(called)], key=lambda play: play.row)


class _Reader:
    """A spell is a run of frames in which the same robot, or nobody, touched the ball last."""

    def __init__(self, data: MatchData) -> None:
        self.data, self.pitch, self.frames = data, data.pitch, data.frames
        self.ball, self.robots = data.place("ball"), [data.place(name) for name in robot_names(data.pitch.players)]
        self.touch, self.placements = self.frames["last_touch"], self.frames["placements"]
        self.builds, self.call_rows = list(data.pitch.builds), [row for row, _ in data.calls]
        self.attacks = [data.attacks(side) for side in Side]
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

    def uncalled(self, called: list[Play]) -> Iterator[Play]:
        """The passes that were lost, and the passes and shots of robots that only push, which nobody calls."""
        known = {self._spell(play.row) for play in called if play.event in ("pass", "shot")}
        for spell, (start, end) in enumerate(zip(self.starts.tolist(), self.ends.tolist(), strict=True)):
            robot, other = int(self.touch[start]), self._next_touch(end)
            if robot == NOBODY or spell in known:
                continue
            play = Play(self._kicked(robot, end), "pass", self._side(robot), robot, other, end=end + 1)
            far = math.dist(self.ball[play.row], self.ball[end]) > SHORTEST_PASS * self._build(robot).size
            pushes, ours = self._build(robot).pushes, self._side(other) == play.side
            if pushes and self._bound_for_goal(play.row, play.side):
                later = self.data.calls[bisect_left(self.call_rows, play.row) :]
                yield self._shot(Play(play.row, "shot", play.side, robot), later)
            elif far and other != NOBODY and (pushes or (not ours and robot in self.frames["holder"][start : end + 1])):
                yield play._replace(outcome="completed" if ours else "lost")

    def _bound_for_goal(self, row: int, side: int) -> bool:
        """Whether the ball, rolling straight on, would be a shot by the limits of the statistics."""
        (x, y), forward = self.ball[row], self.attacks[side][row]
        speed, across = self.frames["ball_vx"][row] * forward, self.frames["ball_vy"][row]
        way, mouth = self.pitch.length / 2 - x * forward, (0.5 + SHOT_MARGIN) * self.pitch.goal.width
        return speed > 0 and way < SHOT_TIME * speed and abs(y + across * way / speed) < mouth

    def _shot(self, play: Play, later: list[tuple[int, Event]]) -> Play:
        """It ends with the next touch. Its outcome is decided by the next of the `later` calls, or by that touch."""
        latest, last = play.row + round(OUTCOME_TIME / self.pitch.frame), int(self.ends[self._spell(play.row)])
        end, toucher = (last, self._next_touch(last)) if last <= latest else (latest, NOBODY)
        row, event = next((each for each in later if each[1].call in DECISIVE), (math.inf, None))
        play = play._replace(row=self._kicked(play.robot, play.row), end=end, outcome="missed")
        if event and row <= latest and event == Event(Call.GOAL, play.side, play.robot % self.pitch.players):
            return play._replace(outcome="goal", end=int(row))
        if event and row <= latest and event.call == Call.SAVE:
            return play._replace(outcome="saved", other=event.side * self.pitch.players + event.shirt)
        ahead = self.frames["ball_vx"][end] * self.attacks[play.side][end] > 0  # It is not back off the wall.
        if toucher == NOBODY or self._side(toucher) == play.side or not ahead:
            return play
        saved = self._build(play.robot).pushes and toucher % self.pitch.players == 0
        return play._replace(outcome="saved" if saved else "blocked", other=toucher)

    def _next_touch(self, end: int) -> int:
        """Who touched the ball after the spell that ends there, unless the referee took it first."""
        played_on = end + 1 < len(self.touch) and self.placements[end + 1] == self.placements[end]
        return int(self.touch[end + 1]) if played_on else NOBODY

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
        reach = TOUCHING * (self._build(robot).size / 2 + self.pitch.ball.radius)
        had = (np.hypot(*(self.ball[rows] - self.robots[robot][rows]).T) < reach) | (
            self.frames["holder"][rows] == robot
        )
        return int(rows[had][-1] if had.any() else rows[0])

    def _spell(self, row: int) -> int:
        return int(np.searchsorted(self.starts, row, "right")) - 1

    def _side(self, robot: int) -> int:
        return robot // self.pitch.players

    def _build(self, robot: int) -> Build:
        return self.builds[robot % self.pitch.players]
