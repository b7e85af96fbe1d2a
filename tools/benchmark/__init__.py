"""Times what users call, each beside its peer in the same run. docs/figures.md says how to run it."""
