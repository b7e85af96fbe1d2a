"""Writes a rosbag2 in MCAP: one file if its name ends in .mcap, and otherwise a folder, as `ros2 bag record` does."""

import io
import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

from mcap.writer import Writer
from ruamel.yaml import YAML

from soccer_brains.files.reader import BadInput
from soccer_bringup.recording.cdr import TYPES
from soccer_bringup.ros.topics import Topic

METADATA = "metadata.yaml"
VERSION = 8  # Of rosbag2's metadata: the last with quality of service in the form that Humble reads.
KEEP_LAST = RELIABLE = TRANSIENT_LOCAL = AUTOMATIC = 1  # The middleware's numbers.
VOLATILE = 2
FOREVER = {"sec": 9223372036, "nsec": 854775807}


def parts_to_replace(path: Path) -> list[Path]:
    """The files of the recording at `path`. Refuses a folder that holds anything else."""
    if not path.is_dir():
        return [path] if path.exists() else []
    parts = list(path.iterdir())
    own = re.compile(rf"{re.escape(METADATA)}|{re.escape(path.resolve().name)}_\d+\.mcap")
    for part in parts:
        if not part.is_file() or not own.fullmatch(part.name):
            raise BadInput(f"{path}: holds {part.name}, which is no part of this recording, so it is not replaced")
    return parts


class Bag:
    """All that was written before the last `flush` can be read even if `close` is never reached."""

    def __init__(self, path: Path, topics: list[Topic], replace: bool = False) -> None:
        for part in parts_to_replace(path) if replace else []:
            part.unlink()
        self.folder = None if path.suffix.lower() == ".mcap" else path
        if self.folder:
            self.folder.mkdir(exist_ok=replace)
        self.path = path / f"{path.resolve().name}_0.mcap" if self.folder else path
        self._file = self.path.open("xb")
        self._mcap = Writer(self._file)
        self._mcap.start(profile="ros2")
        schemas = {
            kind: self._mcap.register_schema(kind, "ros2msg", TYPES.generate_msgdef(kind, ros_version=2)[0].encode())
            for kind in sorted({topic.type for topic in topics})
        }
        self.channels = {
            topic: self._mcap.register_channel(
                f"/{topic.name}", "cdr", schemas[topic.type], {"offered_qos_profiles": _quality(topic.latched)}
            )
            for topic in topics
        }
        self._counts: Counter[int] = Counter()  # By channel.
        self._start = self._end = 0

    def write(self, stamp: int, messages: list[tuple[int, bytes]]) -> None:
        """Add messages, each with one of `channels`, at a time that is no earlier than the last."""
        add = self._mcap.add_message
        for channel, data in messages:
            add(channel, stamp, data, stamp)
        self._counts.update([channel for channel, _ in messages])
        self._start, self._end = self._start or stamp, stamp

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
                {"topic_metadata": _about(topic), "message_count": self._counts[channel]}
                for topic, channel in self.channels.items()
            ],
            "compression_format": "",
            "compression_mode": "",
            "relative_file_paths": [self.path.name],
            "files": [{"path": self.path.name, **span}],
            "custom_data": None,
            "ros_distro": "jazzy",
        }


def _about(topic: Topic) -> dict[str, str]:
    return {
        "name": f"/{topic.name}",
        "type": topic.type,
        "serialization_format": "cdr",
        "offered_qos_profiles": _quality(topic.latched),
        "type_description_hash": TYPES.hash_rihs01(topic.type),
    }


@cache
def _quality(latched: bool) -> str:
    """What `ros2 bag play` needs in order to latch a topic again."""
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
