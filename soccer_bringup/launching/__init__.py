"""What the launch files are made of. These modules need ROS 2's `launch`."""
