"""Where square bodies touch each other, the walls and the posts."""

from typing import NamedTuple

from soccer_brains.geometry import ORIGIN, TINY, Vec, clamp, dot, left_of, relative, rotated, sign
from soccer_brains.native import value
from soccer_brains.pitch import Pitch
from soccer_brains.prediction.walls import wall_contact
from soccer_brains.world import Robot

CORNERS = (Vec(0.5, 0.5), Vec(-0.5, 0.5), Vec(-0.5, -0.5), Vec(0.5, -0.5))  # In sizes.


@value
class Overlap(NamedTuple):
    """A contact point. The normal points out of the other thing, towards the body. They touch if `depth` is above 0."""

    depth: float
    normal: Vec = ORIGIN
    point: Vec = ORIGIN


def corner_overlap(pitch: Pitch, body: Robot, corner: Vec) -> Overlap:
    """The overlap of one of the body's CORNERS with a wall."""
    point = body.position + rotated(corner, body.facing) * body.build.size
    contact = wall_contact(pitch, point, 0.0, 0.0)
    return Overlap(contact.depth, contact.normal, point)


def post_overlap(pitch: Pitch, body: Robot) -> Overlap:
    """The overlap of the body's side with the nearest post."""
    post = Vec(sign(body.position.x) * pitch.length / 2, sign(body.position.y) * pitch.goal.width / 2)
    outward = _face_towards(body, post - body.position)
    if min(outward.x * sign(post.x), outward.y * sign(post.y)) < -0.05:  # That side would have to pass through a wall.
        return Overlap(0.0)
    return Overlap(body.build.size / 2 - dot(post - body.position, outward), -outward, post)


def box_overlaps(body: Robot, other: Robot) -> tuple[Overlap, Overlap]:
    """The ends of the stretch along which two bodies overlap, by the separating axis test."""
    offset = body.position - other.position
    theirs, ours = _face_towards(other, offset), _face_towards(body, -offset)
    if _depth_behind(other, theirs, body) <= _depth_behind(body, ours, other):
        return _clipped(other, theirs, body, 1.0)
    return _clipped(body, ours, other, -1.0)


def _face_towards(body: Robot, direction: Vec) -> Vec:
    """The outward normal of the side that is nearest to that direction."""
    seen = relative(direction, body.facing)
    return body.facing * sign(seen.x) if abs(seen.x) > abs(seen.y) else left_of(body.facing) * sign(seen.y)


def _depth_behind(body: Robot, normal: Vec, other: Robot) -> float:
    """How far the other's deepest corner is behind the body's side with that normal."""
    tilt = relative(normal, other.facing)
    reach = body.build.size + other.build.size * (abs(tilt.x) + abs(tilt.y))
    return reach / 2 - dot(other.position - body.position, normal)


def _clipped(body: Robot, normal: Vec, other: Robot, towards: float) -> tuple[Overlap, Overlap]:
    """The other's nearest side, cut to the width of the body's side with that normal."""
    half, incident = body.build.size / 2, _face_towards(other, -normal) * (other.build.size / 2)
    middle = relative(other.position + incident - body.position, normal)
    along = relative(left_of(incident), normal)
    if abs(middle.y) - abs(along.y) > half:
        return Overlap(0.0), Overlap(0.0)
    per_width = 1.0 / (along.y + TINY * sign(along.y))
    first = middle + along * clamp((half - middle.y) * per_width, -1.0, 1.0)
    second = middle + along * clamp((-half - middle.y) * per_width, -1.0, 1.0)
    return (
        Overlap(half - first.x, normal * towards, body.position + rotated(first, normal)),
        Overlap(half - second.x, normal * towards, body.position + rotated(second, normal)),
    )
