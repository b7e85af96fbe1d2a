"""Goalkeepers: tactics for shirt 0 that think in every frame."""
