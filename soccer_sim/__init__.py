"""The light simulator, and the tools that test, compare, tune and train teams in it."""
