"""Reads the match in a rosbag2, whichever tool recorded it and under whatever namespace."""

import logging
import re
import struct
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import zstandard
from mcap.exceptions import InvalidMagic, McapError
from mcap.records import Channel, Message
from mcap.stream_reader import StreamReader
from rosbags.rosbag2 import Reader, ReaderError
from rosbags.serde import SerdeError

from soccer_brains.errors import BadInput
from soccer_bringup.messages import topics
from soccer_bringup.messages.cdr import TYPES
from soccer_bringup.messages.topics import Topic
from soccer_bringup.recording.feed import Feed
from soccer_sim.viewer import MAX_FRAMES, Reel

LARGEST_RECORD = 2**28
NO_BAG = "not a rosbag2: expected a bag's folder, or an .mcap or .db3 file"
SHOWN = Feed().topics
# RuntimeError is lz4's, and the last two come from a damaged length.
DAMAGE = (McapError, struct.error, zstandard.ZstdError, ValueError, RuntimeError, MemoryError, OverflowError)

log = logging.getLogger(__name__)


def read_recording(path: Path, namespace: str | None = None) -> Reel:
    """The bag's match. `namespace` chooses between several."""
    feeds: dict[str, Feed] = defaultdict(Feed)
    faults: dict[str, Exception] = {}
    for name, data in bag_messages(path):
        space, topic = _split(name)
        if not topic or (namespace is not None and space != f"/{namespace.strip('/')}"):
            continue
        try:
            feeds[space].hear(topic, TYPES.deserialize_cdr(data, topic.type))
        except (BadInput, SerdeError) as error:
            faults.setdefault(name, error)
    reel = _only_match(path, feeds, faults, namespace)
    for name, fault in faults.items():
        log.warning("%s: left out messages on %s that make no sense; the first: %s", path, name, fault)
    if reel.frames > MAX_FRAMES:
        log.warning("%s: showing the last %d frames of %d, the most that a page holds", path, MAX_FRAMES, reel.frames)
    return reel


def bag_messages(path: Path) -> Iterator[tuple[str, bytes]]:
    """The topic and bytes of each message in a bag's folder, or in one .mcap or .db3 file."""
    try:
        for part in _parts(path):
            yield from _mcap_messages(part) if part.is_file() and part.suffix != ".db3" else _rosbag_messages(part)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from None
    except ReaderError as error:
        raise BadInput(f"{path}: not a rosbag2: {str(error).splitlines()[0]}") from None


def _parts(path: Path) -> list[Path]:
    """A folder's files in order, so that a bag whose recorder was killed before it wrote its metadata opens too."""
    if path.name == "metadata.yaml":
        path = path.parent
    if not path.exists():
        raise BadInput(f"{path}: no such file or folder")
    described = (path / "metadata.yaml").exists()
    files = [*path.glob("*.mcap")] or ([] if described else [*path.glob("*.db3")])
    if path.is_dir() and not (files or described):
        raise BadInput(f"{path}: {NO_BAG}")
    if len({re.sub(r"_\d+$", "", file.stem) for file in files}) > 1:  # One bag's parts are NAME_0, NAME_1 and so on.
        raise BadInput(f"{path}: holds several recordings; name one, such as {min(files)}")
    return sorted(files, key=lambda file: (len(file.name), file.name)) or [path]


def _mcap_messages(path: Path) -> Iterator[tuple[str, bytes]]:
    """Read an MCAP file from its start. rosbags needs the index at its end, which a killed recorder never wrote."""
    names: dict[int, str] = {}
    with path.open("rb") as file:
        try:
            for record in StreamReader(file, validate_crcs=True, record_size_limit=LARGEST_RECORD).records:
                if isinstance(record, Message):
                    packed = record.data.startswith(zstandard.FRAME_HEADER)  # A bag compressed message by message.
                    yield names.get(record.channel_id, ""), zstandard.decompress(record.data) if packed else record.data
                elif isinstance(record, Channel):
                    names[record.id] = record.topic
        except DAMAGE as error:
            if isinstance(error, InvalidMagic) and not names:
                raise BadInput(f"{path}: {NO_BAG}") from None
            log.warning("%s: cut short or damaged; showing what comes before", path)


def _rosbag_messages(path: Path) -> Iterator[tuple[str, bytes]]:
    with Reader(path) as bag:
        for connection, _, data in bag.messages():
            yield connection.topic, data


@lru_cache(maxsize=1000)
def _split(name: str) -> tuple[str, Topic | None]:
    """The namespace, and the topic if the page shows it."""
    for topic in SHOWN:
        if found := re.fullmatch(f"/?(?:(.*)/)?{topic.name}", name):
            return f"/{found[1] or ''}", topic
    return "", None


def _only_match(path: Path, feeds: dict[str, Feed], faults: dict[str, Exception], namespace: str | None) -> Reel:
    reels = {space: feed.reel for space, feed in feeds.items() if feed.reel and feed.reel.frames}
    if len(reels) > 1:
        raise BadInput(f"{path}: holds several matches; give --namespace (choose from {', '.join(sorted(reels))})")
    if reels:
        return reels.popitem()[1]
    needed = ", ".join(topic.name for topic in (topics.MATCH, topics.STATE, topics.GAME))
    cause = next(iter(faults.values()), f"it needs messages on each of the topics {needed}")
    raise BadInput(f"{path}: holds no match{f' under {namespace}' if namespace else ''}: {cause}")
