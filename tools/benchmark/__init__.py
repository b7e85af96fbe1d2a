"""Times what users call, each beside its peer in the same run. docs/speed.md says how to run it."""
