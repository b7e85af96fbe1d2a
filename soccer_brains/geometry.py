"""Points and directions in the plane."""

import math
from typing import NamedTuple

from soccer_brains.native import value

TINY = 1e-9
NEVER = 1e9  # The time of an event that does not happen.

# Least-squares fits in the square of the argument: up to a quarter turn, and for the last up to OCTANT_EDGE.
COSINE = (-0.4999999953536, 0.04166664025795, -0.00138883983513, 2.476165569e-05, -2.6073480e-07)
SINE = (-0.1666666663072, 0.00833333129081, -0.00019840890577, 2.752646341e-06, -2.3906834e-08)
ARC_TANGENT = (-0.3333331457963, 0.1999844208546, -0.1424306416364, 0.1059077328688, -0.0607130410935)
OCTANT_EDGE = math.sqrt(2.0) - 1.0  # The tangent of 22.5°.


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
        return self * factor  # A plain tuple would be repeated. Compiled code has only `vector * factor`.

    def __truediv__(self, divisor: float) -> "Vec":
        return Vec(self.x / divisor, self.y / divisor)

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
    """The cosine and the sine, to within 1e-9. A fitted series is several times quicker than the C library."""
    half_turns = math.floor(angle * (1 / math.pi) + 0.5)
    rest = angle - math.pi * half_turns
    square = rest * rest
    return Vec(_series(COSINE, square), rest * _series(SINE, square)) * (1.0 - 2.0 * (half_turns & 1))


def angle_of(vector: Vec) -> float:
    """The inverse of `polar`, within ±π and to within 1e-9; 0 for a vector of no length."""
    x, y = vector.x, abs(vector.y)
    octant = Vec(sign(x) if abs(x) > OCTANT_EDGE * y else 0.0, 1.0 if y > OCTANT_EDGE * abs(x) else 0.0)
    rest = relative(Vec(x, y), octant)  # From the nearest multiple of 45°.
    if rest.x == 0.0:
        return 0.0
    slope, start = rest.y / rest.x, math.pi / 2 - octant.x * (math.pi / 2 - octant.y * (math.pi / 4))
    return math.copysign(start + slope * _series(ARC_TANGENT, slope * slope), vector.y)


def _series(terms: tuple[float, float, float, float, float], x: float) -> float:
    """The polynomial 1 + ax + bx² + ..., by Estrin's scheme, whose terms the processor computes in parallel."""
    a, b, c, d, e = terms
    square = x * x
    return 1.0 + a * x + square * (b + c * x) + square * square * (d + e * x)


def rotated(vector: Vec, turn: Vec) -> Vec:
    """The vector, turned by the angle of the unit vector `turn`."""
    return Vec(vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x)


def relative(vector: Vec, facing: Vec) -> Vec:
    """The vector in the body frame of a robot with that facing: x ahead, y to the left."""
    return Vec(dot(facing, vector), cross(facing, vector))


def angle_to(facing: Vec, direction: Vec) -> float:
    """The turn, within ±π, that brings `facing` round to `direction`."""
    return angle_of(relative(direction, facing))


def wrapped(angle: float) -> float:
    """The same angle within [-π, π)."""
    return angle - math.tau * math.floor(angle * (1 / math.tau) + 0.5)


def clamp(number: float, low: float, high: float) -> float:
    return max(min(number, high), low)


def sign(number: float) -> float:
    """1 or -1, never 0."""
    return -1.0 if number < 0.0 else 1.0


def steady_sign(number: float, band: float, before: float) -> float:
    """The number's sign with hysteresis: within `band` of 0, it keeps the sign of `before`."""
    return sign(number if abs(number) > band else before)
