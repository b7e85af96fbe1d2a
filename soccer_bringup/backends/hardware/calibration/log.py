"""A journal, arranged for fitting: where everything was seen, and what each robot was told."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from soccer_brains.geometry import Vec, distance
from soccer_bringup.backends.hardware.description import Hardware
from soccer_bringup.backends.hardware.vision.journal import Drive, Entry, Tick
from soccer_bringup.backends.hardware.vision.sightings import Sighting, Vision

FASTEST_BALL = 4.0  # In m/s.
LOST = 0.2  # Seconds after which a ball that is not seen may be anywhere, and a robot is no longer in the way.


class Moment(NamedTuple):
    """A sighting of one body, and where the others were then."""

    seen: Sighting
    robots: list[Vec]
    balls: list[Vec]


class Log:
    def __init__(self, hardware: Hardware, journal: Iterable[Entry]) -> None:
        self.drives: dict[int, list[Drive]] = defaultdict(list)  # By robot.
        self.robots: dict[str, list[Moment]] = defaultdict(list)  # By marker.
        self.ball: list[Moment] = []
        self._vision, self._ball_at = Vision(hardware, lambda _: None), -float("inf")
        for entry in journal:
            if isinstance(entry, Drive):
                self.drives[entry.robot].append(entry)
            elif not isinstance(entry, Tick):
                self._vision.replay(entry)
                self._add_sightings(entry.at)

    def _add_sightings(self, now: float) -> None:
        in_view = {marker: seen for marker, seen in self._vision.markers.items() if seen.at > now - LOST}
        last = self.ball[-1].seen if self.ball and self.ball[-1].seen.at > now - LOST else None
        if found := self._vision.balls(self._ball_at):
            ball, at = min(found, key=lambda each: distance(each[0], last.position) if last else 0.0)
            self._ball_at = max(at for _, at in found)
            if not last or distance(ball, last.position) < FASTEST_BALL * (at - last.at):
                last = Sighting(ball, 0.0, at, None, at)
                self.ball.append(Moment(last, [seen.position for seen in in_view.values()], []))
        for marker, seen in in_view.items():
            if not (track := self.robots[marker]) or seen.at > track[-1].seen.at:
                others = [other.position for other in in_view.values() if other is not seen]
                track.append(Moment(seen, others, [last.position] if last else []))
