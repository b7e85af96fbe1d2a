"""Packs frames into clips, which clips.js unpacks: numbers as rounded steps, and thoughts where they change."""

import base64
import json
import math
import zlib
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np

from soccer_brains.geometry import Vec
from soccer_brains.observation import Observation
from soccer_brains.pitch import Pitch
from soccer_brains.thought import Thought, best_rivals
from soccer_sim.frame_arrays import as_array, snapshot
from soccer_sim.sensors.beliefs import FIELDS, Belief

FORMAT = 1  # Recordings keep clips, so raise it when they change.
LENGTH_STEPS = 5000  # Along the pitch: finer than a screen's pixels.
BELIEF_STEPS = 1000  # Coarser, since every player may have its own belief of every body.
ANGLE_STEP = 0.01
CLOCK_STEP = 0.001
SPEED_STEP = 0.02
GAME = ("clock", "half", "phase", "red_goals", "blue_goals", "holder", "placements")

Wheels = tuple[float, float]  # The left and right speeds of a command.


class Frame(NamedTuple):
    seen: bytes
    events: list[dict[str, Any]]
    thoughts: list[tuple[Thought, int, int] | None]  # With the signal's paint, which will change.
    wheels: list[Wheels | None]
    beliefs: list[Belief | None]


class Packer:
    def __init__(self, pitch: Pitch) -> None:
        self._robots, self._length = 2 * pitch.players, pitch.length / LENGTH_STEPS
        length, belief = self._length, pitch.length / BELIEF_STEPS
        self.columns = {  # With the step to which each is rounded.
            "game": {"clock": CLOCK_STEP, "half": 1, "phase": 1, "red": 1, "blue": 1, "holder": 1, "placements": 1},
            "ball": {"x": length, "y": length, "height": length},
            "robot": {"x": length, "y": length, "heading": ANGLE_STEP, "height": length, "lean": ANGLE_STEP},
            "wheels": {"left": SPEED_STEP, "right": SPEED_STEP},
            "belief": dict(zip(FIELDS, (belief, belief, 5 * ANGLE_STEP, 0.05), strict=True)),
        }
        self._steps = {name: list(part.values()) for name, part in self.columns.items()}

    def frame(
        self,
        seen: Observation,
        events: list[dict[str, Any]],
        thoughts: Iterable[Thought | None],
        wheels: Iterable[Wheels | None],
        beliefs: Iterable[Belief | None],
    ) -> Frame:
        """A copy of all that play goes on to change."""
        painted = [thought and (thought, thought.signal.mark, thought.signal.openness) for thought in thoughts]
        return Frame(snapshot(seen, self._robots), events, painted, list(wheels), list(beliefs))

    def clip(self, frames: Sequence[Frame], end: int) -> dict[str, Any]:
        """The clip of the frames just before number `end`."""
        seen, events, thoughts, wheels, beliefs = zip(*frames, strict=True)
        table = self._table(seen)
        content = {
            "steps": _steps(table, self._steps["game"] + self._steps["ball"] + self._steps["robot"] * self._robots),
            "thoughts": [self._changes(each) for each in self._by_robot(thoughts)],
            "wheels": [self._wheels(each) for each in self._by_robot(wheels)],
            "beliefs": self._beliefs(self._by_robot(beliefs)),
        }
        text = json.dumps(content, separators=(",", ":"))
        return {
            "start": end - len(frames),
            "end": end,
            "clock": float(table[0, 0]),
            "events": [event for each in events for event in each],
            "packed": base64.b64encode(zlib.compress(text.encode(), 4)).decode(),
        }

    def _by_robot(self, rows: Sequence[list[Any]]) -> list[tuple[Any, ...]]:
        columns = list(zip_longest(*rows))[: self._robots]
        return columns + [()] * (self._robots - len(columns))

    def _table(self, snapshots: Sequence[bytes]) -> Any:
        seen = as_array(snapshots, self._robots)
        game, ball, robots = seen["game"], seen["ball"], seen["robots"]
        poses = np.dstack([robots[name] for name in ("position", "heading", "height", "lean")]).reshape(len(seen), -1)
        return np.column_stack([*(game[name] for name in GAME), ball["position"], ball["height"], poses])

    def _changes(self, thoughts: Sequence[tuple[Thought, int, int] | None]) -> list[list[Any]]:
        """[row, *summary] for each new thought, and [row] where it becomes unknown."""
        changes: list[list[Any]] = []
        summary: list[Any] = []
        last = None
        for row, painted in enumerate(thoughts):
            if painted != last and (new := self._summary(*painted) if painted else []) != summary:
                changes.append([row, *(summary := new)])
            last = painted
        return changes

    def _summary(self, thought: Thought, mark: int, openness: int) -> list[Any]:
        action, why, target, other, *_ = thought.intent
        summary = [action, why, *self._place(target), other, mark, openness, best_rivals(thought.rivals)]
        if thought.meaning or thought.drawing:
            shapes = [
                [*each[:2], *self._place(each.start), *self._place(each.end), each.text] for each in thought.drawing
            ]
            summary += [thought.meaning, shapes]
        return summary

    def _place(self, point: Vec) -> tuple[int, int]:
        x, y = point.x / self._length, point.y / self._length
        return (round(x), round(y)) if math.isfinite(x + y) else (0, 0)

    def _wheels(self, commands: Sequence[Wheels | None]) -> list[list[int]] | None:
        return _steps([each or (0, 0) for each in commands], self._steps["wheels"]) if any(commands) else None

    def _beliefs(self, by_robot: list[tuple[Belief | None, ...]]) -> list[Any]:
        """For each robot: its steps, None if it has no belief, or the number of the robot whose belief it shares."""
        packed: list[Any] = []
        owners: dict[bytes, int] = {}
        blank = np.zeros((1 + self._robots, len(FIELDS)))
        for robot, beliefs in enumerate(by_robot):
            if all(each is None for each in beliefs):
                packed.append(None)
                continue
            table = np.array([blank if each is None else each for each in beliefs]).reshape(len(beliefs), -1)
            owner = owners.setdefault(table.tobytes(), robot)
            packed.append(_steps(table, self._steps["belief"] * len(blank)) if owner == robot else owner)
        return packed


def _steps(table: Any, sizes: list[float]) -> list[list[int]]:
    """Each column as its first value and then its changes, in whole steps of its size."""
    whole = (np.nan_to_num(table, posinf=0, neginf=0) / sizes).round().astype(np.int64)
    return np.diff(whole, axis=0, prepend=0).T.tolist()
