"""The layout of a radio's packets, as a hardware file gives it, and the packets for some commands."""

import math
import re
import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

import voluptuous as vol

from soccer_brains.errors import shown
from soccer_brains.files.reader import number, one_of, section
from soccer_brains.geometry import clamp
from soccer_brains.observation import Command
from soccer_bringup.backends.hardware.radio.checksums import CHECKSUMS

TYPES = {  # The `struct` code, and the least and greatest value.
    "int8": ("b", -(2**7), 2**7 - 1),
    "uint8": ("B", 0, 2**8 - 1),
    "int16": ("h", -(2**15), 2**15 - 1),
    "uint16": ("H", 0, 2**16 - 1),
    "int32": ("i", -(2**31), 2**31 - 1),
    "uint32": ("I", 0, 2**32 - 1),
    "float32": ("f", -1e30, 1e30),
    "text": ("", -1e30, 1e30),
}
SIGNED, SIZES = ("left", "right", "linear"), ("left_size", "right_size")  # These are in `scale`.
MOTIONS = [{"left", "right"}, {"linear", "angular"}, {*SIZES, "left_reverse", "right_reverse"}]
VALUES = ("id", *sorted(set().union(*MOTIONS)), "kick", "dribble")
MAX_PARTS = 100


class Field(NamedTuple):
    name: str  # One of VALUES, or "checksum".
    type: str


Part = bytes | Field


class Receiver(NamedTuple):
    """A robot, as its radio knows it."""

    id: int
    axle: float


class Layout(NamedTuple):
    before: tuple[Part, ...]
    repeated: tuple[Part, ...] = ()  # Once for each robot. If this is empty, each robot has a packet of its own.
    after: tuple[Part, ...] = ()
    scale: float = 1000.0
    turn_scale: float = 1000.0
    kick_scale: float = 10.0
    zero: int = 0
    byte_order: str = "little"
    checksum_from: int = 0

    @property
    def fields(self) -> list[Field]:
        return [part for part in (*self.before, *self.repeated, *self.after) if isinstance(part, Field)]

    def fastest(self, axle: float) -> float:
        """The greatest speed of a rim that the packet holds, in either direction."""
        scales = dict.fromkeys((*SIGNED, *SIZES), self.scale) | {"angular": self.turn_scale * 2 / axle}
        limits = [math.inf]
        for name, kind in (field for field in self.fields if field.name in scales):
            _, low, high = TYPES[kind]
            limits.append((high if name in SIZES else min(high - self.zero, self.zero - low)) / scales[name])
        return max(min(limits), 0.0)

    def packets(self, commands: Sequence[tuple[Receiver, Command]]) -> list[bytes]:
        robots = [self._values(*each) for each in commands]
        if not self.repeated:
            return [self._extended(b"", self.before, values) for values in robots]
        packet = self._extended(b"", self.before, {})
        for values in robots:
            packet = self._extended(packet, self.repeated, values)
        return [self._extended(packet, self.after, {})]

    def _values(self, receiver: Receiver, command: Command) -> dict[str, float]:
        """Both wheels slow alike if one is too fast for its field, so that a number never wraps round."""
        share = min(self.fastest(receiver.axle) / max(abs(command.left), abs(command.right), 1e-9), 1.0)
        left, right = command.left * share, command.right * share
        return {
            "id": receiver.id,
            "left": self.zero + left * self.scale,
            "right": self.zero + right * self.scale,
            "linear": self.zero + (left + right) / 2 * self.scale,
            "angular": self.zero + (right - left) / receiver.axle * self.turn_scale,
            "left_size": abs(left) * self.scale,
            "right_size": abs(right) * self.scale,
            "left_reverse": left < 0.0,
            "right_reverse": right < 0.0,
            "kick": command.kick * self.kick_scale,
            "dribble": command.dribble,
        }

    def _extended(self, packet: bytes, parts: Sequence[Part], values: dict[str, float]) -> bytes:
        order = "<" if self.byte_order == "little" else ">"
        for part in parts:
            if isinstance(part, bytes):
                packet += part
            elif part.name == "checksum":
                checksum, code = CHECKSUMS[part.type]
                packet += struct.pack(order + code, checksum(packet[self.checksum_from :]))
            else:
                code, low, high = TYPES[part.type]
                value = clamp(values[part.name] if code == "f" else round(values[part.name]), low, high)
                packet += struct.pack(order + code, value) if code else b"%d" % value
        return packet


def _parts(item: Any) -> list[Part]:
    """A byte, a `name: type`, or text in which `{name}` stands for a whole number."""
    if isinstance(item, str):
        pieces = re.split(r"\{(\w+)\}", item)
        if len(pieces) == 1 and item.partition(":")[0].strip() in (*VALUES, "checksum"):
            raise vol.Invalid(f"{shown(item)} needs a colon, a space and its type, as in 'left: int16'")
        return [Field(one_of(VALUES)(each), "text") if odd % 2 else each.encode() for odd, each in enumerate(pieces)]
    if isinstance(item, dict) and len(item) == 1:
        [(given, kind)] = item.items()
        name = one_of((*VALUES, "checksum"))(given)
        return [Field(name, one_of(CHECKSUMS if name == "checksum" else TYPES)(kind))]
    if isinstance(item, dict | list):
        raise vol.Invalid(f"expected a byte, a 'name: type' or text, not {shown(item)}")
    return [bytes([number(0, 255, int)(item)])]


def _packet(given: Any) -> Layout:
    groups: list[list[Part]] = [[]]
    for item in given if isinstance(given, list) else [given]:
        if isinstance(item, list) and len(groups) == 1:
            groups += [[part for each in item for part in _parts(each)], []]
        else:
            groups[-1] += _parts(item)
    before, repeated, after = (tuple(group) for group in (*groups, [], [])[:3])
    layout, shared = Layout(before, repeated, after), (*before, *after) * (len(groups) > 1)
    if sum(map(len, groups)) > MAX_PARTS:
        raise vol.Invalid(f"has more than {MAX_PARTS} parts")
    if not any(motion <= {field.name for field in layout.fields} for motion in MOTIONS):
        raise vol.Invalid(f"needs {'; or '.join(', '.join(sorted(motion)) for motion in MOTIONS)}")
    if stray := [part.name for part in shared if isinstance(part, Field) and part.name != "checksum"]:
        raise vol.Invalid(f"{stray[0]} belongs in the inner list, which repeats for each robot")
    return layout


def address(given: Any) -> str:
    if not isinstance(given, str) or not given.strip() or not given.isprintable():
        raise vol.Invalid(f"expected a device such as /dev/ttyUSB0, or ADDRESS:PORT, not {shown(given)}")
    return given.strip()


RADIO = section(
    {
        "address": address,
        "baud": number(1200, 12_000_000, int),
        "packet": _packet,
        **dict.fromkeys(("scale", "turn_scale", "kick_scale"), number(1e-3, 1e9)),
        "zero": number(0, 2**31, int),
        "byte_order": one_of(("little", "big")),
        "checksum_from": number(0, MAX_PARTS, int),
    },
    required=["packet", "scale"],
)


def layout_of(radio: dict[str, Any]) -> Layout:
    """The layout of a section that RADIO has validated."""
    return radio["packet"]._replace(**{key: radio[key] for key in Layout._fields if key in radio})
