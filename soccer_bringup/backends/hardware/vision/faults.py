"""Tells a vision system that has swapped ids or mirrored its picture from a robot that was moved by hand.

Both make measurements fail their gates and stay where they are. A hand does not, in one frame, put a robot exactly
where another was or into its own mirror image.
"""

from typing import NamedTuple

from soccer_brains.geometry import Vec, angle_of, polar, within, wrapped
from soccer_brains.observation import robot_names
from soccer_brains.perception.candidate import CONFIRMATION, has_lasted
from soccer_brains.perception.estimator import Estimator
from soccer_brains.perception.robot_filter import STALE
from soccer_brains.perception.robot_gate import RobotCandidate
from soccer_brains.pitch import Pitch

HALF_TURN = Vec(-1.0, -1.0)
MIRRORS = HALF_TURN, Vec(-1.0, 1.0), Vec(1.0, -1.0)  # Each is the factors of x and y.
ESTABLISHED = 0.2  # A younger track may itself have begun in a faulty picture, in s.
REJECTION_TIMEOUT = 0.15  # A robot whose measurements have all been rejected for this long is in doubt, in s.
HEADING_TOLERANCE = 0.3  # Headings match within this angle, in rad.
MIRRORED = "is in a mirrored picture"
IMPLAUSIBLE = "is seen where it could not have got to"


class Diagnosis(NamedTuple):
    first_at: int  # Which candidate it is about.
    fault: str
    group: frozenset[int]  # The robots that had the same kind of fault in the same pictures.


class FaultDetector:
    """Call `update` after each frame of the estimator, whose mistaken candidates it keeps from being confirmed."""

    def __init__(self, estimator: Estimator, pitch: Pitch) -> None:
        self._estimator, self._pitch, self._names = estimator, pitch, robot_names(pitch.players)
        self._diagnoses: dict[int, Diagnosis] = {}
        self.implausible: list[int] = []  # The robots that are in view, but whose tracks are stale.

    @property
    def mirrored(self) -> bool:
        """Whether the latest pictures are mirrored, and so show the ball in the wrong place too."""
        now, candidates = self._estimator.past.frame, self._estimator.candidates
        seen = [
            candidates[index].last_at for index, diagnosis in self._diagnoses.items() if diagnosis.fault == MIRRORED
        ]
        alone = len(seen) == 1 and self._alone()
        return (len(seen) > 1 or alone) and (now - max(seen)) * self._pitch.frame <= CONFIRMATION

    def update(self) -> dict[int, str]:
        """Give the faults that have lasted, by robot."""
        past = self._estimator.past
        pending = {
            index: candidate
            for index, candidate in enumerate(self._estimator.candidates)
            if candidate.last_at > past.tracks[index].seen_at and self._recent(candidate.last_at)
        }
        self.implausible = [
            index
            for index, each in pending.items()
            if (each.last_at - past.tracks[index].seen_at) * self._pitch.frame > REJECTION_TIMEOUT
        ]
        lasting = {index for index, each in pending.items() if has_lasted(each, self._pitch, CONFIRMATION)}
        self._close_diagnoses(pending)
        if pending.keys() - lasting:
            faults = self._faults(pending)
            for index in filter(self._established, faults.keys() - lasting):
                group = frozenset(
                    other for other, fault in faults.items() if (fault, faults[index]).count(MIRRORED) != 1
                )
                self._diagnoses[index] = Diagnosis(pending[index].first_at, faults[index], group)
        for index, candidate in pending.items():
            candidate.mistaken = index in self._diagnoses
        if self.mirrored:  # A robot near the mirror's axis passes its gate, so its track is mirrored too.
            for index in set(range(len(self._names))) - pending.keys():
                past.tracks[index].found_at = past.frame
        return {index: diagnosis.fault for index, diagnosis in self._diagnoses.items() if index in lasting}

    def _close_diagnoses(self, pending: dict[int, RobotCandidate]) -> None:
        """A fault ends with its candidate, or when most of the others in it have jumped back."""
        for index, diagnosis in list(self._diagnoses.items()):
            others = diagnosis.group - {index}
            back = sum(other not in pending and self._fresh(other) for other in others)
            if index not in pending or pending[index].first_at != diagnosis.first_at or back > len(others) / 2:
                del self._diagnoses[index]

    def _faults(self, pending: dict[int, RobotCandidate]) -> dict[int, str]:
        """In a symmetric formation a swap looks like a mirror too, and the one that explains more is named."""
        swaps, mirrored = self._swaps(pending), max((self._mirrored(pending, each) for each in MIRRORS), key=len)
        faults = {
            index: f"is mistaken for {self._names[other]}: their ids are swapped" for index, other in swaps.items()
        }
        if len(mirrored) > 2 or mirrored - swaps.keys():
            faults |= dict.fromkeys(mirrored, MIRRORED)
        return faults

    def _swaps(self, pending: dict[int, RobotCandidate]) -> dict[int, int]:
        """Find the robots that are seen in another's place, and whose place that is."""
        swaps = {}
        for other, robot in enumerate(self._estimator.past.state.robots):
            place = pending[other].expected if other in pending else robot.position
            for index, candidate in pending.items():
                seen = candidate.first if other in pending else candidate.last
                sudden = self._fresh(other) or (other in pending and self._fresh(index))  # A hand takes longer.
                if index != other and sudden and self._near(seen, place, other):
                    swaps[index] = other
        return {other: index for index, other in swaps.items() if other in pending} | swaps

    def _mirrored(self, pending: dict[int, RobotCandidate], mirror: Vec) -> set[int]:
        """Find the robots that are seen in their own mirror image. One alone must have the image's heading too."""

        def image(of: Vec) -> Vec:
            return Vec(of.x * mirror.x, of.y * mirror.y)

        found = {index for index, each in pending.items() if self._near(each.first, image(each.expected), index)}
        if len(found) != 1:
            return found
        [candidate] = (pending[index] for index in found)
        heading = angle_of(image(polar(candidate.expected_heading)))
        matches = abs(wrapped(candidate.heading - heading)) < HEADING_TOLERANCE
        return found if matches and (mirror == HALF_TURN or self._alone()) else set()

    def _alone(self) -> bool:
        """Whether only one robot is in view."""
        pairs = zip(self._estimator.past.tracks, self._estimator.candidates, strict=True)
        return sum(self._recent(max(track.seen_at, candidate.last_at)) for track, candidate in pairs) == 1

    def _near(self, seen: Vec, place: Vec, index: int) -> bool:
        size = self._pitch.builds[index % self._pitch.players].size
        return within(seen, place, size / 2 + 2.0 * self._estimator.watched.noise)

    def _fresh(self, index: int) -> bool:
        past = self._estimator.past
        return (past.frame - past.tracks[index].seen_at) * self._pitch.frame <= STALE

    def _recent(self, frame: int) -> bool:
        return (self._estimator.past.frame - frame) * self._pitch.frame <= self._estimator.lost_after

    def _established(self, index: int) -> bool:
        track = self._estimator.past.tracks[index]
        return (track.seen_at - track.found_at) * self._pitch.frame >= ESTABLISHED
