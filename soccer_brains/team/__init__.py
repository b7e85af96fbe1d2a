"""A team as it is described (`lineup`), and its players as they play (`squad`)."""
