"""The ROS side of the emergency stop: its buttons, and the stops of other launches that name the same robots."""

import time
from collections.abc import Callable
from typing import Any

from rclpy.qos import DurabilityPolicy, ReliabilityPolicy
from std_msgs.msg import String

from soccer_brains.errors import BadInput
from soccer_bringup.backends.hardware.description import Hardware
from soccer_bringup.backends.hardware.radios import station_ids
from soccer_bringup.backends.hardware.safety.buttons import Buttons
from soccer_bringup.backends.hardware.safety.stop_record import LEFT_STOPPED, StopRecord
from soccer_bringup.messages import topics
from soccer_bringup.messages.topics import Topic
from soccer_bringup.nodes.base import SoccerNode, full_name
from soccer_bringup.nodes.claim import new_claim

BUTTON = Topic("emergency_stop", "std_msgs/msg/Bool")
DEPTH = 100  # Messages kept, so that the briefest press is received.
QUERY_TIME = 0.3  # Seconds that latched buttons get to give a new subscription their last messages.


class ButtonInput:
    """One subscription to a button topic, and the buttons that its quality of service matches."""

    def __init__(self, node: SoccerNode, topic: Topic, reliable: bool, required: bool, stop: Callable[[str], None]):
        self.topic, self.buttons = topic, Buttons(required)
        self._node, self._reliable, self._stop = node, reliable, stop
        self.subscription = node.listen(topic, self._read, DEPTH, reliable)
        self._query: Any = None
        self._answers: list[bool] = []
        self._query_due, self._query_ends = False, 0.0

    def watch(self) -> None:
        count, now = self._read_graph(), time.monotonic()
        if self.buttons.lost(now):
            self._stop(f"a button on {self.topic.name} has fallen silent")
        if self.topic.latched:
            self._query_latched(count, now)

    def _read(self, message: Any) -> None:
        if message.data:
            self._stop(f"a button on {self.topic.name} is pressed")
            self._answers = [True]  # A press fails a query that is under way.
        self._read_graph()
        self.buttons.on_message(message.data, time.monotonic())
        self._query_due = not message.data

    def _read_graph(self) -> int:
        ends = self._node.get_publishers_info_by_topic(self.topic.name)
        heard = {bytes(end.endpoint_gid): full_name(end) for end in ends if self.matches(end)}
        self.buttons.on_graph(heard, time.monotonic())
        return len(heard)

    def matches(self, end: Any) -> bool:
        return (
            end.topic_type == self.topic.type
            and (not self._reliable or end.qos_profile.reliability == ReliabilityPolicy.RELIABLE)
            and (not self.topic.latched or end.qos_profile.durability == DurabilityPolicy.TRANSIENT_LOCAL)
        )

    def _query_latched(self, publishers: int, now: float) -> None:
        """A new subscription gets each latched button's last message, which shows whether all have let go."""
        if self._query and now > self._query_ends:
            self._node.stop_listening(self._query)
            self._query = None
            if len(self._answers) >= publishers and not any(self._answers):
                self.buttons.release()
        elif not self._query and self._query_due and self.buttons.holders(now):
            self._answers, self._query_due, self._query_ends = [], False, now + QUERY_TIME
            self._query = self._node.listen(self.topic, lambda message: self._answers.append(message.data), DEPTH)


class Interlock:
    """Calls `stop` with the cause of each emergency stop. The node must wake for `subscriptions`, and call `watch`
    after its `collect`, ten times a second or more."""

    def __init__(self, node: SoccerNode, hardware: Hardware, stop: Callable[[str], None]) -> None:
        self._node, self._stop, self._record = node, stop, StopRecord()
        self._name = f"{node.get_fully_qualified_name()} ({new_claim().process})"
        required = set(map(node.resolve_topic_name, hardware.buttons))
        names = required | {node.resolve_topic_name(BUTTON.name), f"/{BUTTON.name}"}
        # Best effort matches any publisher, reliable loses nothing, and latched gets a press from before the launch.
        self._inputs = [
            ButtonInput(node, Topic(name, BUTTON.type, latched), reliable, name in required and not reliable, stop)
            for name in sorted(names)
            for reliable, latched in ((False, False), (True, False), (True, True))
        ]
        self._drives = [node.resolve_topic_name(robot.topic) for robot in hardware.driven if robot.topic]
        self._stations = station_ids(hardware)
        places = [*self._drives, *(f"/{station}" for station in sorted(self._stations))]
        stopped = [Topic(f"{place}/stopped_by", topics.TEXT, latched=True) for place in places]
        self._notices, self._latched = [node.publisher(topic) for topic in stopped], False
        self.subscriptions = {each.subscription for each in self._inputs}
        self.subscriptions |= {node.listen(topic, self._read_notice, DEPTH) for topic in stopped}

    @property
    def missing(self) -> list[str]:
        """A fault for each button that the hardware file names and that is silent."""
        silent = (each.topic.name for each in self._inputs if each.buttons.missing(time.monotonic()))
        return [f"the button on {name} is silent: it must publish at least twice a second" for name in silent]

    def watch(self) -> None:
        for each in self._inputs:
            each.watch()
        ends = (end for drive in self._drives for end in self._node.get_subscriptions_info_by_topic(drive))
        robots = {bytes(end.endpoint_gid).hex() for end in ends if end.node_name != self._node.get_name()}
        if self._record.add_robots(robots | self._stations) or self._record.holds(self._stations):
            self._stop(LEFT_STOPPED)
        if self._latched:
            self._write(self._record.save)

    def latch(self) -> None:
        """Make the stop bind every other launch that names these robots, now or later."""
        self._latched = True
        self._notify(self._name)
        self._write(self._record.save)

    def release(self) -> None:
        """Raises BadInput while a button holds the stop."""
        self._node.collect()
        self.watch()
        for each in self._inputs:
            if holders := self._holders(each):
                raise BadInput(
                    f"a button on {each.topic.name} is still pressed, or its false cannot be told from another's: "
                    f"{' or '.join(holders)}. Let it go, or end the other buttons on that topic, or end it"
                )
        if self.missing:
            raise BadInput(self.missing[0])
        for each in self._inputs:
            each.buttons.release()
        self._latched = False
        self._notify("")
        self._write(self._record.clear)

    def _holders(self, button: ButtonInput) -> list[str]:
        """The nodes that may still be pressed. If every button is latched, only the latched subscription counts."""
        ends = self._node.get_publishers_info_by_topic(button.topic.name)
        latched = next(each for each in self._inputs if each.topic == button.topic._replace(latched=True))
        if ends and all(map(latched.matches, ends)) and button is not latched:
            return []
        return button.buttons.holders(time.monotonic())

    def _read_notice(self, message: Any) -> None:
        if message.data not in ("", self._name):
            self._stop(f"it is latched in {message.data[:200]}")

    def _notify(self, text: str) -> None:
        for publisher in self._notices:
            publisher.publish(String(data=text))

    def _write(self, change: Callable[[], None]) -> None:
        try:
            change()
        except OSError as error:
            self._node.warn_once(f"the record of the emergency stop cannot be changed: {error}", "record")
