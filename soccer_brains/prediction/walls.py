"""The walls, posts and goals. They are symmetric, so all is worked out in the +x, +y quarter."""

import math
from typing import NamedTuple

from soccer_brains.geometry import ORIGIN, TINY, Vec, clamp, sign
from soccer_brains.native import value
from soccer_brains.pitch import Pitch

DIAGONAL = math.sqrt(0.5)
CROSSBAR = 0.02  # Thickness.


@value
class Contact(NamedTuple):
    """An overlap, and the direction that undoes it: `normal` in the plane and `up`."""

    depth: float
    normal: Vec = ORIGIN
    up: float = 0.0


def near_walls(pitch: Pitch, point: Vec, reach: float) -> bool:
    to_end, to_side = pitch.length / 2 - abs(point.x), pitch.width / 2 - abs(point.y)
    return (min(to_end, to_side) < reach) | ((to_end + to_side - pitch.corner_cut) * DIAGONAL < reach)


def wall_contact(pitch: Pitch, point: Vec, radius: float, height: float) -> Contact:
    """The deepest overlap of a disc at that height with a wall, a post or the back of the goal."""
    x, y = abs(point.x), abs(point.y)
    end, side, post = pitch.length / 2, pitch.width / 2, pitch.goal.width / 2
    deepest = _deeper(
        Contact(y + radius - side, Vec(0.0, -1.0)), Contact(x + radius - end - pitch.goal.depth, Vec(-1.0, 0.0))
    )
    if height < pitch.wall_height:
        cut = radius - (end - x + side - y - pitch.corner_cut) * DIAGONAL
        deepest = _deeper(deepest, Contact(cut, Vec(-DIAGONAL, -DIAGONAL)))
        deepest = _deeper(deepest, _block_contact(Vec(x - end, y - post), radius))
    return Contact(deepest.depth, Vec(deepest.normal.x * sign(point.x), deepest.normal.y * sign(point.y)))


def _block_contact(offset: Vec, radius: float) -> Contact:
    """The contact with the solid quadrant behind the end wall, whose corner is the post."""
    if offset.x >= 0.0 or offset.y >= 0.0:
        return (
            Contact(offset.x + radius, Vec(-1.0, 0.0))
            if offset.x < offset.y
            else Contact(offset.y + radius, Vec(0.0, -1.0))
        )
    gap = abs(offset)
    return Contact(radius - gap, offset * (1.0 / gap))


def _deeper(a: Contact, b: Contact) -> Contact:
    return a if a.depth > b.depth else b


def roof_contact(pitch: Pitch, point: Vec, radius: float, centre_height: float) -> Contact:
    """A sphere's overlap with the crossbar and the goal's roof behind it."""
    before = max(pitch.length / 2 - abs(point.x), 0.0)
    above = centre_height - clamp(centre_height, pitch.goal.height, pitch.goal.height + CROSSBAR)
    gap = math.sqrt(before * before + above * above)
    if gap < TINY:
        return Contact(radius, Vec(-sign(point.x), 0.0))
    return Contact(radius - gap, Vec(-sign(point.x) * before / gap, 0.0), above / gap)
