"""Ends a node process on a signal, or with its launch."""

import os
import signal
import threading
import time
from collections.abc import Callable
from os import _exit  # `soccer_node` replaces `os._exit`.

STOPS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
GRACE = 3.0  # Seconds that the nodes get to finish what they are doing.


class ShutdownThread(threading.Thread):
    """Ends the process on a signal, or when the launch that started it has gone."""

    def __init__(self, launch: int | None) -> None:
        super().__init__(daemon=True)
        self.stop: Callable[[], None] = lambda: _exit(0)  # Until the nodes run, there is nothing to clean up.
        self.launch, self._parent = launch, os.getppid()

    def run(self) -> None:
        # Not sigtimedwait, which reports a signal that was never sent once the process has been suspended.
        while not signal.sigpending() & STOPS and not self._orphaned():
            time.sleep(0.1)
        self.stop()
        time.sleep(GRACE)
        _exit(0)

    def _orphaned(self) -> bool:
        return bool(self.launch) and (os.getppid() != self._parent or not os.path.exists(f"/proc/{self.launch}"))
