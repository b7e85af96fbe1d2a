"""A pitch file's `calibration`, and the correction that makes a calibrated robot drive as the pitch file says."""

import math
from typing import NamedTuple

from soccer_brains.files.reader import number, section
from soccer_brains.observation import Command, robot_names
from soccer_brains.pitch import MAX_PLAYERS

AT_REST = 0.002  # A slower wheel is told to stand, in m/s.
LONGEST_DELAY = 0.3
LIMITS = {"gain": (0.3, 3.0), "balance": (0.7, 1.4), "dead_band": (0.0, 0.4)}


class Trim(NamedTuple):
    """A wheel that is told to go at v goes at its gain times (|v| - `dead_band`), and stands below that."""

    gain: float = 1.0  # The mean of the two wheels'.
    balance: float = 1.0  # The right wheel's gain over the left's.
    dead_band: float = 0.0

    @property
    def gains(self) -> tuple[float, float]:
        left = 2.0 * self.gain / (1.0 + self.balance)
        return left, left * self.balance

    def corrected(self, wanted: Command) -> Command:
        """What to tell the robot for its wheels to go at the wanted speeds."""
        if self == UNTRIMMED:
            return wanted
        told = wanted.copy()
        told.left, told.right = (
            speed / gain + math.copysign(self.dead_band, speed) if abs(speed) > AT_REST else 0.0
            for speed, gain in zip((wanted.left, wanted.right), self.gains, strict=True)
        )
        return told


UNTRIMMED = Trim()
_ROBOT = section({**{key: number(*limits) for key, limits in LIMITS.items()}, "drive_axle": number(0.02, 1)})


CALIBRATION = section(
    {"delay": number(0, LONGEST_DELAY), "robots": section(dict.fromkeys(robot_names(MAX_PLAYERS), _ROBOT))}
)
