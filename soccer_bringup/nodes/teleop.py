"""Teleoperation: driving a robot by hand, in the simulator or on a real pitch."""

import math
from typing import Any

from soccer_brains.errors import BadInput
from soccer_brains.observation import Command
from soccer_brains.pitch import Build, Pitch
from soccer_bringup.messages.conversions import MAX_VALUE

HAND_BACK = 3.0  # The player gets its robot back this many seconds after the last message.


class Teleop:
    """One robot's last twist. The robot halts when that is `timeout` seconds old."""

    def __init__(self, pitch: Pitch, build: Build, timeout: float) -> None:
        self._axle, self._kick, self._timeout = build.axle, pitch.kicker.top_speed, timeout
        self.clear()

    def clear(self) -> None:
        self._command, self._heard_at = Command(), -math.inf

    def on_twist(self, message: Any, now: float) -> None:
        """Take a Twist or a TwistStamped. A bad number halts the robot, and raises BadInput."""
        twist = getattr(message, "twist", message)
        speed, spin, kick = twist.linear.x, twist.angular.z, twist.linear.z
        self._command, self._heard_at = Command(), now
        if not all(abs(number) < MAX_VALUE for number in (speed, spin, kick)):
            raise BadInput(f"expected numbers under {MAX_VALUE:g}, not {speed}, {spin} and {kick}")
        swing = spin * self._axle / 2
        self._command = Command(left=speed - swing, right=speed + swing, kick=self._kick * (kick > 0), dribble=True)

    def command(self, now: float) -> Command | None:
        """What replaces the player's command now, if anything does."""
        age = now - self._heard_at + 1e-6  # Rounding must not cost a frame.
        if age >= HAND_BACK:
            return None
        return self._command if age < self._timeout else Command()
