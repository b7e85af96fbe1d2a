"""Runs the wiring check on a real robot."""

import os
import signal
import time

from soccer_bringup.backends.hardware.calibration.wiring_check import Check, Report
from soccer_bringup.backends.hardware.file import Hardware, Robot
from soccer_bringup.backends.hardware.vision.sightings import Vision
from soccer_bringup.nodes.discovery import local_environment
from soccer_bringup.nodes.publisher_conflicts import second_driver, second_source
from soccer_bringup.nodes.shutdown import STOPS

PERIOD = 0.005
BUTTON_PERIOD = 0.1  # Seconds between checks of the buttons.
DISCOVERY = 8.0  # The longest wait for the robot, in s.


class EmergencyStop(Exception):
    pass


def _halt(cause: str) -> None:
    raise EmergencyStop(cause)


def check_robot(hardware: Hardware, robot: Robot, network: bool) -> Report:
    """Run the check. Signal handlers only set a flag, so that nothing interrupts the final stop commands."""
    caught = []
    for stop in (*STOPS, signal.SIGTSTP, signal.SIGQUIT):
        signal.signal(stop, lambda number, _: caught.append(number))
    if not network:
        os.environ.update(local_environment())
    import rclpy

    from soccer_bringup.backends.hardware.ros.interlock import Interlock
    from soccer_bringup.backends.hardware.ros.links import SETTLING
    from soccer_bringup.backends.hardware.ros.ros_io import Motors, VisionInput, connection_faults
    from soccer_bringup.nodes.base import SoccerNode

    rclpy.init(args=[], signal_handler_options=rclpy.SignalHandlerOptions.NO)
    node = SoccerNode(f"check_{os.getpid()}")
    vision = Vision(hardware, node.warn_once)
    vision_input, motors = VisionInput(node, hardware, vision), Motors(node, hardware, [robot])
    interlock = Interlock(node, hardware, _halt)
    marker = [topic for topic in vision_input.topics if topic.name == robot.marker]
    watched = 0.0

    def hazards() -> list[str]:
        found = [second_driver(*node.publishers_of(each), [node.get_fully_qualified_name()]) for each in motors.outputs]
        found += [second_source(*node.publishers_of(each)) for each in marker]
        return [*filter(None, found), *interlock.missing, *vision.conflicts(time.monotonic())]

    def wait() -> float:
        nonlocal watched
        time.sleep(PERIOD)
        if caught:
            raise KeyboardInterrupt
        node.collect()
        vision_input.poll()
        if time.monotonic() - watched > BUTTON_PERIOD:
            watched = time.monotonic()
            interlock.watch()
        return time.monotonic()

    try:
        began = time.monotonic()
        while True:
            waited, faults = wait() - began, connection_faults(node, motors.topics, marker, "--network") + hazards()
            if waited > (DISCOVERY if faults or robot.marker not in vision.markers else SETTLING):
                break
        if faults:
            return Report(faults)
        check = Check(hardware, robot, vision, wait())
        while not check.done:
            if faults := hazards():
                return Report(faults)
            motors.send({robot.index: check.command(wait())})
        return check.report()
    except EmergencyStop as cause:
        return Report([f"the emergency stop is pressed: {cause}"])
    finally:
        motors.close()
        vision_input.close()
        node.close()
        rclpy.shutdown()
