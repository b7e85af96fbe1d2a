"""Nodes that pass a match's messages in lock-step and do nothing else: python -m tools.benchmark.empty_nodes NAME...

They are written as rclpy's tutorials would have it. They leave out intents and events, which only flatters them.
"""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.utilities import remove_ros_args

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.observation import Command, Side, robot_names
from soccer_brains.signals import silence
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import SECOND, Writer, frame_stamp, stamp_of
from soccer_bringup.nodes.base import blank, message_class, qos_profile
from soccer_sim.simulator import new_simulator

PITCH = load_pitch("aiwc")
DEPTH = 10
REPEAT = 0.5  # Seconds after which a frame that lacks an answer is sent again.


class Empty(Node):
    def sender(self, topic: topics.Topic) -> Callable[[Any], None]:
        return self.create_publisher(message_class(topic.type), topic.name, qos_profile(topic, DEPTH)).publish

    def listen(self, topic: topics.Topic, callback: Callable[[Any], None] = lambda _: None) -> None:
        self.create_subscription(message_class(topic.type), topic.name, callback, qos_profile(topic, DEPTH))


class EmptyPlayer(Empty):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        writer, signals = Writer(blank, PITCH), topics.signals(Side[name.partition("_")[0].upper()])
        self._signal, self._command = writer.signal(0, name, silence()), writer.command(0, Command())
        self._send_signal, self._send_command = self.sender(signals), self.sender(topics.command(name))
        self.listen(signals)
        self.listen(topics.GAME)
        self.listen(topics.STATE, self._answer)

    def _answer(self, state: Any) -> None:
        self._signal.header.stamp = self._command.header.stamp = state.header.stamp
        self._send_signal(self._signal)
        self._send_command(self._command)


class EmptySimulator(Empty):
    def __init__(self) -> None:
        super().__init__("simulator")
        writer, seen = Writer(blank, PITCH), new_simulator(PITCH, 0, 600).observation
        self._messages = clock, game, state = writer.clock(0), writer.game(0, seen), writer.state(0, seen)
        self._senders = [self.sender(topic) for topic in (topics.CLOCK, topics.GAME, topics.STATE)]
        game.header.stamp = state.header.stamp = clock.clock
        self._robots = robot_names(PITCH.players)
        for robot in self._robots:
            self.listen(topics.command(robot), partial(self._on_command, robot))
        self._frame = self._looked_at = -1
        self._next_frame()
        self.create_timer(REPEAT, self._repeat)

    def _on_command(self, robot: str, command: Any) -> None:
        if stamp_of(command) == self._stamp:
            self._awaited.discard(robot)
        if not self._awaited:
            self._next_frame()

    def _next_frame(self) -> None:
        self._frame += 1
        self._stamp, self._awaited = frame_stamp(PITCH, self._frame), set(self._robots)
        time = self._messages[0].clock
        time.sec, time.nanosec = divmod(self._stamp, SECOND)
        self._send()

    def _repeat(self) -> None:
        if self._looked_at == self._frame:
            self._send()
        self._looked_at = self._frame

    def _send(self) -> None:
        for send, message in zip(self._senders, self._messages, strict=True):
            send(message)


if __name__ == "__main__":
    rclpy.init()
    executor = SingleThreadedExecutor()
    for name in remove_ros_args(sys.argv)[1:]:
        executor.add_node(EmptySimulator() if name == "simulator" else EmptyPlayer(name))
    executor.spin()
