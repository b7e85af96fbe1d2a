"""Tactics say what: each returns an intent, for a robot or for the thesis's point player alike."""
