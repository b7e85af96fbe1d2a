"""Tactics for robots that can only push: nobody keeps the ball, or can use one that is behind it."""
