"""Writing Webots' file format."""

import math
from collections.abc import Sequence
from textwrap import indent
from typing import Any

HEADER = "#VRML_SIM R2025a utf8"

Triple = tuple[float, float, float]


class Text(str):
    """Text that is written verbatim, without quotes."""


def node(kind: str, /, **fields: Any) -> Text:
    """A node. Tuples are vectors, and lists are fields of many values."""
    lines = "".join(f"{name} {_written(given)}\n" for name, given in fields.items())
    return Text(f"{kind} {{\n{indent(lines, '  ')}}}")


def _written(given: Any) -> str:
    if isinstance(given, str):
        return given if isinstance(given, Text) else f'"{given}"'
    if isinstance(given, bool):
        return str(given).upper()
    if isinstance(given, tuple):
        return " ".join(map(_written, given))
    if isinstance(given, list):
        return "[\n" + indent("".join(f"{_written(each)}\n" for each in given), "  ") + "]"
    return f"{given:.7g}"


def shape(geometry: Text, colour: Triple | Text) -> Text:
    return node(
        "Shape", appearance=node("PBRAppearance", baseColor=colour, roughness=1, metalness=0), geometry=geometry
    )


def posed(child: Text, at: Triple, rotation: Sequence[float] = (0, 0, 1, 0)) -> Text:
    return node("Pose", translation=at, rotation=tuple(rotation), children=[child])


def block(size: Triple, at: Triple, colour: Triple | Text, heading: float = 0.0) -> Text:
    """A box that is only drawn."""
    return posed(shape(node("Box", size=size), colour), at, (0, 0, 1, heading))


def along_y(child: Text) -> Text:
    """Lay a cylinder on its side."""
    return posed(child, (0, 0, 0), (1, 0, 0, math.pi / 2))
