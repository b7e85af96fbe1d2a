"""Reads a rosbag2 message by message."""

import logging
import re
import struct
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import zstandard
from mcap.exceptions import InvalidMagic, McapError
from mcap.records import Channel, Message
from mcap.stream_reader import StreamReader
from rosbags.rosbag2 import Reader, ReaderError
from rosbags.serde import SerdeError

from soccer_brains.errors import BadInput
from soccer_bringup.messages import topics
from soccer_bringup.messages.cdr import TYPES, stamp_size
from soccer_bringup.messages.topics import Topic
from soccer_bringup.recording.feed import Feed

LARGEST_RECORD = 2**28
NO_BAG = "not a rosbag2: expected a bag's folder, or an .mcap or .db3 file"
FRAME_TOPICS = {topics.MATCH, topics.STATE, topics.GAME, topics.EVENTS}
ENCODING = 4  # The bytes that say how a message is encoded.
HEARD = {logged: Feed(logged).topics for logged in (False, True)}
# RuntimeError is lz4's, and the last two come from a damaged length.
DAMAGE = (McapError, struct.error, zstandard.ZstdError, ValueError, RuntimeError, MemoryError, OverflowError)

log = logging.getLogger(__name__)


def fed(path: Path, namespace: str | None, logged: bool = False) -> Feed:
    """A feed that has heard the bag's match. If it is `logged`, it has heard only what its log needs."""
    feeds: dict[str, Feed] = defaultdict(partial(Feed, logged))
    faults: dict[str, Exception] = {}
    for name, data in bag_messages(path):
        space, topic = _split(name, logged)
        if not topic or (namespace is not None and space != f"/{namespace.strip('/')}"):
            continue
        try:
            feeds[space].hear(topic, _message(topic, data))
        except (BadInput, SerdeError) as error:
            faults.setdefault(name, error)
    feed = _only_match(path, feeds, faults, namespace)
    for name, fault in faults.items():
        log.warning("%s: left out messages on %s that make no sense; the first: %s", path, name, fault)
    return feed


def _message(topic: Topic, data: bytes) -> Any:
    """The feed takes the players' answers in the order of the bag, so one that is repeated need not be parsed again."""
    if topic in FRAME_TOPICS:
        return TYPES.deserialize_cdr(data, topic.type)
    return _unstamped(topic.type, bytes(data[:ENCODING]), bytes(data[stamp_size() :]))


@lru_cache(maxsize=1024)
def _unstamped(kind: str, encoding: bytes, body: bytes) -> Any:
    return TYPES.deserialize_cdr(encoding.ljust(stamp_size(), b"\0") + body, kind)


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
def _split(name: str, logged: bool) -> tuple[str, Topic | None]:
    """The namespace, and the topic if the feed needs it."""
    for topic in HEARD[logged]:
        if found := re.fullmatch(f"/?(?:(.*)/)?{topic.name}", name):
            return f"/{found[1] or ''}", topic
    return "", None


def _only_match(path: Path, feeds: dict[str, Feed], faults: dict[str, Exception], namespace: str | None) -> Feed:
    matches = {space: feed for space, feed in feeds.items() if feed.reel and feed.reel.frames}
    if len(matches) > 1:
        raise BadInput(f"{path}: holds several matches; give --namespace (choose from {', '.join(sorted(matches))})")
    if matches:
        return matches.popitem()[1]
    needed = ", ".join(topic.name for topic in (topics.MATCH, topics.STATE, topics.GAME))
    cause = next(iter(faults.values()), f"it needs messages on each of the topics {needed}")
    raise BadInput(f"{path}: holds no match{f' under {namespace}' if namespace else ''}: {cause}")
