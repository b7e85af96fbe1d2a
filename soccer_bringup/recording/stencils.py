"""The bytes of the frequent messages, quickly.

Serializing each of a match's 300,000 messages takes far longer than playing it. So each form of message is made
once by `Writer`, and its bytes become a stencil in which only the stamp and the values that change are filled in.
"""

import ctypes
import json
import struct
from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import Any

from soccer_brains.intent import Intent
from soccer_brains.native.records import storage
from soccer_brains.observation import Command, Game, Observation
from soccer_brains.pitch import Pitch
from soccer_brains.world import Signal
from soccer_bringup.recording.cdr import STAMP, blank, serialized
from soccer_bringup.ros.messages import FLAGS, POSE, SECOND, TWIST, Writer
from soccer_bringup.ros.plain import plain

MAX_STENCILS = 10_000
WORD = 4  # The size of a length, and what each is aligned to.

COMMAND = attrgetter(*Command.kinds)
TICKING = ("frame", "clock")
STEADY = attrgetter(*(name for name in Game.kinds if name not in TICKING))
AIM = ("why", "target")
KIND_OF_INTENT = attrgetter(*(name for name in Intent._fields if name not in AIM))
SIGNAL_SPANS = [
    (name, slice(Signal.offsets[name], Signal.offsets[name] + ctypes.sizeof(storage(kind).ctype)))
    for name, kind in Signal.kinds.items()
]
ROBOT_FLAGS = attrgetter(*FLAGS)


class Stencils:
    """Each method gives the bytes of the message that `Writer`'s method of that name makes, stamped by `at`."""

    def __init__(self, pitch: Pitch) -> None:
        self.writer = Writer(blank, pitch)
        self._cut: dict[Hashable, list[bytes]] = {}
        self._said: dict[str, tuple[bytes, list[bytes], bytes]] = {}  # A sender's last signal, its parts and their sum.
        self._numbers = struct.Struct(f"<{len(Command.kinds)}d")
        command = serialized(self.writer.command(0, Command()))  # It ends with the numbers and an empty `effort`.
        self._encoding, self._command = command[: STAMP.start], command[STAMP.stop : -self._numbers.size - WORD]
        self.at(0)

    def at(self, stamp: int) -> None:
        self._head = self._encoding + struct.pack("<iI", *divmod(stamp, SECOND))

    def state(self, seen: Observation) -> bytes:
        state = self.writer.state(0, seen)
        poses = [number for pose in state.transforms for number in POSE(pose)]
        twists = [number for twist in state.twist for number in TWIST(twist)]
        tail = struct.pack(f"<{len(poses)}dQ{len(twists)}dI", *poses, len(state.twist), *twists, len(state.wrench))
        [body] = self._stencil("state", lambda: state)
        return b"".join((self._head, body[: -len(tail)], tail))

    def game(self, seen: Observation) -> bytes:
        game = seen.game
        form = (STEADY(game), *map(ROBOT_FLAGS, seen.robots))
        before, between, after = self._stencil(form, lambda: self.writer.game(0, seen), *TICKING)
        return b"".join((self._head, before, _text(str(game.frame)), between, _text(repr(game.clock)), after))

    def command(self, command: Command) -> bytes:
        return b"".join((self._head, self._command, self._numbers.pack(*COMMAND(command)), bytes(WORD)))

    def signal(self, sender: str, signal: Signal) -> bytes:
        """Encodes only the fields whose bytes have changed since the sender's last."""
        memory = bytes(signal)  # type: ignore[call-overload]
        if sender not in self._said:
            cut = _pieces(serialized(self.writer.signal(0, sender, signal))[STAMP.stop :], tuple(Signal.kinds))
            self._said[sender] = b"", [part for piece in cut for part in (piece, b"")], b""
        before, parts, body = self._said[sender]
        if memory != before:
            for index, (name, span) in enumerate(SIGNAL_SPANS):
                if memory[span] != before[span]:
                    parts[2 * index + 1] = _text(_value(getattr(signal, name)))
            body = b"".join(parts).rstrip(b"\0") + b"\0"  # The last string is not padded.
            self._said[sender] = memory, parts, body
        return self._head + body

    def intent(self, robot: str, intent: Intent, explanation: str = "") -> bytes:
        form = (robot, *KIND_OF_INTENT(intent))
        first, second, third, last = self._stencil(form, lambda: self.writer.intent(0, robot, intent), robot, *AIM)
        why, target = _text(intent.why), _text(repr(list(intent.target)))
        return b"".join((self._head, first, _text(explanation), second, why, third, target, last))

    def _stencil(self, form: Hashable, make: Callable[[], Any], *keys: str) -> list[bytes]:
        """The bytes that follow the stamp in messages of that form, cut where the string after each key was."""
        if form not in self._cut:
            if len(self._cut) == MAX_STENCILS:
                self._cut.clear()
            self._cut[form] = _pieces(serialized(make())[STAMP.stop :], keys)
        return self._cut[form]


def _value(field: Any) -> str:
    data = field if type(field) is int else plain(field)
    return str(data) if type(data) in (str, int) else json.dumps(data)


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
