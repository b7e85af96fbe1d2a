"""Goalkeepers: tactics for shirt 0 that think in every frame.

The keepers are `basic`, `arc`, `line`, `teamwork` and `predictive`, and `pushing` has each of them for a robot that can
only push. The other modules are their shared parts.
"""
