"""The edges: the command line and ROS 2."""

__version__ = "0.1.0"
