"""One robot that the operator drives while play is stopped."""

from soccer_brains.observation import Command
from soccer_bringup.backends.hardware.limits import DISARM_AFTER, STALE

PACE = 0.5  # The most speed, in m/s, whatever the cap.
TURN = 0.25  # Of the wheels in a turn on the spot, as a share of that.


class Hand:
    """The robot halts when the last order is stale, and is given up a little later."""

    def __init__(self, robot: int, now: float) -> None:
        self.robot, self._command, self._heard_at = robot, Command(), now

    def drive(self, ahead: float, turn: float, cap: float, now: float) -> None:
        pace = min(cap, PACE)
        self._command = Command(left=(ahead - TURN * turn) * pace, right=(ahead + TURN * turn) * pace)
        self._heard_at = now

    def command(self, now: float) -> Command:
        return self._command if now - self._heard_at < STALE else Command()

    def gone(self, now: float) -> bool:
        return now - self._heard_at > DISARM_AFTER
