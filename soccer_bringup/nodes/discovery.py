"""Keeps ROS on this machine unless the user asks for the network."""

import os


def local_environment() -> dict[str, str]:
    """The environment variables that keep ROS's discovery on this machine."""
    if os.environ.get("ROS_DISTRO") == "humble":
        return {"ROS_LOCALHOST_ONLY": "1"}
    return {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST", "ROS_STATIC_PEERS": "", "ROS_DISCOVERY_SERVER": ""}
