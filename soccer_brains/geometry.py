"""Points and directions in the plane."""

import math
from typing import NamedTuple

from soccer_brains.native import value

TINY = 1e-9
NEVER = 1e9  # The time of something that does not happen.


@value
class Vec(NamedTuple):
    x: float
    y: float

    def __add__(self, other: "Vec") -> "Vec":  # type: ignore[override]
        return Vec(self.x + other.x, self.y + other.y)

    def __sub__(self, other: "Vec") -> "Vec":
        return Vec(self.x - other.x, self.y - other.y)

    def __mul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return Vec(self.x * factor, self.y * factor)

    def __rmul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return self * factor  # Or else it would repeat the tuple. Compiled code has only the other order.

    def __neg__(self) -> "Vec":
        return Vec(-self.x, -self.y)

    def __abs__(self) -> float:
        return math.sqrt(self.x * self.x + self.y * self.y)


ORIGIN = Vec(0.0, 0.0)


def dot(a: Vec, b: Vec) -> float:
    return a.x * b.x + a.y * b.y


def cross(a: Vec, b: Vec) -> float:
    """Positive when `b` points to the left of `a`."""
    return a.x * b.y - a.y * b.x


def distance(a: Vec, b: Vec) -> float:
    return abs(a - b)


def within(a: Vec, b: Vec, radius: float) -> bool:
    gap = a - b
    return dot(gap, gap) < radius * radius


def unit(vector: Vec) -> Vec:
    """The vector's direction; +x for a vector of no length."""
    length = abs(vector)
    return vector * (1.0 / length) if length > TINY else Vec(1.0, 0.0)


def left_of(vector: Vec) -> Vec:
    return Vec(-vector.y, vector.x)


def polar(angle: float) -> Vec:
    return Vec(math.cos(angle), math.sin(angle))


def rotated(vector: Vec, turn: Vec) -> Vec:
    """The vector, turned by the angle of the unit vector `turn`."""
    return Vec(vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x)


def relative(vector: Vec, facing: Vec) -> Vec:
    """The vector as seen by someone with that facing: x ahead, y to the left."""
    return Vec(dot(facing, vector), cross(facing, vector))


def angle_to(facing: Vec, direction: Vec) -> float:
    """The turn, within ±π, that brings `facing` round to `direction`."""
    return math.atan2(cross(facing, direction), dot(facing, direction))


def wrapped(angle: float) -> float:
    """The same angle within [-π, π)."""
    return angle - math.tau * math.floor(angle / math.tau + 0.5)


def clamp(number: float, low: float, high: float) -> float:
    return low if number < low else (high if number > high else number)


def sign(number: float) -> float:
    """1 or -1, never 0."""
    return -1.0 if number < 0.0 else 1.0
