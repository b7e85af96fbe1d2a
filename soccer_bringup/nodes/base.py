"""What all nodes share: options, topics, and warnings that are logged once."""

import importlib
import re
import time
from collections.abc import Callable, Container
from functools import cache, lru_cache, partial
from typing import Any

from rcl_interfaces.msg import ParameterDescriptor, SetParametersResult
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.clock import Clock, ClockType
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.serialization import deserialize_message

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_bringup.messages.topics import Topic
from soccer_bringup.nodes.options import OPTIONS, checked

MAX_BYTES = 64 * 1024  # Several times the largest message that a match sends.
MAX_WARNINGS = 200  # The most different warnings, so that a stream of bad messages cannot fill the log.
MAX_CAUSES = 5  # The most warnings about one topic's messages.
CLEAR_AFTER = 1.0  # Seconds without a fault before its warning is cleared, so that a flapping one is logged once.
VALUES = re.compile(r"'.*?'|-?(\d[\d.e+-]*|\bnan\b|\binf\b)")  # Warnings of one cause differ only in these.


shared_pitch = cache(load_pitch)  # The nodes of a process share one pitch.


@cache
def message_class(name: str) -> Any:
    package, _, kind = name.rpartition("/")
    return getattr(importlib.import_module(package.replace("/", ".")), kind)


def blank(name: str) -> Any:
    return message_class(name)()


@lru_cache(maxsize=32)
def deserialized(data: bytes, kind: Any) -> Any:
    """The message in those bytes. The nodes of a process share it, and must not change it."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"the message is larger than the limit of {MAX_BYTES // 1024} KiB")
    try:
        return deserialize_message(data, kind)
    except (RuntimeError, ValueError, MemoryError):
        raise BadInput(f"its bytes are not a {kind.__name__}") from None


def qos_profile(topic: Topic, depth: int, reliable: bool = True) -> QoSProfile:
    return QoSProfile(
        depth=depth,
        reliability=ReliabilityPolicy.RELIABLE if reliable else ReliabilityPolicy.BEST_EFFORT,
        durability=DurabilityPolicy.TRANSIENT_LOCAL if topic.latched else DurabilityPolicy.VOLATILE,
    )


def full_name(end: Any) -> str:
    """The name of the node that has that publisher or subscription."""
    return f"{end.node_namespace.rstrip('/')}/{end.node_name}"


class WakeGroup(ReentrantCallbackGroup):
    """A callback group that lets the executor wait only on the subscriptions in `enabled`."""

    def __init__(self) -> None:
        super().__init__()
        self.enabled: Container[Any] = ()

    def can_execute(self, entity: Any) -> bool:
        return entity in self.enabled


class SoccerNode(Node):
    """A node whose messages wait in their queues until `collect` reads them, unless `wake_on` names their topic.

    Waking rclpy's executor costs several times as much as reading a message, and a match at 50 Hz has thousands a
    second. `EventsExecutor` wakes more cheaply, but Humble lacks it, and it is experimental.
    """

    message_info: dict[str, Any]  # What the middleware says of the message that `collect` is passing on.

    def __init__(self, name: str, **arguments: Any) -> None:
        super().__init__(name, **arguments)
        self.finished = False
        self._group = WakeGroup()
        self._callbacks: dict[Any, Callable[[bytes], None]] = {}  # By subscription.
        self._warned: dict[str, float] = {}  # When each fault was last seen.
        self._causes: dict[Topic, set[str]] = {}

    def option(self, name: str, changes: bool = False, default: Any = None) -> Any:
        """Declare one of OPTIONS as a parameter, and give its value."""
        about = ParameterDescriptor(description=OPTIONS[name].meaning, dynamic_typing=True, read_only=not changes)
        usual = OPTIONS[name].default if default is None else default
        return checked(name, self.declare_parameter(name, usual, about).value)

    @property
    def given(self) -> dict[str, Any]:
        """The parameter overrides that the node was started with, except the middleware's."""
        return {name: each.value for name, each in self._parameter_overrides.items() if not name.startswith("qos_")}

    @property
    def declared(self) -> list[str]:
        return list(self.get_parameters_by_prefix(""))

    def on_parameters(self, change: Callable[[dict[str, Any]], None]) -> None:
        """Have `change` called with new values. It refuses them by raising BadInput."""

        def callback(parameters: list[Any]) -> Any:
            try:
                change({each.name: each.value for each in parameters if each.name != "use_sim_time"})
            except BadInput as error:
                return SetParametersResult(successful=False, reason=str(error))
            return SetParametersResult(successful=True)

        self.add_on_set_parameters_callback(callback)

    def publisher(self, topic: Topic, depth: int = 1) -> Any:
        kind = message_class(topic.type)
        return self.create_publisher(kind, topic.name, qos_profile(topic, depth), callback_group=self._group)

    def listen(
        self, topic: Topic, read: Callable[[Any], None], depth: int = 1, reliable: bool = True, raw: bool = False
    ) -> Any:
        """Have `collect` pass the topic's messages, or if `raw` their bytes, to `read`, which may raise BadInput."""
        kind, qos = message_class(topic.type), qos_profile(topic, depth, reliable)
        guarded = partial(self.guarded, topic, read if raw else lambda data: read(deserialized(data, kind)))

        def callback(data: bytes) -> None:
            guarded(data)
            self.drain(subscription)
            self.on_wake()

        # The subscription is raw, or bytes that rclpy cannot deserialize would raise from its executor.
        subscription = self.create_subscription(kind, topic.name, callback, qos, callback_group=self._group, raw=True)
        self._callbacks[subscription] = guarded
        return subscription

    def stop_listening(self, subscription: Any) -> None:
        del self._callbacks[subscription]
        self.destroy_subscription(subscription)

    def publishers_of(self, topic: Topic) -> tuple[str, list[str]]:
        """The topic's full name, and that of each publisher's node."""
        name = self.resolve_topic_name(topic.name)
        return name, list(map(full_name, self.get_publishers_info_by_topic(name)))

    def guarded(self, topic: Topic, read: Callable[[Any], None], message: Any) -> None:
        try:
            read(message)
        except BadInput as error:
            self.refuse(topic, str(error))

    def refuse(self, topic: Topic, reason: str) -> None:
        """Warn that a message is ignored, once for each cause."""
        cause, causes = VALUES.sub("", reason), self._causes.setdefault(topic, set())
        if cause not in causes and len(causes) < MAX_CAUSES:
            causes.add(cause)
            self.warn_once(f"ignoring a message on {self.resolve_topic_name(topic.name)}: {reason}")

    def collect(self) -> None:
        """Read every message that has arrived, topic by topic in the order of subscription."""
        for subscription in list(self._callbacks):
            self.drain(subscription)

    def drain(self, subscription: Any) -> None:
        """rclpy has no `Subscription.take`. This is the call that its executors and `wait_for_message` make."""
        while taken := subscription.handle.take_message(subscription.msg_type, True):
            data, self.message_info = taken
            self._callbacks[subscription](data)

    def wake_on(self, subscriptions: Container[Any]) -> None:
        """From now on, a message for one of these is read at once, and `on_wake` follows."""
        self._group.enabled = subscriptions

    def on_wake(self) -> None:
        """Called after a message that the node wakes on has been read."""

    def every(self, seconds: float, callback: Callable[[], None]) -> Any:
        """A timer in real time, whatever `use_sim_time` says."""
        return self.create_timer(seconds, callback, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def info(self, text: str) -> None:
        self.get_logger().info(text)

    def warn_once(self, text: str, about: str = "") -> None:
        """Warn, unless that has been done about the same thing since `clear_warning`."""
        about = about or text
        if about not in self._warned:
            if len(self._warned) == MAX_WARNINGS:
                return
            self.get_logger().warning(text)
        self._warned[about] = time.monotonic()

    def clear_warning(self, about: str, text: str = "") -> None:
        """Call this for as long as the fault is absent. It logs `text` when it clears the warning."""
        if about in self._warned and time.monotonic() - self._warned[about] >= CLEAR_AFTER:
            del self._warned[about]
            if text:
                self.info(text)

    def close(self) -> None:
        self.destroy_node()
