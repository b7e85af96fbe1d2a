"""Tells a frame that arrives out of order from a jump back in time.

A frame up to 1 s old is out of order, unless `match` came just before it or it is the third in a row.
"""

from soccer_bringup.messages.conversions import SECOND

MAX_DELAY = SECOND  # A longer step back is a jump in time,
MAX_IN_A_ROW = 2  # and so are more old frames in a row than this.


class FrameOrder:
    def __init__(self) -> None:
        self._newest = self._dropped = 0

    def reset(self) -> None:
        """Accept the next frame whatever its stamp."""
        self._newest = 0

    def accepts(self, stamp: int) -> bool:
        """Whether the frame that has just arrived is to be played."""
        if 0 < self._newest - stamp <= MAX_DELAY and self._dropped < MAX_IN_A_ROW:
            self._dropped += 1
            return False
        self._newest, self._dropped = stamp, 0
        return True
