"""Tactics decide what an outfield player does. Each returns an intent, which the skills carry out."""
