"""The edges: the command line and ROS 2."""
