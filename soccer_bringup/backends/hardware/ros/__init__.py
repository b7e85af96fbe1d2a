"""The nodes and their topics."""
