"""The node that publishes TF and markers, for RViz and other ROS tools."""

from functools import partial
from typing import Any

from geometry_msgs.msg import TransformStamped
from tf2_msgs.msg import TFMessage
from visualization_msgs.msg import MarkerArray

from soccer_brains.drawing import presentable
from soccer_brains.intent import Intent
from soccer_brains.observation import robot_names
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import read_drawing, read_intent
from soccer_bringup.messages.description import Description
from soccer_bringup.nodes import marker_shapes
from soccer_bringup.nodes.subscriber import FrameMessages, MatchSubscriber

PERIOD = 0.04  # TF has every frame of a match in real time, and at most 25 a second of a faster one.
CAPTIONS_EVERY = 5  # Captions are published once in this many periods.


class MarkersNode(MatchSubscriber):
    def __init__(self, **arguments: Any) -> None:
        super().__init__("markers", **arguments)
        self._tf, self._scenery = self.publisher(topics.TF, 100), self.publisher(topics.SCENERY)
        self._captions = self.publisher(topics.MARKERS)
        self._intents: dict[str, Intent | None] = {}
        self._drawings = marker_shapes.Drawings()
        self._last_stamp = self._periods = 0
        self.every(PERIOD, self._update)

    def on_match(self, match: Description) -> None:
        self._scenery.publish(MarkerArray(markers=marker_shapes.scenery(match.pitch)))
        for robot in robot_names(match.pitch.players):
            if robot not in self._intents:
                self._intents[robot] = None
                self.listen(topics.intent(robot), partial(self._read_intent, robot))

    def _read_intent(self, robot: str, message: Any) -> None:
        self._intents[robot], _ = read_intent(message)
        self._drawings.shapes[robot] = presentable(read_drawing(message))

    def _update(self) -> None:
        self.collect()
        frame, self.frame = self.frame, None
        if frame:
            self.guarded(topics.STATE, self._publish, frame)

    def _publish(self, frame: FrameMessages) -> None:
        if not self.match:
            return
        seen, state = frame.seen(self.match.pitch), frame.state
        poses = [
            TransformStamped(header=state.header, child_frame_id=topics.link(name), transform=transform)
            for name, transform in zip(state.joint_names, state.transforms, strict=False)
        ]
        self._tf.publish(TFMessage(transforms=poses))
        self._periods += 1
        due = self._periods % CAPTIONS_EVERY == 0 or frame.stamp == self._last_stamp
        if due and self._captions.get_subscription_count():
            captions = marker_shapes.captions(self.match, seen, self._intents)
            self._captions.publish(
                MarkerArray(markers=captions + self._drawings.markers(self.match.pitch, seen.game.half))
            )
        self._last_stamp = frame.stamp
