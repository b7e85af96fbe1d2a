"""Tells whether a robot whose pose has not changed was driven far enough for a change to show."""

from collections import deque

from soccer_brains.geometry import clamp
from soccer_brains.observation import Command
from soccer_bringup.backends.hardware.vision.sightings import Sighting

SPIN_UP = 0.1  # The time that is allowed for a robot to start moving, besides the latency, in s.
STEPS = 3.0  # A wheel that has gone this many of the vision system's finest steps must show in the pose.
FINEST, COARSEST = 0.0005, 0.01  # The limits of that distance, in m.
HISTORY = 1.0  # The time for which commands are kept, which is longer than any latency, in s.


class Odometer:
    """Integrates the wheel speeds that one robot is sent. `latency` is from a command to the picture that shows it."""

    def __init__(self, latency: float) -> None:
        self._latency, self._command = latency, Command()
        self._readings: deque[tuple[float, float, float]] = deque()  # The time, and each wheel's travel by then.
        self._changed_at: float | None = None
        self._at_change = self._shown = 0.0, 0.0  # The travel when the pose last changed, and one latency before.

    def send(self, command: Command, now: float) -> None:
        self._readings.append((now, *self._travel(now)))
        self._command = command
        while self._readings[0][0] < now - HISTORY:
            self._readings.popleft()

    def should_have_moved(self, seen: Sighting, now: float) -> bool:
        """The robot must have been driven since the pose last changed, and early enough for a picture to show it."""
        if seen.changed_at != self._changed_at:
            self._changed_at = seen.changed_at
            self._at_change, self._shown = self._travel(seen.changed_at), self._travel(seen.changed_at - self._latency)
        enough = clamp(STEPS * seen.resolution, FINEST, COARSEST)
        due = self._travel(max(now - SPIN_UP, seen.changed_at) - self._latency)
        return _apart(self._travel(now), self._at_change) >= enough and _apart(due, self._shown) >= enough / STEPS

    def _travel(self, time: float) -> tuple[float, float]:
        """How far each wheel had been told to go by then."""
        if not self._readings:
            return 0.0, 0.0
        end, left, right = self._readings[-1]
        if time >= end:
            return left + self._command.left * (time - end), right + self._command.right * (time - end)
        for start, left_before, right_before in reversed(self._readings):
            if start <= time:
                share = (time - start) / (end - start)
                return left_before + (left - left_before) * share, right_before + (right - right_before) * share
            end, left, right = start, left_before, right_before
        return left, right


def _apart(a: tuple[float, float], b: tuple[float, float]) -> float:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))
