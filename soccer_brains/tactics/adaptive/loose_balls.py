"""The map of where loose balls turn up (the paper's Algorithm 3, for ammunition)."""

from soccer_brains.geometry import Vec, clamp
from soccer_brains.native import Record, Slots, slots
from soccer_brains.observation import Ball
from soccer_brains.pitch import Pitch
from soccer_brains.world import Possession, World

COLUMNS, ROWS = 6, 4  # Along the pitch and across it.
AREAS = COLUMNS * ROWS
OWN_SHARE, NEIGHBOUR_SHARE = 0.2, 0.1


class Area(Record):
    gain: float  # What its loose balls so far, and its neighbours', add to its score in each iteration.
    score: float  # The score grows until a teammate enters the area.


class LooseBalls(Record):
    areas: Slots[Area] = slots(AREAS)
    counted: bool  # The ball that is loose now has been counted.


def area_of(pitch: Pitch, point: Vec) -> int:
    column = int(clamp((point.x / pitch.length + 0.5) * COLUMNS, 0.0, COLUMNS - 1.0))
    return column * ROWS + int(clamp((point.y / pitch.width + 0.5) * ROWS, 0.0, ROWS - 1.0))


def middle_of(pitch: Pitch, area: int) -> Vec:
    return Vec(((area // ROWS + 0.5) / COLUMNS - 0.5) * pitch.length, ((area % ROWS + 0.5) / ROWS - 0.5) * pitch.width)


def within_reach(pitch: Pitch, ball: Ball) -> bool:
    """Whether the ball is slower than a player."""
    return abs(ball.velocity) < pitch.builds[-1].top_speed


def update_map(loose: LooseBalls, world: World) -> None:
    """A ball has turned up when it is seen to be nobody's, and within reach."""
    pitch, areas = world.pitch, loose.areas
    areas.count = AREAS
    if world.possession != Possession.LOOSE:
        loose.counted = False
    elif not loose.counted and world.ball_confidence > 0.9 and within_reach(pitch, world.ball):
        loose.counted, here = True, area_of(pitch, world.ball.position)
        for index, area in enumerate(areas):
            steps = abs(index // ROWS - here // ROWS) + abs(index % ROWS - here % ROWS)
            area.gain += OWN_SHARE * (steps == 0) + NEIGHBOUR_SHARE * (steps == 1)
    for mate in world.teammates:
        areas[area_of(pitch, mate.position)].score = 0.0
    for area in areas:
        area.score += area.gain


def likeliest_place(loose: LooseBalls, world: World, near: Vec) -> Vec:
    """The middle of the area with the best score for its distance from `near`; `near` itself while none has any."""
    pitch, place, best = world.pitch, near, 0.0
    for index, area in enumerate(loose.areas):
        middle = middle_of(pitch, index)
        value = area.score / (1.0 + (abs(middle - near) * COLUMNS / pitch.length) ** 3)
        if value > best:
            place, best = middle, value
    return place
