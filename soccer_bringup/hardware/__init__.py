"""Real robots: poses in, the tracker and the referee, and commands out through a guard.

Only `wires`, `nodes` and `check_node` know ROS. All else takes the time as an argument.
"""
