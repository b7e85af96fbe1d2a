"""A match as tables, `frames, events = tables(match)`, and in `output` as a report with maps."""

from soccer_sim.data.log import Log, MatchData, play
from soccer_sim.data.tabular import Tables, tables, write_tables

__all__ = ["Log", "MatchData", "Tables", "play", "tables", "write_tables"]
