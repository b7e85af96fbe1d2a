"""The ROS 2 interface. `topics`, `plain`, `description` and `messages` need no ROS; the nodes do."""
