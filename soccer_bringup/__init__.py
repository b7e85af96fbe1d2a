"""The command line, the ROS 2 nodes and the back ends."""

__version__ = "0.1.0"
