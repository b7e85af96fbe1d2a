"""The rules of a match: referees, their restarts, and the statistics."""
