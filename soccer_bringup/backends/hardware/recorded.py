"""The journal in a recording, and the frames that were published from it."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from rosbags.serde import SerdeError

from soccer_brains.errors import BadInput
from soccer_brains.observation import Observation
from soccer_brains.pitch import Pitch
from soccer_bringup.backends.hardware.vision.journal import Entry, journal_text, read_journal
from soccer_bringup.messages import topics
from soccer_bringup.messages.cdr import TYPES, blank, serialized
from soccer_bringup.messages.conversions import SECOND, frame_stamp, read_events, read_observation, stamp_of
from soccer_bringup.messages.description import read_description
from soccer_bringup.messages.topics import Topic
from soccer_bringup.recording.bag import recording
from soccer_bringup.recording.reading import bag_messages
from soccer_sim.physics.scene import Event

BATCH = 100  # Entries in one message.


def read_sightings(path: Path) -> list[Entry]:
    journals: dict[str, list[Entry]] = {}
    for name, data in bag_messages(path):
        if name.rpartition("/")[2] == topics.SIGHTINGS.name:
            try:
                message: Any = TYPES.deserialize_cdr(data, topics.TEXT)
                journals.setdefault(name, []).extend(read_journal(message.data))
            except (BadInput, SerdeError) as error:
                raise BadInput(f"{path}: {error}") from None
    if len(journals) != 1:
        found = f"those of several launches: {', '.join(sorted(journals))}" if journals else "none"
        raise BadInput(f"{path}: needs the raw sightings of one robots.launch.py or soccer calibrate, and has {found}")
    return journals.popitem()[1]


def write_sightings(path: Path, journal: list[Entry], replace: bool) -> None:
    with recording(path, [topics.SIGHTINGS], replace) as bag:
        message, stamp = blank(topics.TEXT), 0
        for start in range(0, len(journal), BATCH):
            message.data, stamp = (
                journal_text(journal[start : start + BATCH]),
                max(stamp, int(journal[start].at * SECOND)),
            )
            bag.write(topics.SIGHTINGS, stamp, serialized(message))


class RecordedFrame(NamedTuple):
    observation: Observation
    events: list[Event]


def read_frames(path: Path, pitch: Pitch) -> tuple[tuple[str, str], dict[int, RecordedFrame]]:
    """The teams, and each frame that was recorded whole, by its number in the journal."""
    teams, parts = ("red", "blue"), defaultdict[int, dict[Topic, Any]](dict)
    wanted = {topic.name: topic for topic in (topics.MATCH, topics.STATE, topics.GAME, topics.EVENTS)}
    try:
        for name, data in bag_messages(path):
            if (topic := wanted.get(name.rpartition("/")[2])) and not re.search(r"(red|blue)_\d+/game$", name):
                message: Any = TYPES.deserialize_cdr(data, topic.type)
                if topic == topics.MATCH:
                    teams = read_description(message.data).teams
                else:
                    parts[stamp_of(message) // frame_stamp(pitch, 0) - 1][topic] = message
        return teams, {
            frame: RecordedFrame(
                read_observation(pitch, each[topics.STATE], each[topics.GAME]),
                read_events(each[topics.EVENTS]) if topics.EVENTS in each else [],
            )
            for frame, each in parts.items()
            if topics.STATE in each and topics.GAME in each
        }
    except (BadInput, SerdeError) as error:
        raise BadInput(f"{path}: does not suit the hardware file's pitch: {error}") from None
