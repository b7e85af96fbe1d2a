"""Real robots: poses in, the tracker and the referee, and commands out through a guard.

Only `ros_io` and the nodes know ROS. All else takes the time as an argument.
"""
