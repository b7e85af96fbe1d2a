"""The attacker's view of the goal: 100 regions, each rated from -1 (no chance) to 1 (a sure goal).

All is worked out as the keeper sees it, with the goal at -x.
"""

import math

from soccer_brains.geometry import TINY, Vec, unit
from soccer_brains.keepers.reach import Stance, margin
from soccer_brains.native import Record, Slots, append, slots
from soccer_brains.pitch import Build, Pitch
from soccer_brains.prediction.flight import Flight, driven, lobbed

GRID = 10  # Regions each way. They are numbered by column, and in a column from the floor up.
REGIONS = GRID * GRID
DOUBT = 0.5  # How unsure the attacker is of the keeper's reach, in ball radii.


class Ratings(Record):
    """The regions' ratings for one kind of kick."""

    beats: Slots[float] = slots(REGIONS)  # The chance that a ball in the region is not stopped.
    values: Slots[float] = slots(REGIONS)  # The value of aiming at the region.
    rows: Slots[float] = slots(GRID)  # The chance that the current shot ends in each row.


def _cell(pitch: Pitch) -> Vec:
    """A region's width and height. The regions cover the part of the goal that the ball's centre can enter."""
    return Vec(pitch.goal.width - 2.0 * pitch.ball.radius, pitch.goal.height - 2.0 * pitch.ball.radius) * (1 / GRID)


def target_of(pitch: Pitch, region: int) -> Vec:
    return Vec(-pitch.length / 2, _cell(pitch).x * (region // GRID - (GRID - 1) / 2))


def shot_at(pitch: Pitch, ball: Vec, region: int, lob: bool) -> Flight:
    """A drive at the lowest row goes along the floor."""
    target, row = target_of(pitch, region), region % GRID
    height = _cell(pitch).y * (row + 0.5) if row else 0.0
    return lobbed(pitch, ball, target, height) if lob else driven(pitch, ball, target, height)


def _below(limit: float, spread: float) -> float:
    """The chance that a normal error with that spread is below the limit."""
    return 0.5 * math.erfc(-limit / (max(spread, TINY) * math.sqrt(2.0)))


def rate(ratings: Ratings, pitch: Pitch, build: Build, stance: Stance, ball: Vec, lob: bool, error: float) -> None:
    """Find which regions the keeper can reach, then weigh them by where a shot with that aiming error ends."""
    ratings.beats.count = ratings.values.count = 0
    for region in range(REGIONS):
        gap = margin(pitch, build, stance, shot_at(pitch, ball, region, lob), 0.0)
        append(ratings.beats, _below(gap, DOUBT * pitch.ball.radius))
    for region in range(REGIONS):
        append(
            ratings.values,
            2.0 * _scoring_chance(ratings, pitch, shot_at(pitch, ball, region, lob), region, error) - 1.0,
        )


def _scoring_chance(ratings: Ratings, pitch: Pitch, shot: Flight, region: int, error: float) -> float:
    cell, way = _cell(pitch), target_of(pitch, region) - shot.position
    slope = shot.climb / abs(shot.velocity)
    across = abs(Vec(error, pitch.kicker.scatter)) * abs(way) / (abs(unit(way).x) * cell.x)  # Spreads, in regions.
    upwards = error * abs(way) * abs(1.0 - slope * slope) / cell.y
    ratings.rows.count, lower = 0, 0.0  # A shot that is too low bounces into the lowest row.
    for row in range(GRID):
        upper = _below(row - region % GRID + 0.5, upwards)
        append(ratings.rows, upper - lower)
        lower = upper
    chance, lower = 0.0, _below(-(region // GRID) - 0.5, across)
    for column in range(GRID):
        upper = _below(column - region // GRID + 0.5, across)
        for row in range(GRID):
            chance += (upper - lower) * ratings.rows[row] * ratings.beats[column * GRID + row]
        lower = upper
    return chance
