"""The bytes of the frequent messages, quickly.

Serializing each of a match's 300,000 messages takes far longer than playing it. So each form of message is made
once by `Writer`, and its bytes become a stencil in which only the stamp and the values that change are filled in.
"""

import ctypes
import json
import math
import struct
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import compress, count
from operator import attrgetter, ne
from typing import Any

from soccer_brains.geometry import Vec
from soccer_brains.intent import Intent
from soccer_brains.native import Slots, compiled
from soccer_brains.observation import Command, Game, Observation
from soccer_brains.pitch import Pitch
from soccer_brains.world import Signal
from soccer_bringup.messages.cdr import STAMP, blank, serialized
from soccer_bringup.messages.conversions import FLAGS, SECOND, Writer
from soccer_bringup.messages.json_records import plain
from soccer_sim.viewer.poses import describe, new_bodies
from soccer_sim.viewer.unpacking import by_field, flat

MAX_STENCILS = 10_000
WORD = 4  # The size of a length, and what each is aligned to.

COMMAND, POINT = flat(Command), flat(Vec)
TICKING = ("frame", "clock")
STEADY = attrgetter(*(name for name in Game.kinds if name not in TICKING))
AIM = ("why", "target")
KIND_OF_INTENT = attrgetter(*(name for name in Intent._fields if name not in AIM))
SIGNAL_NAMES, SIGNAL_FIELDS = tuple(Signal.kinds), by_field(Signal)
ROBOT_FLAGS = attrgetter(*FLAGS)


class Stencils:
    """Each method gives the bytes of the message that `Writer`'s method of that name makes, stamped by `at`."""

    def __init__(self, pitch: Pitch) -> None:
        self.writer = Writer(blank, pitch)
        self._cut: dict[Hashable, list[bytes]] = {}
        self._said: dict[str, Said] = {}  # By sender.
        self._bodies, self._describe = (bodies := new_bodies(pitch)), compiled(describe)
        twists = len(bodies.twists).to_bytes(2 * WORD, "little"), _memory(bodies.twists)
        self._state_tail = (_memory(bodies.transforms), *twists, bytes(WORD))  # It ends with an empty `wrench`.
        self._numbers = struct.Struct(f"<{len(Command.kinds)}d")
        command = serialized(self.writer.command(0, Command()))  # It ends with the numbers and an empty `effort`.
        self._encoding, self._command = command[: STAMP.start], command[STAMP.stop : -self._numbers.size - WORD]
        self.at(0)

    def at(self, stamp: int) -> None:
        self._head = self._encoding + struct.pack("<iI", *divmod(stamp, SECOND))

    def clock(self) -> bytes:
        return self._head

    def state(self, seen: Observation) -> bytes:
        self._describe(self._bodies, seen)
        tail = b"".join(self._state_tail)
        [body] = self._stencil("state", lambda: self.writer.state(0, seen))
        return b"".join((self._head, body[: -len(tail)], tail))

    def game(self, seen: Observation) -> bytes:
        game = seen.game
        form = (STEADY(game), *map(ROBOT_FLAGS, seen.robots))
        before, between, after = self._stencil(form, lambda: self.writer.game(0, seen), *TICKING)
        return b"".join((self._head, before, _text(str(game.frame)), between, _text(repr(game.clock)), after))

    def command(self, command: Command) -> bytes:
        numbers = self._numbers.pack(*COMMAND.unpack(command))  # type: ignore[arg-type]
        return b"".join((self._head, self._command, numbers, bytes(WORD)))

    def signal(self, sender: str, signal: Signal) -> bytes:
        """Encodes only the fields whose bytes have changed since the sender's last."""
        if sender not in self._said:
            self._said[sender] = Said(serialized(self.writer.signal(0, sender, signal))[STAMP.stop :])
        said, memory = self._said[sender], bytes(signal)  # type: ignore[call-overload]
        if memory != said.memory:
            said.change(memory)
        return self._head + said.body

    def intent(self, robot: str, intent: Intent, explanation: str = "") -> bytes:
        form = (robot, *KIND_OF_INTENT(intent))
        first, second, third, last = self._stencil(form, lambda: self.writer.intent(0, robot, intent), robot, *AIM)
        why, target = _text(intent.why), _point(POINT.pack(*intent.target))
        return b"".join((self._head, first, _text(explanation), second, why, third, target, last))

    def _stencil(self, form: Hashable, make: Callable[[], Any], *keys: str) -> list[bytes]:
        """The bytes that follow the stamp in messages of that form, cut where the string after each key was."""
        if form not in self._cut:
            if len(self._cut) == MAX_STENCILS:
                self._cut.clear()
            self._cut[form] = _pieces(serialized(make())[STAMP.stop :], keys)
        return self._cut[form]


class Said:
    """A sender's last signal: its memory, and its message after the stamp."""

    def __init__(self, body: bytes) -> None:
        self.memory, self.body = b"", body
        self._fields: Sequence[bytes] = [b""] * len(Signal.kinds)
        self._parts = [part for piece in _pieces(body, SIGNAL_NAMES) for part in (piece, b"")]

    def change(self, memory: bytes) -> None:
        fields = SIGNAL_FIELDS.unpack(memory)
        for index in compress(count(), map(ne, fields, self._fields)):
            self._parts[2 * index + 1] = _signal_field(SIGNAL_NAMES[index], fields[index])
        self.memory, self._fields = memory, fields
        self.body = b"".join(self._parts).rstrip(b"\0") + b"\0"  # The last string is not padded.


def _memory(row: Slots[Any]) -> memoryview:
    """A view of its items."""
    return memoryview(row.items).cast("B")[: len(row) * ctypes.sizeof(row.item)]


@lru_cache(maxsize=1000)
def _signal_field(name: str, memory: bytes) -> bytes:
    if Signal.kinds[name] is Vec:
        return _point(memory)
    padded = bytes(Signal.offsets[name]) + memory.ljust(SIGNAL_FIELDS.size)
    data = plain(getattr(Signal.from_buffer_copy(padded), name))  # type: ignore[attr-defined]
    return _text(data if isinstance(data, str) else json.dumps(data))


@lru_cache(maxsize=100)  # An intent's target is its signal's too.
def _point(memory: bytes) -> bytes:
    x, y = POINT.unpack(memory)
    return _text(f"[{x!r}, {y!r}]" if math.isfinite(x + y) else json.dumps([x, y]))


@lru_cache(maxsize=1000)
def _text(text: str) -> bytes:
    """A string as it is serialized, padded up to the next."""
    raw = text.encode()
    return (len(raw) + 1).to_bytes(WORD, "little") + raw + bytes(WORD - len(raw) % WORD)


def _pieces(body: bytes, keys: tuple[str, ...]) -> list[bytes]:
    pieces = []
    for key in map(_text, keys):
        start = body.index(key) + len(key)
        length = int.from_bytes(body[start : start + WORD], "little")
        pieces.append(body[:start])
        body = body[start + WORD + length + -length % WORD :]
    return [*pieces, body]
