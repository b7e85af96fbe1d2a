"""A task runner with ROS: drive and pose topics, the emergency stop's buttons, and other publishers."""

import os

import rclpy

from soccer_brains.observation import Command
from soccer_bringup.backends.hardware.calibration.task_runner import TaskRunner, emergency_stop
from soccer_bringup.backends.hardware.description import Hardware, Robot
from soccer_bringup.backends.hardware.ros.interlock import Interlock
from soccer_bringup.backends.hardware.ros.ros_io import Motors, VisionInput, connection_faults
from soccer_bringup.backends.hardware.vision.sightings import Vision
from soccer_bringup.nodes.base import SoccerNode
from soccer_bringup.nodes.discovery import local_environment
from soccer_bringup.nodes.publisher_conflicts import second_driver, second_source


class RosTaskRunner(TaskRunner):
    def __init__(self, hardware: Hardware, robot: Robot | None, network: bool, vision: Vision) -> None:
        super().__init__(hardware, robot, network, vision)
        if not network:
            os.environ.update(local_environment())
        rclpy.init(args=[], signal_handler_options=rclpy.SignalHandlerOptions.NO)
        self._node = node = SoccerNode(f"check_{os.getpid()}")
        self._input, self._motors = (
            VisionInput(node, hardware, vision),
            Motors(node, hardware, [robot] if robot else []),
        )
        self._interlock = robot and Interlock(node, hardware, emergency_stop)
        self._marker = [topic for topic in self._input.topics if robot and topic.name == robot.marker]

    def open_camera(self) -> None:
        """`VisionInput` does."""

    def poll(self) -> None:
        self._node.collect()
        self._input.poll()

    def hazards(self, now: float) -> list[str]:
        node, ours = self._node, [self._node.get_fully_qualified_name()]
        found = [second_driver(*node.publishers_of(each), ours) for each in self._motors.outputs]
        found += [second_source(*node.publishers_of(each)) for each in self._marker]
        if self._interlock:
            self._interlock.watch()
            found += self._interlock.missing
        return [*filter(None, found), *super().hazards(now)]

    def unconnected(self) -> list[str]:
        return connection_faults(self._node, self._motors.topics, self._marker, "--network")

    def send(self, command: Command, now: float) -> None:
        super().send(command, now)
        if self.robot:
            self._motors.send({self.robot.index: command})

    def close(self) -> None:
        self._motors.halt()
        super().close()
        self._motors.close()
        self._input.close()
        self._node.close()
        rclpy.shutdown()
