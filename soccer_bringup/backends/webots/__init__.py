"""Matches in Webots: a world made from the pitch file, and the controllers that play in it."""

NODES = {"webots": "backend:WebotsBackend"}
