"""What a player has decided and why, for the viewer, the recordings and the `intent` topic."""

import ctypes
import math
from collections.abc import Sequence
from typing import NamedTuple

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


def best_rivals(rivals: Sequence[tuple[str, float]]) -> list[tuple[str, str]]:
    """The best alternatives to an intent, with their values as text, since JSON has no infinity."""
    return [(str(name), f"{value:.3g}") for name, value in rivals[:MAX_RIVALS]]


class ThoughtReader(Copyable):
    """Reads one player's thoughts. A tactic's state may offer `rivals()`: (name, value) pairs, best first."""

    derived = ("_bytes", "_last_bytes")

    def __init__(self, player: Player) -> None:
        self.player = player
        self._list_rivals = getattr(player.tactic.state, "rivals", None)
        self._thought, self._decided = Thought(player.intent, player.signal), math.nan
        self.derive()

    def derive(self) -> None:
        start = Player.offsets["intent"]
        self._bytes = memoryview(self.player).cast("B")[start : start + INTENT_BYTES]  # type: ignore[arg-type]
        self._last_bytes = b""

    def read(self) -> Thought:
        """Return the same object for as long as the intent and its rivals are unchanged. Its signal is a live view."""
        player, thought, now = self.player, self._thought, self._bytes.tobytes()
        if now != self._last_bytes:  # Comparing an intent's bytes is much quicker than reading it.
            thought, self._last_bytes = Thought(player.intent, thought.signal, thought.rivals), now
        if self._list_rivals and player.intent_time != self._decided:
            thought, self._decided = Thought(thought.intent, thought.signal, self._list_rivals()), player.intent_time
        self._thought = thought
        return thought
