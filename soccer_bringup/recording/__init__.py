"""Matches as ROS messages: `feed` passes them to the viewer, `recorder` writes them to a bag, `playback` reads one.

`feed` needs neither ROS nor the bag libraries.
"""
