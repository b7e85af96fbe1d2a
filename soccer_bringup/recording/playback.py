"""Reads the match in a rosbag2, whichever tool recorded it and under whatever namespace."""

import logging
from pathlib import Path

from soccer_bringup.recording.summary import attached_data, attached_reel
from soccer_sim.data import MatchData
from soccer_sim.viewer import MAX_FRAMES, Reel

log = logging.getLogger(__name__)


def read_recording(path: Path, namespace: str | None = None) -> Reel:
    """The bag's match, for the page. `namespace` chooses between several."""
    if (file := _only_file(path, namespace)) and (reel := attached_reel(file)):
        return reel
    from soccer_bringup.recording.reading import fed  # rosbags is slow to import.

    reel = fed(path, namespace).reel
    assert reel
    if reel.frames > MAX_FRAMES:
        log.warning("%s: showing the last %d frames of %d, the most that a page holds", path, MAX_FRAMES, reel.frames)
    return reel


def read_data(path: Path, namespace: str | None = None) -> MatchData:
    """The bag's match, for tables and maps."""
    if (file := _only_file(path, namespace)) and (data := attached_data(file)):
        return data
    from soccer_bringup.recording.reading import fed

    match_log = fed(path, namespace, logged=True).log
    assert match_log
    return match_log.data()


def _only_file(path: Path, namespace: str | None) -> Path | None:
    """The MCAP file, if the bag may be one that `Recorder` wrote."""
    files = list(path.glob("*.mcap")) if path.is_dir() else [path]
    return files[0] if len(files) == 1 and files[0].is_file() and not (namespace or "").strip("/") else None
