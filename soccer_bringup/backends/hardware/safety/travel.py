"""How far a robot's wheels should have gone, and how far they are seen to go. A pair of wheels is a `Vec`."""

from collections import deque
from typing import Any, NamedTuple

import numpy as np

from soccer_brains.geometry import ORIGIN, Vec, distance, dot, polar, wrapped
from soccer_brains.observation import Command
from soccer_brains.pitch import Build
from soccer_brains.prediction.motors import motor_step
from soccer_bringup.backends.hardware.vision.sightings import Sighting

HISTORY = 1.0  # Seconds for which the expected travel is kept.
LONGEST_GAP = 0.1  # Sightings that are further apart, in s,
LARGEST_TURN = 1.5  # or in rad, do not show how the robot moved between them.


class ExpectedTravel:
    """Runs the motor model on the commands that a robot is sent."""

    def __init__(self, build: Build, history: float = HISTORY) -> None:
        self._history = history
        self._build, self._wheels, self._speed, self._spin = build.copy(), ORIGIN, 0.0, 0.0
        self._readings: deque[tuple[float, float, float]] = deque()  # The time, and each wheel's travel by then.

    def send(self, command: Command, now: float) -> None:
        then, left, right = self._readings[-1] if self._readings else (now, 0.0, 0.0)
        if now > then and (self._wheels != ORIGIN or self._speed or self._spin):
            step = motor_step(self._build, self._speed, self._spin, *self._wheels, min(now - then, HISTORY))
            self._speed, self._spin, swing = step.speed, step.spin, step.mean_spin * self._build.axle / 2
            left += (step.mean_speed - swing) * (now - then)
            right += (step.mean_speed + swing) * (now - then)
        self._wheels = Vec(command.left, command.right)
        self._readings.append((now, left, right))
        while self._readings[0][0] < now - self._history:
            self._readings.popleft()

    def between(self, start: Any, end: Any, delays: Any) -> Any:
        """The wheels' travel that pictures from those two times should show, in a row for each time or delay."""
        times, *wheels = np.array(self._readings or [(0.0, 0.0, 0.0)]).T
        return np.array(
            [np.interp(end - delays, times, way) - np.interp(start - delays, times, way) for way in wheels]
        ).T


class Stride(NamedTuple):
    ahead: float
    turn: float


def stride(before: Sighting, after: Sighting, size: float) -> Stride | None:
    """How a robot moved between two sightings. None if one is a misreading, or if too many between them are lost."""
    turn = wrapped(after.heading - before.heading)
    if (
        after.at - before.at > LONGEST_GAP
        or abs(turn) > LARGEST_TURN
        or distance(before.position, after.position) > 2 * size
    ):
        return None
    return Stride(dot(after.position - before.position, polar(before.heading + turn / 2)), turn)
