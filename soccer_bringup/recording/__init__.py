"""Matches as ROS messages: `feed` turns them into a reel, `recorder` writes them to a bag, `playback` reads one.

`feed` needs neither ROS nor the bag libraries.
"""
