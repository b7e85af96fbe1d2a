"""What the commands for real robots share."""

import importlib.util
from typing import TYPE_CHECKING

import click

from soccer_brains.files.reader import one_of, validate

if TYPE_CHECKING:
    from soccer_bringup.backends.hardware.calibration.task_runner import TaskRunner
    from soccer_bringup.backends.hardware.description import Hardware, Robot

file = click.option("--hardware", default="", metavar="FILE", help="The hardware file.")
network = click.option("--network", is_flag=True, help="Reach robots on other machines.")


def driven_robot(hardware: "Hardware", name: str, *others: str) -> "Robot | None":
    """The robot of that name, or None for one of the other names."""
    driven = {each.name: each for each in hardware.driven}
    return driven.get(validate("ROBOT", one_of([*driven, *others]), name))


def new_runner(hardware: "Hardware", robot: "Robot | None", network: bool) -> "TaskRunner":
    """ROS is used wherever there is one, for the sake of its buttons. A camera and a radio can do without."""
    from soccer_bringup.backends.hardware.calibration.task_runner import TaskRunner
    from soccer_bringup.backends.hardware.vision.sightings import Vision

    vision = Vision(hardware, lambda text: click.echo(text, err=True))
    if hardware.poses or (robot and (robot.topic or hardware.buttons or importlib.util.find_spec("rclpy"))):
        from soccer_bringup.backends.hardware.ros.task_runner import RosTaskRunner

        return RosTaskRunner(hardware, robot, network, vision)
    return TaskRunner(hardware, robot, network, vision)
