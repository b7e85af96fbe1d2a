"""Keeps every frame of a match at full resolution."""

import math
from array import array
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from soccer_brains.observation import Observation, Side, attack_direction, robot_names
from soccer_brains.pitch import Pitch
from soccer_sim.frame_arrays import as_array, snapshot
from soccer_sim.match import Match
from soccer_sim.physics.scene import Event

FORMAT = 1  # Recordings keep the columns, so raise it when they change.
GAME = ("half", "phase", "red_goals", "blue_goals", "holder", "last_touch", "placements")
ROBOT = ("heading", "speed", "spin", "height", "lean", "active")
UNKNOWN = (math.nan, math.nan)


class MatchData(NamedTuple):
    pitch: Pitch
    teams: tuple[str, str]
    seed: int
    frames: dict[str, Any]  # Each column as an array, in the pitch's frame.
    calls: list[tuple[int, Event]]  # With the row of the frame in which each was made.

    def place(self, body: str) -> Any:
        """The x and y of the ball or of a robot in each frame."""
        return np.column_stack([self.frames[f"{body}_x"], self.frames[f"{body}_y"]])

    def attacks(self, side: int) -> Any:
        """For each frame, +1 if that side attacks +x, else -1."""
        first, second = (attack_direction(self.pitch, side, half) for half in (1, 2))
        return np.where(self.frames["half"] == 1, first, second)


class Log:
    def __init__(self, pitch: Pitch, teams: tuple[str, str], seed: int) -> None:
        self.pitch, self.teams, self.seed = pitch, teams, seed
        self._robots = robot_names(pitch.players)
        self._rows: list[tuple[bytes, array[float], list[Event]]] = []

    def add(self, seen: Observation, events: Iterable[Event], wheels: Iterable[tuple[float, float] | None]) -> None:
        """Add a frame, with each robot's answer to the frame before, or None if that is not known."""
        speeds = array("d", [speed for each in wheels for speed in each or UNKNOWN])
        self._rows.append((snapshot(seen, len(self._robots)), speeds, list(events)))

    def data(self) -> MatchData:
        snapshots, speeds, events = zip(*self._rows, strict=True)
        seen = as_array(snapshots, len(self._robots))
        game, ball = seen["game"], seen["ball"]
        frames = {"frame": game["frame"], "time": game["clock"].round(6), **{name: game[name] for name in GAME}}
        frames |= zip(
            ("ball_x", "ball_y", "ball_vx", "ball_vy"), (*ball["position"].T, *ball["velocity"].T), strict=True
        )
        frames |= {"ball_height": ball["height"], "ball_climb": ball["climb"]}
        wheels = np.append(np.frombuffer(b"".join(speeds[1:])), UNKNOWN * len(self._robots)).reshape(len(seen), -1, 2)
        for index, name in enumerate(self._robots):
            robot = seen["robots"][:, index]
            columns = (*robot["position"].T, *(robot[field] for field in ROBOT), *wheels[:, index].T)
            frames |= zip((f"{name}_{field}" for field in ("x", "y", *ROBOT, "left", "right")), columns, strict=True)
        calls = [(row, event) for row, each in enumerate(events) for event in each]
        return MatchData(self.pitch, self.teams, self.seed, frames, calls)


class MatchLog(Log):
    """The log of a match that runs in this process."""

    def __init__(self, match: Match) -> None:
        super().__init__(match.pitch, (match.teams[Side.RED].name, match.teams[Side.BLUE].name), match.seed)
        self._seen, self._events = match.simulator.observation, match.simulator.scene.events
        self._commands = [player.command for squad in match.squads for player in squad.players]

    def add_frame(self) -> None:
        self.add(self._seen, self._events, [(command.left, command.right) for command in self._commands])


def play(match: Match) -> MatchData:
    """Play the match to its end, and give all that happened."""
    log = MatchLog(match)
    for _ in match.frames():
        log.add_frame()
    return log.data()
