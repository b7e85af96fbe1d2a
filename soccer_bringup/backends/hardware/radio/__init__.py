"""Robots without ROS, behind a serial or UDP base station."""
