"""Real robots: poses in, the tracker and the referee, and commands out through a guard.

Only `backend`, `ros_io`, `interlock`, `links` and the nodes know ROS. The other modules take the time as an argument.
"""

NODES = {"robots": "backend:HardwareBackend", "brake": "brake_node:BrakeNode"}
