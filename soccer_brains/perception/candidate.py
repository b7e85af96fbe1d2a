"""Tentative tracks. A measurement that fails its gate starts one, and it replaces the track only if it lasts."""

from soccer_brains.geometry import TINY, Vec
from soccer_brains.native import Record
from soccer_brains.perception.belief import LONG_AGO
from soccer_brains.pitch import Pitch

CONFIRMATION = 0.1  # A candidate that lasts this long was really moved there, by hand or by the referee, in s.


class Candidate(Record):
    """A run of rejected measurements that agree with each other. Any later update of the track ends it."""

    first_at: int  # The frames of the first and the latest measurement,
    last_at: int
    first: Vec  # and their positions.
    last: Vec
    count: int


def start_candidate(candidate: Candidate, frame: int, position: Vec) -> None:
    candidate.first_at, candidate.first, candidate.count = frame, position, 0
    extend_candidate(candidate, frame, position)


def extend_candidate(candidate: Candidate, frame: int, position: Vec) -> None:
    candidate.last_at, candidate.last = frame, position
    candidate.count += 1


def drop_candidate(candidate: Candidate) -> None:
    candidate.first_at = candidate.last_at = LONG_AGO


def has_lasted(candidate: Candidate, pitch: Pitch, time: float) -> bool:
    return (candidate.last_at - candidate.first_at) * pitch.frame > time - TINY
