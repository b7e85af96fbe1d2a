"""Real robots: poses in, the tracker and the referee, and commands out through a guard.

Only the folder `ros` knows ROS. The other modules take the time as an argument.
"""

NODES = {"robots": "ros.backend:HardwareBackend", "brake": "ros.brake_node:BrakeNode"}
