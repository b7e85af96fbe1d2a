"""What a player has decided and why, for the viewer, the recordings and the `intent` topic."""

import ctypes
import math
from collections.abc import Sequence
from typing import NamedTuple

from soccer_brains.drawing import Shape, presentable
from soccer_brains.intent import Intent
from soccer_brains.native import Copyable
from soccer_brains.native.records import storage
from soccer_brains.player import Player
from soccer_brains.signals import Signal

MAX_RIVALS = 8
INTENT_BYTES = ctypes.sizeof(storage(Intent).ctype)


class Thought(NamedTuple):
    """What a player is doing and telling its team, in that team's frame."""

    intent: Intent
    signal: Signal
    rivals: Sequence[tuple[str, float]] = ()  # What competed to become the intent, best first.
    meaning: str = ""  # What the rivals' values are.
    drawing: Sequence[Shape] = ()


def best_rivals(rivals: Sequence[tuple[str, float]]) -> list[tuple[str, str]]:
    """The best alternatives to an intent, with their values as text, since JSON has no infinity."""
    return [(str(name), f"{value:.3g}") for name, value in rivals[:MAX_RIVALS]]


class ThoughtReader(Copyable):
    """Reads one player's thoughts.

    A tactic's state may offer `rivals()`, which gives (name, value) pairs with the chosen one first, and `MEANING`,
    which says what the values are. It may have a `sketch` too.
    """

    derived = ("_bytes", "_last_bytes")

    def __init__(self, player: Player) -> None:
        self.player = player
        self._state = state = getattr(player.tactic, "memory", player.tactic.state)  # A user's brain has a `memory`.
        self._weighs = hasattr(state, "rivals")
        self._canvas = getattr(state, "sketch", getattr(player.tactic, "pad", None))
        self._thought, self._decided = Thought(player.intent, player.signal), math.nan
        self.watch(True)
        self.derive()

    def derive(self) -> None:
        start = Player.offsets["intent"]
        self._bytes = memoryview(self.player).cast("B")[start : start + INTENT_BYTES]  # type: ignore[arg-type]
        self._last_bytes = b""

    def watch(self, watching: bool) -> None:
        """Say whether the brain's drawings are wanted."""
        if self._canvas is not None:
            self._canvas.watched = watching

    def read(self) -> Thought:
        """Return the same object for as long as the thought is unchanged. Its signal is a live view."""
        player, thought, now = self.player, self._thought, self._bytes.tobytes()
        changed = now != self._last_bytes  # Comparing an intent's bytes is much quicker than reading it.
        if changed:  # Unless the tactic has just decided, the referee or a skill has overruled its last choice.
            thought, self._last_bytes = Thought(player.intent, thought.signal), now
        if (self._weighs or self._canvas) and player.intent_time != self._decided:
            thought = self._with_reasons(thought)
        self._thought = thought
        return thought

    def _with_reasons(self, thought: Thought) -> Thought:
        """Add what the tactic weighed and drew in the decision that it has just made."""
        time = self.player.intent_time
        rivals = self._state.rivals() if self._weighs else ()
        drawing = (self._canvas and presentable(self._canvas.shapes(time))) or ()
        if time or any(self._last_bytes):  # A new player's intent is blank, and its first decision is at time 0.
            self._decided = time
        if (rivals, drawing) == (thought.rivals, thought.drawing):
            return thought
        meaning = getattr(self._state, "MEANING", "") if rivals else ""
        return Thought(thought.intent, thought.signal, rivals, meaning, drawing)
