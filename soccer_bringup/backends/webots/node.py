"""The simulator's node with Webots as its physics. It is the world's supervisor, and Webots' time waits for it."""

import atexit
import json
import os
import sys
from collections.abc import Callable
from typing import Any

from soccer_bringup.backends.webots.install import USUAL_PORT, connect
from soccer_bringup.backends.webots.supervisor import Disconnected, TimeWentBack, WebotsPitch
from soccer_bringup.nodes.simulator import SimulatorNode
from soccer_sim.simulator import Simulator

# Seconds between requests. Webots waits 1 s for one before it drops a controller, and a later one ends the process.
HEARTBEAT = 0.1


class WebotsNode(SimulatorNode):
    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._force = self._force and not self._keeps_result
        self.every(HEARTBEAT, lambda: self._while_connected(self._webots.check_connection))

    def physics(self) -> Callable[[Simulator], None]:
        self._quits = self.declare_parameter("quit_webots", False).value  # The launch's Webots, but not a user's.
        self._keeps_result = self.declare_parameter("keep_result", False).value  # See `close`.
        self._supervisor = connect(self.option("webots_port", default=USUAL_PORT))
        self._webots = WebotsPitch(self._supervisor, self.pitch)
        self._connected, self._caption = True, ""
        return self._webots.step

    def _play_frame(self) -> None:
        self._while_connected(super()._play_frame)

    def _publish(self, stamp: int, afresh: bool) -> None:
        super()._publish(stamp, afresh)
        self._while_connected(self._show)

    def _show(self) -> None:
        """Have the window show what has been put down, and the score, even in a pause."""
        scene = self.simulator.scene
        self._webots.set_out(scene)
        caption = f"{self._names[0]} {scene.game.red_goals} - {scene.game.blue_goals} {self._names[1]}"
        if caption != self._caption:
            self._caption = caption
            self._supervisor.setLabel(0, caption, 0.01, 0.01, 0.08, 0xFFFFFF, 0.0, "Arial")

    def _while_connected(self, action: Callable[[], None]) -> None:
        try:
            if self._connected:
                action()
        except TimeWentBack:
            self.info("Webots has been reset: back to kick-off")
            self._caption = ""
            self.reset()
        except Disconnected:
            self.info("Webots has been reset or closed: waiting for it, to start again from kick-off")
            self._connected = False

    def _beat(self) -> None:
        super()._beat()
        self.finished = self.finished or not self._connected

    def close(self) -> None:
        super().close()
        if not self._connected:
            # The successor accepts a result file that has been written by now, and leaves it as this node would.
            result = {"force": True, "keep_result": not self._force}
            atexit.register(_start_again, {**self._settings, "paused": self.paused, **result})
        elif self._quits:  # Last of all, since the library may end the process there.
            atexit.register(self._supervisor.simulationQuit, 0)


def _start_again(parameters: dict[str, Any]) -> None:
    """Webots' library connects once in a process, so this one becomes its own successor, with those parameters."""
    overrides = [word for name, value in parameters.items() for word in ("-p", f"{name}:={json.dumps(value)}")]
    os.closerange(3, 1024)
    os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:], "--ros-args", *overrides])
