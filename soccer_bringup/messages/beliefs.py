"""A player's belief as a point cloud in the pitch's frame: a point for the ball, and then one for each robot."""

from array import array
from collections.abc import Callable
from typing import Any

import numpy as np

from soccer_brains.errors import BadInput
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import MAX_VALUE, stamped
from soccer_sim.sensors.beliefs import FIELDS, Belief

NAMES = ("x", "y", "z", *FIELDS[2:])  # RViz needs a z, which is always 0.
KEPT = [NAMES.index(name) for name in FIELDS]
NUMBER = np.dtype("<f4")


class BeliefWriter:
    """Like `Writer`, it reuses its message."""

    def __init__(self, blank: Callable[[str], Any], players: int) -> None:
        self._points = np.zeros((1 + 2 * players, len(NAMES)), NUMBER)
        self._cloud = cloud = blank(topics.belief("").type)
        cloud.header.frame_id, cloud.height, cloud.width = topics.MAP, 1, len(self._points)
        cloud.point_step, cloud.row_step = self._points[0].nbytes, self._points.nbytes
        cloud.fields = [blank("sensor_msgs/msg/PointField") for _ in NAMES]
        for index, (field, name) in enumerate(zip(cloud.fields, NAMES, strict=True)):
            field.name, field.offset, field.datatype, field.count = name, index * NUMBER.itemsize, field.FLOAT32, 1

    def belief(self, stamp: int, belief: Belief) -> Any:
        self._points[:, KEPT] = belief
        data = array("B", self._points.tobytes())
        self._cloud.data = data if isinstance(self._cloud.data, array) else np.asarray(data)
        return stamped(self._cloud, stamp)


def read_belief(players: int, message: Any) -> Belief:
    bodies = 1 + 2 * players
    if (
        tuple(field.name for field in message.fields) != NAMES
        or len(message.data) != bodies * len(NAMES) * NUMBER.itemsize
    ):
        raise BadInput(f"belief: expected {bodies} points, each with {', '.join(NAMES)} as float32")
    belief = np.frombuffer(message.data, NUMBER).reshape(bodies, -1)[:, KEPT].astype(float)
    if not abs(belief).max() < MAX_VALUE:
        raise BadInput(f"belief: expected finite numbers under {MAX_VALUE:g}")
    return belief
