"""The hardware's ROS topics: poses in, and commands out to the robots."""

import math
import time
from collections.abc import Iterable, Mapping
from functools import partial
from operator import attrgetter
from typing import Any

from soccer_brains.geometry import Vec
from soccer_brains.observation import Command
from soccer_bringup.backends.hardware.description import DRIVES, POSES, Hardware, Robot
from soccer_bringup.backends.hardware.limits import REPEAT
from soccer_bringup.backends.hardware.vision.sightings import Vision
from soccer_bringup.backends.hardware.vision.ssl_vision import Receiver
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import SECOND, Writer, heading_and_lean, stamp_of
from soccer_bringup.messages.topics import Topic
from soccer_bringup.nodes.base import SoccerNode, blank, deserialized, full_name, message_class

VALUES = attrgetter(*Command.kinds)
OVERRIDE_REPEAT = 0.003  # An overriding zero is repeated after this long, in case it overtook the command.
FINAL_ZEROS = 5  # The number of zero commands sent at shutdown, in case some are lost.
PAUSE = 0.02  # Seconds between them.


class VisionInput:
    """Feeds a `Vision`. The node must call `poll`, and wake for `subscriptions` to time each pose on arrival."""

    def __init__(self, node: SoccerNode, hardware: Hardware, vision: Vision) -> None:
        self._vision, self._receiver = vision, hardware.camera and Receiver(hardware.camera)
        self._polled_at = time.monotonic()
        poses, markers = hardware.poses, [robot.marker for robot in hardware.robots]
        self.topics = [Topic(name, POSES[poses.type]) for name in (poses.ball, *markers)] if poses else []
        self.subscriptions = {
            node.listen(topic, partial(self._read_pose, topic.name), reliable=False) for topic in self.topics
        }

    def poll(self) -> None:
        """Call this after the node's `collect`."""
        if self._receiver:
            self._receiver.feed(self._vision.add_packet, time.monotonic)
        self._polled_at = time.monotonic()

    def _read_pose(self, topic: str, message: Any) -> None:
        if hasattr(message, "transform"):
            point, turn = message.transform.translation, message.transform.rotation
        else:
            pose = getattr(message.pose, "pose", message.pose)
            point, turn = pose.position, pose.orientation
        heading, _ = heading_and_lean(turn.x, turn.y, turn.z, turn.w)
        at = min(time.monotonic(), self._polled_at + 0.1)  # After a stall the message may be as old as that.
        self._vision.add_pose(topic, Vec(point.x, point.y), heading, stamp_of(message) / SECOND, at)

    def close(self) -> None:
        if self._receiver:
            self._receiver.close()


class Motors:
    """Publishes the commands of those robots that have a topic, each in its own form."""

    def __init__(self, node: SoccerNode, hardware: Hardware, robots: Iterable[Robot]) -> None:
        self._robots, self._writer = (
            {robot.index: robot for robot in robots if robot.topic},
            Writer(blank, hardware.pitch),
        )
        self.topics = [Topic(robot.topic, DRIVES[robot.drive]) for robot in self._robots.values()]
        self._drives = dict(zip(self._robots, map(node.publisher, self.topics), strict=True))
        self._devices = {
            index: node.publisher(_devices(robot))
            for index, robot in self._robots.items()
            if robot.build.kicks or robot.build.dribbles or robot.build.jumps or robot.build.dives
        }
        self._last = dict.fromkeys(self._robots, ((0.0,), -math.inf))

    def send(self, commands: Mapping[int, Command]) -> None:
        now = time.monotonic()
        for index in self._robots.keys() & commands.keys():
            command = commands[index]
            (last, at), values = self._last[index], VALUES(command)
            if values != last or now - at > REPEAT:
                self._last[index] = values, now
                self._publish(index, command)

    @property
    def outputs(self) -> list[Topic]:
        return [*self.topics, *(_devices(self._robots[index]) for index in self._devices)]

    def halt(self) -> None:
        for index in self._robots:
            self._publish(index, Command())

    def close(self) -> None:
        for _ in range(FINAL_ZEROS if self._robots else 0):
            self.halt()
            time.sleep(PAUSE)

    def _publish(self, index: int, command: Command) -> None:
        self._drives[index].publish(drive_message(self._robots[index], command))
        if index in self._devices:
            self._devices[index].publish(self._writer.command(0, command))


class Override:
    """Answers another publisher's command to a disarmed robot with zeros at once, since ROS cannot keep it from the
    robot. While `on`, the node must wake for `subscriptions`."""

    def __init__(self, node: SoccerNode, motors: Motors) -> None:
        self.on, self._motors = False, motors
        self.subscriptions = {
            node.listen(topic, partial(self._read, message_class(topic.type)), 10, reliable=False, raw=True)
            for topic in motors.topics
        }
        self._again = node.every(OVERRIDE_REPEAT, self._halt_again)
        self._again.cancel()

    def _read(self, kind: Any, data: bytes) -> None:
        if self.on and _moves(deserialized(data, kind)):
            self._motors.halt()
            self._again.reset()

    def _halt_again(self) -> None:
        self._again.cancel()
        if self.on:
            self._motors.halt()


def _moves(message: Any) -> bool:
    if hasattr(message, "data"):
        return any(message.data)
    twist = getattr(message, "twist", message)
    return any(getattr(part, axis) for part in (twist.linear, twist.angular) for axis in "xyz")


def _devices(robot: Robot) -> Topic:
    return Topic(f"{robot.name}/devices", topics.command("").type)


def drive_message(robot: Robot, command: Command) -> Any:
    """A stamp is left at zero, which diff_drive_controller takes as now. It would hold a real one for as long as
    the robot's clock is behind ours."""
    message, build = blank(DRIVES[robot.drive]), robot.build
    if robot.drive == "wheels":
        message.data = [command.left / build.wheel_radius, command.right / build.wheel_radius]
    else:
        twist = getattr(message, "twist", message)
        twist.linear.x = (command.left + command.right) / 2
        twist.angular.z = (command.right - command.left) / robot.drive_axle
    return message


def connection_faults(node: SoccerNode, outputs: Iterable[Topic], inputs: Iterable[Topic], option: str) -> list[str]:
    """What is wrong at the other end of those topics."""
    faults = []
    for topic, sends in [*((each, True) for each in outputs), *((each, False) for each in inputs)]:
        name = node.resolve_topic_name(topic.name)
        ends = node.get_subscriptions_info_by_topic(name) if sends else node.get_publishers_info_by_topic(name)
        kinds = {end.topic_type for end in ends if full_name(end) != node.get_fully_qualified_name()}
        if not kinds:
            faults.append(
                f"nobody {'listens to' if sends else 'publishes'} {name}; is it on another machine? That needs {option}"
            )
        elif topic.type not in kinds:
            key = "drive" if sends else "poses.type"
            faults.append(
                f"{name} has {min(kinds)} at its other end, not {topic.type}: change {key} in the hardware file"
            )
    return faults
