"""Points, lines and text that a brain draws for whoever watches, in its team's frame.

A compiled brain keeps a `Sketch` in its state, as the field `sketch`. A plain one draws through `Me`, on a `Pad`.
A drawing lasts until the player's next decision. While nobody watches, nothing is kept.
"""

import math
from enum import IntEnum
from typing import NamedTuple

from soccer_brains.geometry import ORIGIN, Vec
from soccer_brains.native import Record, Slots, slots, value
from soccer_brains.world import World

MAX_SHAPES = 64  # Of one decision. Any more are left out.
MAX_LETTERS = 80
FARTHEST = 1e6


class Form(IntEnum):
    POINT = 0
    LINE = 1
    TEXT = 2


class Colour(IntEnum):
    """Colours that show on grass, as 0xRRGGBB."""

    YELLOW = 0xFFE14D
    WHITE = 0xFFFFFF
    BLACK = 0x10151B
    RED = 0xFF5A4F
    ORANGE = 0xFF9D3C
    PINK = 0xFF8AD8
    BLUE = 0x6FB1FF
    CYAN = 0x5AF0F0
    GREEN = 0xB6FF5A


@value
class Shape(NamedTuple):
    form: Form
    colour: Colour
    start: Vec
    end: Vec = ORIGIN  # Of a line.
    text: str = ""


class Stroke(Record):
    """A shape as compiled code keeps it. Its text is a constant, so a number comes apart."""

    shape: Shape
    number: float


class Sketch(Record):
    watched: bool
    frame: int  # That of the decision which drew it,
    time: float  # and its time.
    strokes: Slots[Stroke] = slots(MAX_SHAPES)

    def shapes(self, decided: float) -> list[Shape]:
        """What the decision at that time drew."""
        return [_with_number(each.shape, each.number) for each in self.strokes] if self.time == decided else []


class Pad:
    """A plain brain's drawing. Its text may change in every frame, which a record could not hold."""

    def __init__(self) -> None:
        self.watched = False
        self.drawn: list[Shape] = []

    def shapes(self, _decided: float) -> list[Shape]:
        return self.drawn[:MAX_SHAPES]


def draw_point(sketch: Sketch, world: World, place: Vec, colour: Colour = Colour.YELLOW) -> None:
    _draw(sketch, world, Shape(Form.POINT, colour, place), math.nan)


def draw_line(sketch: Sketch, world: World, start: Vec, end: Vec, colour: Colour = Colour.YELLOW) -> None:
    _draw(sketch, world, Shape(Form.LINE, colour, start, end), math.nan)


def draw_text(
    sketch: Sketch, world: World, place: Vec, text: str, number: float = math.nan, colour: Colour = Colour.YELLOW
) -> None:
    """The number, if one is given, is written after the text."""
    _draw(sketch, world, Shape(Form.TEXT, colour, place, ORIGIN, text), number)


def _draw(sketch: Sketch, world: World, shape: Shape, number: float) -> None:
    if not sketch.watched:
        return
    if sketch.frame != world.frame:
        sketch.frame, sketch.time, sketch.strokes.count = world.frame, world.time, 0
    if len(sketch.strokes) < MAX_SHAPES:
        sketch.strokes.count += 1
        sketch.strokes[-1].shape, sketch.strokes[-1].number = shape, number


def _with_number(shape: Shape, number: float) -> Shape:
    return shape if math.isnan(number) else shape._replace(text=f"{shape.text} {number:.3g}".lstrip())


def presentable(shapes: list[Shape]) -> list[Shape]:
    """Without those that have no finite place, and with long text cut short."""
    placed = (shape for shape in shapes if sum(map(abs, (*shape.start, *shape.end))) < FARTHEST)
    return [shape._replace(text=shape.text[:MAX_LETTERS]) if shape.text else shape for shape in placed]
