"""A match on a real pitch: its referee, its line-ups and what its operator can do."""
