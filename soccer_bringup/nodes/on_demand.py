"""Topics whose messages are made only while someone listens."""

from collections.abc import Callable
from functools import partial
from typing import Any

from soccer_brains.observation import Observation, robot_names
from soccer_brains.pitch import Pitch
from soccer_bringup.messages import topics
from soccer_bringup.messages.topics import Topic
from soccer_bringup.messages.typed import TypedWriter
from soccer_bringup.nodes.base import SoccerNode, blank

DEPTH = 10

Maker = Callable[[int, Observation], Any]  # Gives the message for a frame's stamp and observation.


class OnDemand:
    def __init__(self, node: SoccerNode, pitch: Pitch) -> None:
        self.writer, self._node, self._pitch = TypedWriter(blank, pitch), node, pitch
        self._outputs: list[tuple[Any, Maker]] = []

    def offer(self, topic: Topic, make: Maker) -> None:
        self._outputs.append((self._node.publisher(topic, DEPTH), make))

    def offer_odometry(self, topic_of: Callable[[str], Topic]) -> None:
        """Offer the odometry of the ball and of each robot, on the topic for its name."""
        for body in (topics.BALL, *robot_names(self._pitch.players)):
            self.offer(topic_of(body), partial(self.writer.odometry, body))

    def publish(self, stamp: int, seen: Observation) -> None:
        for publisher, make in self._outputs:
            if publisher.get_subscription_count():
                publisher.publish(make(stamp, seen))
