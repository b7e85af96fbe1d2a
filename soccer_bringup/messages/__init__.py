"""The topics, and records as standard ROS messages. Nothing here needs ROS itself."""
