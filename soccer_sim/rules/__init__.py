"""The rules of a match: what every referee does, one module for each set of rules, and the statistics."""
