"""The one call that gives a match or a recording as tables."""

from pathlib import Path

from soccer_bringup.recording.playback import read_data
from soccer_sim import data
from soccer_sim.match import Match


def tables(source: Match | Path | str, namespace: str | None = None) -> data.Tables:
    """The `frames` and the `events`, as pandas DataFrames. A match is played to its end."""
    return data.tables(source if isinstance(source, Match) else read_data(Path(source), namespace))
