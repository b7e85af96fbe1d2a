"""The simulator's back end with Webots as its physics. It is the world's supervisor, so Webots waits for it."""

import atexit
import json
import os
import sys
from collections.abc import Callable
from typing import Any, TypeVar

from soccer_bringup.backends.sim.backend import SimBackend
from soccer_bringup.backends.webots.connection import USUAL_PORT, connect
from soccer_bringup.backends.webots.supervisor import Disconnected, TimeWentBack, WebotsPitch
from soccer_bringup.nodes.match import Frame
from soccer_sim.simulator import Simulator

# Seconds between requests. Webots waits 1 s for one before it drops a controller, and a later one ends the process.
HEARTBEAT = 0.1

T = TypeVar("T")


class WebotsBackend(SimBackend):
    def _physics(self) -> Callable[[Simulator], None]:
        node = self.node
        self._quits = node.declare_parameter("quit_webots", False).value  # The launch quits only its own Webots.
        node.result_file.force &= not node.declare_parameter("keep_result", False).value  # See `close`.
        self._supervisor = connect(node.option("webots_port", default=USUAL_PORT))
        self._webots = WebotsPitch(self._supervisor, self.pitch)
        self._connected, self._caption = True, ""
        return self._webots.step

    def start(self) -> None:
        super().start()
        self.node.every(HEARTBEAT, self._heartbeat)

    def _heartbeat(self) -> None:
        self._while_connected(self._webots.check_connection)

    def observe(self) -> Frame | None:
        return self._while_connected(super().observe)

    def _new_frame(self, stamp: int, placed: bool) -> Frame:
        simulator, frame = self.simulator, super()._new_frame(stamp, placed)
        self._while_connected(self._show)
        return frame if self.simulator is simulator else self.node.frame  # Webots may have been reset meanwhile.

    def _show(self) -> None:
        """Show the placements and the score in the window, even in a pause."""
        scene, (red, blue) = self.simulator.scene, self.node.match.teams
        self._webots.set_out(scene)
        caption = f"{red} {scene.game.red_goals} - {scene.game.blue_goals} {blue}"
        if caption != self._caption:
            self._caption = caption
            self._supervisor.setLabel(0, caption, 0.01, 0.01, 0.08, 0xFFFFFF, 0.0, "Arial")

    def _while_connected(self, action: Callable[[], T]) -> T | None:
        try:
            return action() if self._connected else None
        except TimeWentBack:
            self.node.info("Webots has been reset: back to kick-off")
            self._caption = ""
            self.reset()
        except Disconnected:
            self.node.info("Webots has been reset or closed: waiting for it, to start again from kick-off")
            self._connected = False
        return None

    def _repeat(self) -> None:
        super()._repeat()
        self.node.finished |= not self._connected

    def close(self) -> None:
        if not self._connected:
            # The new process accepts a result file that has been written by now, and treats it as this one would.
            result = {"force": True, "keep_result": not self.node.result_file.force}
            atexit.register(_restart, {**self._settings, "paused": self.paused, **result})
        elif self._quits:  # This runs last, since the library may end the process there.
            atexit.register(self._supervisor.simulationQuit, 0)


def _restart(parameters: dict[str, Any]) -> None:
    """Webots' library connects only once in a process, so replace this process, with those parameters."""
    overrides = [word for name, value in parameters.items() for word in ("-p", f"{name}:={json.dumps(value)}")]
    os.closerange(3, 1024)
    os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:], "--ros-args", *overrides])
