"""Writes a rosbag2 in MCAP: one file if its name ends in .mcap, and otherwise a folder, as `ros2 bag record` does.

rosbags' own `Writer` makes only folders, and has no way to flush, so a killed match would lose its last megabyte.
"""

import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from mcap.writer import Writer
from ruamel.yaml import YAML

from soccer_brains.errors import BadInput
from soccer_brains.files.output import own_files, replacing
from soccer_bringup.messages.cdr import TYPES
from soccer_bringup.messages.topics import Topic

METADATA = "metadata.yaml"
VERSION = 8  # The last version of rosbag2's metadata with quality of service in the form that Humble reads.
KEEP_LAST = RELIABLE = TRANSIENT_LOCAL = AUTOMATIC = 1  # The middleware's numbers.
VOLATILE = 2
FOREVER = {"sec": 9223372036, "nsec": 854775807}


def parts_to_replace(path: Path) -> list[Path]:
    """The files of the recording at `path`, if it is a folder. Refuses what a new one cannot take the place of."""
    if path.is_dir() == _is_single(path):
        raise BadInput(f"{path}: is a {'folder' if path.is_dir() else 'file'}; choose another name")
    return own_files(path, rf"{re.escape(METADATA)}|{re.escape(path.resolve().name)}_\d+\.mcap")


def _is_single(path: Path) -> bool:
    return path.suffix.lower() == ".mcap"


@contextmanager
def recording(path: Path, topics: list[Topic], replace: bool = False) -> Iterator["Bag"]:
    """A bag that is closed however the block ends. One that is already there stays until this one is written."""
    stopped = None
    with ExitStack() as stack:
        old = parts_to_replace(path) if replace and path.exists() else None
        bag = Bag(path if old is None else stack.enter_context(replacing(path)), topics, _is_single(path))
        try:
            with closing(bag):
                yield bag
        except OSError:
            raise
        except BaseException as error:  # A failed brain or Ctrl-C leaves a good recording of the play so far.
            stopped = error
    for part in old or []:
        if part.name not in (METADATA, bag.path.name):
            part.unlink()
    if stopped:
        raise stopped


class Bag:
    """All that was written before the last `flush` can be read even if `close` is never reached."""

    def __init__(self, path: Path, topics: list[Topic], single: bool) -> None:
        self.folder = None if single else path
        if self.folder:
            self.folder.mkdir()
        self.path = path / f"{path.resolve().name}_0.mcap" if self.folder else path
        self._file = self.path.open("xb")
        self._mcap = Writer(self._file)
        self._mcap.start(profile="ros2")
        self._schemas: dict[str, int] = {}
        self._channels: dict[Topic, int] = {}
        for topic in topics:
            self._add_channel(topic)
        self._counts: Counter[Topic] = Counter()
        self._start = self._end = 0

    def _add_channel(self, topic: Topic) -> None:
        if topic.type not in self._schemas:
            definition = TYPES.generate_msgdef(topic.type, ros_version=2)[0].encode()
            self._schemas[topic.type] = self._mcap.register_schema(topic.type, "ros2msg", definition)
        about = {"offered_qos_profiles": _qos_profiles(topic.latched)}
        self._channels[topic] = self._mcap.register_channel(f"/{topic.name}", "cdr", self._schemas[topic.type], about)

    def write(self, topic: Topic, stamp: int, data: bytes) -> None:
        """Add a serialized message of any topic, at a time that is no earlier than the last."""
        if topic not in self._channels:
            self._add_channel(topic)
        self._mcap.add_message(self._channels[topic], stamp, data, stamp)
        self._counts[topic] += 1
        self._start, self._end = self._start or stamp, stamp

    def attach(self, name: str, data: bytes) -> None:
        self._mcap.add_attachment(self._end, self._end, name, "application/zstd", data)

    def flush(self) -> None:
        self._mcap.flush()

    def close(self) -> None:
        metadata = self._metadata()
        with self._file:
            self._mcap.add_metadata("rosbag2", {"serialized_metadata": _yaml(metadata)})
            self._mcap.finish()
        if self.folder:
            (self.folder / METADATA).write_text(_yaml({"rosbag2_bagfile_information": metadata}), encoding="utf-8")

    def _metadata(self) -> dict[str, Any]:
        span = {
            "starting_time": {"nanoseconds_since_epoch": self._start},
            "duration": {"nanoseconds": self._end - self._start},
            "message_count": self._counts.total(),
        }
        return {
            "version": VERSION,
            "storage_identifier": "mcap",
            **span,
            "topics_with_message_count": [
                {"topic_metadata": _topic_metadata(topic), "message_count": self._counts[topic]}
                for topic in self._channels
            ],
            "compression_format": "",
            "compression_mode": "",
            "relative_file_paths": [self.path.name],
            "files": [{"path": self.path.name, **span}],
            "custom_data": None,
            "ros_distro": "jazzy",
        }


def _topic_metadata(topic: Topic) -> dict[str, str]:
    return {
        "name": f"/{topic.name}",
        "type": topic.type,
        "serialization_format": "cdr",
        "offered_qos_profiles": _qos_profiles(topic.latched),
        "type_description_hash": TYPES.hash_rihs01(topic.type),
    }


@cache
def _qos_profiles(latched: bool) -> str:
    """`ros2 bag play` needs these in order to latch a topic again."""
    profile = {
        "history": KEEP_LAST,
        "depth": 1 if latched else 10,
        "reliability": RELIABLE,
        "durability": TRANSIENT_LOCAL if latched else VOLATILE,
        "deadline": FOREVER,
        "lifespan": FOREVER,
        "liveliness": AUTOMATIC,
        "liveliness_lease_duration": FOREVER,
        "avoid_ros_namespace_conventions": False,
    }
    return _yaml([profile])


def _yaml(data: Any) -> str:
    yaml, text = YAML(typ="safe"), io.StringIO()
    yaml.default_flow_style = False
    yaml.representer.ignore_aliases = lambda _: True
    yaml.dump(data, text)
    return text.getvalue()
