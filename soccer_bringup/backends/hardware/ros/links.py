"""Watches who listens on the drive topics, so that no robot sets off as it is switched on or plugged in again."""

import math
from collections.abc import Iterable

from soccer_bringup.backends.hardware.description import Robot
from soccer_bringup.backends.hardware.limits import DISARM_AFTER, SETTLING
from soccer_bringup.nodes.base import SoccerNode, full_name
from soccer_bringup.nodes.publisher_conflicts import UNKNOWN

TOOLS = ("_ros2cli", UNKNOWN)  # `ros2 topic echo` and the like, and nodes that may yet turn out to be one.


class Links:
    """Call `faults` ten times a second. After a stall every connection is new, so a waiting `start` is refused."""

    def __init__(self, node: SoccerNode, robots: Iterable[Robot]) -> None:
        self._node, self._checked_at = node, -math.inf
        self._topics = {robot.index: node.resolve_topic_name(robot.topic) for robot in robots if robot.topic}
        self._listeners: dict[int, set[bytes]] = {}
        self._connected_at: dict[int, float] = {}

    def faults(self, now: float) -> dict[int, str]:
        """What is wrong with each robot's connection, or ""."""
        if now - self._checked_at > DISARM_AFTER:
            self._listeners.clear()
        self._checked_at = now
        return {index: self._fault(index, topic, now) for index, topic in self._topics.items()}

    def _fault(self, index: int, topic: str, now: float) -> str:
        node, before = self._node, self._listeners.pop(index, None)
        ends = node.get_subscriptions_info_by_topic(topic)
        ends = [end for end in ends if full_name(end) != node.get_fully_qualified_name()]
        if not ends:
            return f"does not listen on {topic}"
        self._listeners[index] = {bytes(end.endpoint_gid) for end in ends if not end.node_name.startswith(TOOLS)}
        if before is None or self._listeners[index] - before:
            self._connected_at[index] = now
        return f"has only just connected to {topic}" if now - self._connected_at[index] < SETTLING else ""
