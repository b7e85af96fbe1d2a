"""The ROS 2 interface. Its topics, messages and options need no ROS; `nodes` and `launching` do."""
