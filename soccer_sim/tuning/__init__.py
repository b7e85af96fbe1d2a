"""Tuning by a genetic algorithm. `evolution` knows nothing of soccer; the other modules apply it to a team."""
