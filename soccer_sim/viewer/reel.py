"""A `Reel` is a replay buffer: a match's frames, delta-encoded and compressed for the page."""

import secrets
import threading
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from soccer_brains.files.output import write_file
from soccer_brains.intent import Action
from soccer_brains.native import Record, Slots
from soccer_brains.observation import Observation, Phase
from soccer_brains.pitch import Pitch
from soccer_brains.thought import Thought
from soccer_sim.physics.scene import Event
from soccer_sim.sensors.beliefs import Belief
from soccer_sim.viewer.clips import Frame, Packer, Wheels
from soccer_sim.viewer.page import page

MAX_FRAMES = 144_000  # Two hours at 20 frames a second. A longer reel drops its oldest frames.
CLIP_FRAMES = 200  # The page unpacks only the clips that it shows.
RESTORED = ("delay", "notice", "failed")


class Reel:
    """The replay of one match. One thread may add frames while others read."""

    def __init__(self, pitch: Pitch, red: str, blue: str) -> None:
        self.pitch, self.teams = pitch, (red, blue)
        self.id = secrets.token_hex(4)  # Tells a live page that it is watching another match.
        self.frames = 0
        self.delay = 0  # 1 if what the players made of a frame is added with the next.
        self.notice, self.failed = "", False  # What the page says above the pitch, and whether that ended the match.
        self._packer = Packer(pitch)
        self._clips: deque[dict[str, Any]] = deque(maxlen=MAX_FRAMES // CLIP_FRAMES)
        self._pending: list[Frame] = []
        self._lock = threading.Lock()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.Lock())

    def add(
        self,
        seen: Observation,
        events: Iterable[Event] = (),
        thoughts: Iterable[Thought | None] = (),
        wheels: Iterable[Wheels | None] = (),
        beliefs: Iterable[Belief | None] = (),
    ) -> None:
        """Add a frame. The last three are by robot, with None for what is not known."""
        game = seen.game
        stamp = {"frame": self.frames, "clock": round(game.clock, 3), "score": [game.red_goals, game.blue_goals]}
        calls = [{**event._asdict(), "call": event.call.name, **stamp} for event in events]
        frame = self._packer.frame(seen, calls, thoughts, wheels, beliefs)
        with self._lock:
            self._pending.append(frame)
            self.frames += 1
            if len(self._pending) == CLIP_FRAMES:
                self._clips.append(self._packer.clip(self._pending, self.frames))
                self._pending = []

    def export(self, since: int = 0) -> dict[str, Any]:
        """The clips that hold every frame from `since` on, as the page reads them."""
        with self._lock:
            clips = [clip for clip in self._clips if clip["end"] > since]
            if pending := self._pending[max(since - self.frames + len(self._pending), 0) :]:
                clips.append(self._packer.clip(pending, self.frames))
            return {name: getattr(self, name) for name in ("id", "teams", *RESTORED)} | {"clips": clips}

    def restore(self, exported: dict[str, Any]) -> None:
        """Fill an empty reel with all that one of the same pitch exported."""
        self._clips.extend(exported["clips"])
        vars(self).update({name: exported[name] for name in RESTORED}, frames=int(self._clips[-1]["end"]))

    def fail(self, error: object) -> None:
        """End the match with an error, which the page shows with the last frame."""
        self.notice, self.failed = str(error), True

    def page(self, live: bool = False) -> str:
        """One self-contained page. A live one goes on to ask its server for more frames."""
        names = {"phases": [phase.name for phase in Phase], "actions": [action.name for action in Action]}
        about = {"pitch": _plain(self.pitch), "columns": self._packer.columns, "live": live}
        return page({**about, **names, "longest": MAX_FRAMES, **self.export()})

    def write(self, path: Path | str) -> None:
        write_file(path, self.page())


def _plain(thing: Any) -> Any:
    """A record as lists and dictionaries."""
    if isinstance(thing, Slots):
        return [_plain(item) for item in thing]
    return {name: _plain(getattr(thing, name)) for name in thing.kinds} if isinstance(thing, Record) else thing
