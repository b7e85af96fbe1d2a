"""Tuning by a genetic algorithm or by self-play. `evolution` and `gradient` know nothing of soccer."""
