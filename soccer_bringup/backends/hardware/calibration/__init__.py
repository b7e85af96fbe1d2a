"""Checking and measuring one robot, or the ball."""
