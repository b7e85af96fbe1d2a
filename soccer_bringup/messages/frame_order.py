"""Tells a frame that has been overtaken on its way from time going back."""

from soccer_bringup.messages.conversions import SECOND

LONGEST_DELAY = SECOND  # A longer step back is no straggler.
MOST_IN_A_ROW = 2  # Stragglers.


class Timeline:
    def __init__(self) -> None:
        self._newest = self._stragglers = 0

    def open(self) -> None:
        """A match has been announced, so the next frame counts whatever its stamp."""
        self._newest = 0

    def admits(self, stamp: int) -> bool:
        """Whether the frame that has just come is to be played."""
        if 0 < self._newest - stamp <= LONGEST_DELAY and self._stragglers < MOST_IN_A_ROW:
            self._stragglers += 1
            return False
        self._newest, self._stragglers = stamp, 0
        return True
