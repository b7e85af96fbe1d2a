"""A match's page and tables, which `Recorder` attaches to its MCAP file so that nobody need parse every message.

Apart from a brain's error, they only repeat the messages. A file whose attachments are missing, damaged or of another
format, or whose messages have been cut since, is read from its messages.
"""

import io
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import zstandard
from mcap.reader import SeekingReader

from soccer_bringup.messages import topics
from soccer_bringup.messages.description import Description, description_text, read_description
from soccer_sim.data import log
from soccer_sim.data.log import MatchData
from soccer_sim.physics.scene import Call, Event
from soccer_sim.viewer import Reel, clips

T = TypeVar("T")

REEL = f"swarm_soccer/reel-{clips.FORMAT}.json.zst"
DATA = f"swarm_soccer/data-{log.FORMAT}.npz.zst"
LARGEST = 2**30  # Bytes, when unpacked.


def attachments(match: Description, reel: Reel, data: MatchData) -> dict[str, bytes]:
    description, arrays = description_text(match), io.BytesIO()
    calls = np.array([(row, *event) for row, event in data.calls], np.int64).reshape(-1, 4)
    np.savez(arrays, match=description, calls=calls, **data.frames)
    contents = {REEL: json.dumps({"match": description, **reel.export()}).encode(), DATA: arrays.getvalue()}
    return {name: zstandard.ZstdCompressor(1, write_checksum=True).compress(each) for name, each in contents.items()}


def attached_reel(file: Path) -> Reel | None:
    return _attached(file, REEL, _reel)


def attached_data(file: Path) -> MatchData | None:
    return _attached(file, DATA, _data)


def _reel(content: bytes) -> tuple[Reel, int]:
    exported = json.loads(content)
    match = read_description(exported["match"])
    reel = Reel(match.pitch, *match.teams)
    reel.restore(exported)
    return reel, reel.frames


def _data(content: bytes) -> tuple[MatchData, int]:
    frames = dict(np.load(io.BytesIO(content)))
    match = read_description(str(frames.pop("match")))
    calls = [(row, Event(Call(call), side, shirt)) for row, call, side, shirt in frames.pop("calls").tolist()]
    return MatchData(match.pitch, match.teams, match.seed, frames, calls), len(frames["time"])


def _attached(file: Path, name: str, parse: Callable[[bytes], tuple[T, int]]) -> T | None:
    """`parse` gives its result and its number of frames."""
    try:
        with file.open("rb") as stream:
            reader = SeekingReader(stream, record_size_limit=LARGEST)
            summary: Any = reader.get_summary()
            counts = summary.statistics.channel_message_counts
            [states] = (
                counts[key] for key, each in summary.channels.items() if each.topic.endswith("/" + topics.STATE.name)
            )
            packed = next(each.data for each in reader.iter_attachments() if each.name == name)
        result, frames = parse(zstandard.ZstdDecompressor().stream_reader(packed).read(LARGEST))
    except Exception:  # Whatever is wrong, reading the messages either works or says why not.
        return None
    return result if frames == states else None
