"""Whether anything may be touching a robot, so that it need not move as it is told to."""

import math
from collections.abc import Iterable

from soccer_brains.geometry import Vec
from soccer_brains.pitch import Pitch
from soccer_brains.prediction.walls import near_walls, wall_contact

CORNER = 0.71  # From a square robot's centre to its corners, in sizes.
MARGIN = 0.1  # For noise and for what happens between two pictures, in sizes.


def is_clear(pitch: Pitch, at: Vec, size: float, robots: Iterable[Vec], balls: Iterable[Vec] = ()) -> bool:
    """Whether a robot could turn there without touching anything.

    A ball counts from as far as a robot that touches it, since a camera often leaves the opponents out."""
    reach = (CORNER + MARGIN) * size
    return (
        not (near_walls(pitch, at, reach) and wall_contact(pitch, at, reach, 0.0).depth > 0.0)
        and all(math.dist(at, other) > reach + CORNER * size for other in robots)
        and all(math.dist(at, ball) > reach + CORNER * size + pitch.ball.radius for ball in balls)
    )
