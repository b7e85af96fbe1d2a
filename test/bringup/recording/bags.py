"""Matches and bags for the tests of recordings."""

import pytest
from command import soccer

pytest.importorskip("mcap", reason="recordings need mcap")
pytest.importorskip("rosbags", reason="recordings need rosbags")

from rosbags import rosbag2

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.native.compiler import compiling
from soccer_bringup.messages import conversions, topics
from soccer_bringup.messages.cdr import TYPES
from soccer_bringup.recording.feed import Feed
from soccer_bringup.recording.reading import bag_messages
from soccer_bringup.recording.recorder import Recorder
from soccer_sim.match import Match

PITCH = load_pitch("aiwc")
DURATION = 30 if compiling() else 6
FRAMES = 20 * DURATION + 1


def new_match(red="swarm"):
    return Match(load_team(red), load_team("coach"), PITCH, seed=2, duration=DURATION)


def record(path):
    match = new_match()
    with Recorder(match, path) as recorder:
        for _ in match.frames():
            recorder.record_frame()
    return path


def contents(path):
    """(topic, type, time, bytes) of each message, as an independent reader finds them."""
    with rosbag2.Reader(path) as reader:
        return [(each.topic, each.msgtype, stamp, bytes(data)) for each, stamp, data in reader.messages()]


def rerecord(path, rows, storage="MCAP", compression="NONE"):
    """A bag written by another tool."""
    writer = rosbag2.Writer(path, version=9, storage_plugin=rosbag2.StoragePlugin[storage])
    writer.set_compression(rosbag2.CompressionMode[compression], rosbag2.CompressionFormat.ZSTD)
    with writer:
        connections = {row[0]: row[1] for row in rows}
        connections = {name: writer.add_connection(name, kind, typestore=TYPES) for name, kind in connections.items()}
        for arrival, (name, _, _, data) in enumerate(rows):
            writer.write(connections[name], arrival, data)
    return path


def under(namespace, rows):
    return [(namespace + name, *rest) for name, *rest in rows]


def calls(reel):
    return [event["call"] for clip in reel.export()["clips"] for event in clip["events"]]


@pytest.mark.parametrize("late", ["/match", "/game", "/state", "/events"])
def test_a_topic_that_lags_loses_nothing(rows, reel, late):
    feed = Feed()
    known = {f"/{topic.name}": topic for topic in feed.topics}
    for name, kind, _, data in sorted(rows, key=lambda row: row[2] + (row[0] == late) * conversions.SECOND // 5):
        if name in known:
            feed.hear(known[name], TYPES.deserialize_cdr(data, kind))
    assert calls(feed.reel) == calls(reel)
    assert FRAMES <= feed.reel.frames <= FRAMES + 1


def test_force_replaces_a_recording_and_nothing_else(tmp_path):
    path = tmp_path / "bag"

    def states_after(*arguments):
        status = soccer("match", "--record", path, *arguments).returncode
        return status, sum(name == f"/{topics.STATE.name}" for name, _ in bag_messages(path))

    assert states_after("--duration", 1) == (0, 21)
    assert states_after("--duration", 2) == (2, 21)
    assert states_after("--duration", 2, "--force") == (0, 41)
    (path / "final.mcap").write_text("precious")
    assert soccer("match", "--record", path, "--duration", 1, "--force").returncode == 2
    assert (path / "final.mcap").read_text() == "precious"
    (path / "final.mcap").rename(path / "notes.txt")
    assert states_after("--duration", 1, "--force") == (2, 41)
