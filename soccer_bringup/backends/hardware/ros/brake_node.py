"""The node that stops real robots when the one that drives them cannot."""

import signal
import time
from typing import Any

from soccer_bringup.backends.hardware.file import load_hardware
from soccer_bringup.backends.hardware.limits import STALE
from soccer_bringup.backends.hardware.ros.ros_io import Motors
from soccer_bringup.messages import topics
from soccer_bringup.nodes.base import SoccerNode


class BrakeNode(SoccerNode):
    """A watchdog process that sends zeros whenever the robots' node falls silent: killed, crashed or hung."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__("brake", **arguments)
        for key in (signal.SIGTSTP, signal.SIGQUIT):  # Ctrl-Z suspends the rest of the launch, and Ctrl-\ kills it.
            signal.signal(key, signal.SIG_IGN)
        hardware = load_hardware(self.option("hardware"))
        self._motors, self._heard = Motors(self, hardware, hardware.driven), 0.0
        self.listen(topics.STATE, self._on_state, reliable=False, raw=True)
        self.every(STALE / 6, self._check)

    def _on_state(self, _: bytes) -> None:
        self._heard = time.monotonic()

    def _check(self) -> None:
        self.collect()
        if time.monotonic() - self._heard > STALE:
            self._motors.halt()
            if self._heard:
                self.warn_once("the robots' node fell silent, so this one halted the robots")

    def close(self) -> None:
        self._motors.close()
        super().close()
