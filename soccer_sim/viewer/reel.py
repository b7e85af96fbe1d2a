"""A `Reel` is a replay buffer: a match's frames, delta-encoded and compressed for the page."""

import base64
import json
import math
import secrets
import threading
import zlib
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from soccer_brains.files.output import write_file
from soccer_brains.intent import Action
from soccer_brains.native import Record, Slots
from soccer_brains.observation import Observation, Phase
from soccer_brains.pitch import Pitch
from soccer_brains.thought import Thought, best_rivals
from soccer_sim.physics.scene import Event
from soccer_sim.viewer.page import page

MAX_FRAMES = 144_000  # Two hours at 20 frames a second. A longer reel drops its oldest frames.
CLIP_FRAMES = 200  # The page unpacks only the clips that it shows.
LENGTH_STEPS = 5000  # Along the pitch: finer than a screen's pixels.
ANGLE_STEP = 0.01
CLOCK_STEP = 0.001


class Frame(NamedTuple):
    numbers: list[float]  # In the order of `Reel.columns`.
    thoughts: list[tuple[Any, ...] | None]
    events: list[dict[str, Any]]


class Reel:
    """The replay of one match. One thread may add frames while others read."""

    def __init__(self, pitch: Pitch, red: str, blue: str) -> None:
        self.pitch, self.teams = pitch, (red, blue)
        self.id = secrets.token_hex(4)  # Tells a live page that it is watching another match.
        self.frames = 0
        self._length_step = length = pitch.length / LENGTH_STEPS
        self.columns = {  # With the step to which each is rounded.
            "game": {"clock": CLOCK_STEP, "half": 1, "phase": 1, "red": 1, "blue": 1, "holder": 1, "placements": 1},
            "ball": {"x": length, "y": length, "height": length},
            "robot": {"x": length, "y": length, "heading": ANGLE_STEP, "height": length, "lean": ANGLE_STEP},
        }
        game, ball, robot = (list(part.values()) for part in self.columns.values())
        self._steps = np.array(game + ball + robot * 2 * pitch.players)
        self._clips: deque[dict[str, Any]] = deque(maxlen=MAX_FRAMES // CLIP_FRAMES)
        self._pending: list[Frame] = []
        self._lock = threading.Lock()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.Lock())

    def add(self, seen: Observation, events: Iterable[Event] = (), thoughts: Iterable[Thought | None] = ()) -> None:
        """Add a frame. `thoughts` are by robot, with None for one whose thought is not known."""
        game, ball = seen.game, seen.ball
        numbers = [game.clock, game.half, game.phase, game.red_goals, game.blue_goals, game.holder, game.placements]
        numbers += (*ball.position, ball.height)
        for robot in seen.robots:
            numbers += (*robot.position, robot.heading, robot.height, robot.lean)
        stamp = {"frame": self.frames, "clock": round(game.clock, 3), "score": [game.red_goals, game.blue_goals]}
        calls = [{**event._asdict(), "call": event.call.name, **stamp} for event in events]
        frame = Frame(numbers, [thought and self._summarise(thought) for thought in thoughts], calls)
        with self._lock:
            self._pending.append(frame)
            self.frames += 1
            if len(self._pending) == CLIP_FRAMES:
                self._clips.append(self._clip(self._pending))
                self._pending = []

    def export(self, since: int = 0) -> dict[str, Any]:
        """The clips that hold every frame from `since` on, as the page reads them."""
        with self._lock:
            clips = [clip for clip in self._clips if clip["end"] > since]
            pending = self._pending[max(since - self.frames + len(self._pending), 0) :]
            return {"id": self.id, "teams": self.teams, "clips": [*clips, self._clip(pending)] if pending else clips}

    def page(self, live: bool = False) -> str:
        """One self-contained page. A live one goes on to ask its server for more frames."""
        names = {"phases": [phase.name for phase in Phase], "actions": [action.name for action in Action]}
        about = {"pitch": _plain(self.pitch), "columns": self.columns, "live": live}
        return page({**about, **names, "longest": MAX_FRAMES, **self.export()})

    def write(self, path: Path | str) -> None:
        write_file(path, self.page())

    def _summarise(self, thought: Thought) -> tuple[Any, ...]:
        (action, why, target, other, *_), signal, rivals = thought
        x, y = target.x / self._length_step, target.y / self._length_step
        x, y = (round(x), round(y)) if math.isfinite(x + y) else (0, 0)
        return action, why, x, y, other, signal.mark, signal.openness, rivals

    def _clip(self, frames: list[Frame]) -> dict[str, Any]:
        """The latest frames: each column as its steps from frame to frame, and each thought where it changes."""
        table = np.nan_to_num([frame.numbers for frame in frames], posinf=0, neginf=0) / self._steps
        steps = np.diff(table.round().astype(np.int64), axis=0, prepend=0).T.tolist()
        thoughts = [_changes(frames, robot) for robot in range(2 * self.pitch.players)]
        text = json.dumps({"steps": steps, "thoughts": thoughts}, separators=(",", ":"))
        return {
            "start": self.frames - len(frames),
            "end": self.frames,
            "clock": frames[0].numbers[0],
            "events": [event for frame in frames for event in frame.events],
            "packed": base64.b64encode(zlib.compress(text.encode(), 4)).decode(),
        }


def _changes(frames: list[Frame], robot: int) -> list[list[Any]]:
    """[row, *summary] for each new thought of the robot's, and [row] where it becomes unknown."""
    changes, last = [], None
    for row, frame in enumerate(frames):
        summary = frame.thoughts[robot] if robot < len(frame.thoughts) else None
        if summary != last:
            changes.append([row, *summary[:-1], best_rivals(summary[-1])] if summary else [row])
            last = summary
    return changes


def _plain(thing: Any) -> Any:
    """A record as lists and dictionaries."""
    if isinstance(thing, Slots):
        return [_plain(item) for item in thing]
    return {name: _plain(getattr(thing, name)) for name in thing.kinds} if isinstance(thing, Record) else thing
