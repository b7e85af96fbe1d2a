"""Runs the wiring check on a real robot."""

import os
import signal
import time

from soccer_bringup.hardware.check import Check, Report
from soccer_bringup.hardware.file import Hardware, Robot
from soccer_bringup.hardware.sight import Sight
from soccer_bringup.ros.process import STOPS, local_environment

PERIOD = 0.005
SETTLING = 1.5  # Seconds to find whoever else is on the robot's topic,
DISCOVERY = 8.0  # and the longest wait for the robot.


class EmergencyStop(Exception):
    pass


def _halt() -> None:
    raise EmergencyStop


def check_robot(hardware: Hardware, robot: Robot, network: bool) -> Report:
    """Signals are only noted, so that none can break off the last zeros."""
    caught = []
    for stop in (*STOPS, signal.SIGTSTP, signal.SIGQUIT):
        signal.signal(stop, lambda number, _: caught.append(number))
    if not network:
        os.environ.update(local_environment())
    import rclpy

    from soccer_bringup.hardware.wires import Button, Eyes, Motors, miswired
    from soccer_bringup.ros.nodes.base import SoccerNode

    rclpy.init(args=[], signal_handler_options=rclpy.SignalHandlerOptions.NO)
    node = SoccerNode(f"check_{os.getpid()}")
    sight = Sight(hardware, node.warn_once)
    eyes, motors = Eyes(node, hardware, sight), Motors(node, hardware, [robot])
    Button(node, _halt)

    def wait() -> float:
        time.sleep(PERIOD)
        if caught:
            raise KeyboardInterrupt
        node.collect()
        eyes.look()
        return time.monotonic()

    try:
        began, marker = time.monotonic(), [topic for topic in eyes.topics if topic.name == robot.marker]
        while True:
            waited, faults = wait() - began, miswired(node, motors.topics, marker, [node.get_name()], "--network")
            if waited > (DISCOVERY if faults or robot.marker not in sight.markers else SETTLING):
                break
        if faults:
            return Report(faults)
        check = Check(hardware, robot, sight, wait())
        while not check.done:
            motors.send({robot.index: check.command(wait())})
        return check.report()
    except EmergencyStop:
        return Report(["the emergency stop is pressed"])
    finally:
        motors.close()
        eyes.close()
        node.close()
        rclpy.shutdown()
