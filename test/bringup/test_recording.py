"""Recordings: writing them, reading ours and other tools', and feeding their messages to a reel."""

import json
import math
import signal
from collections import Counter

import pytest
from command import soccer

pytest.importorskip("mcap", reason="recordings need mcap")
pytest.importorskip("rosbags", reason="recordings need rosbags")

from rosbags import rosbag2

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.native.compiler import compiling
from soccer_bringup.messages import conversions, topics
from soccer_bringup.messages.cdr import TYPES
from soccer_bringup.messages.explanation import read_rivals, rivals_text
from soccer_bringup.recording.feed import Feed
from soccer_bringup.recording.playback import bag_messages, read_recording
from soccer_bringup.recording.recorder import Recorder
from soccer_sim.match import Match
from soccer_sim.viewer import film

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
    return [event["call"] for clip in reel.footage()["clips"] for event in clip["events"]]


@pytest.fixture(scope="module")
def bag(tmp_path_factory):
    return record(tmp_path_factory.mktemp("bags") / "a match")


@pytest.fixture(scope="module")
def rows(bag):
    return contents(bag)


@pytest.fixture(scope="module")
def reel(bag):
    return read_recording(bag)


def test_bag_holds_the_live_topics_and_says_so(bag, rows):
    counts = Counter(name for name, *_ in rows)
    assert [counts[name] for name in ("/clock", "/state", "/game", "/match", "/result")] == [FRAMES] * 3 + [1, 1]
    assert counts["/red_3/command"] == FRAMES - 1
    assert (counts["/red/signals"], counts["/blue/signals"]) == (5 * (FRAMES - 1), 6 * (FRAMES - 1))
    with rosbag2.Reader(bag) as reader:
        assert {each.topic: each.msgcount for each in reader.connections} == counts
        durability = {each.topic: each.ext.offered_qos_profiles[0].durability.name for each in reader.connections}
    assert (durability["/match"], durability["/state"]) == ("TRANSIENT_LOCAL", "VOLATILE")
    [result] = [TYPES.deserialize_cdr(data, kind).data for name, kind, _, data in rows if name == "/result"]
    assert json.loads(result) == new_match().play()


def test_a_name_ending_in_mcap_gives_one_file(tmp_path, rows):
    path = record(tmp_path / "match.mcap")
    assert path.is_file()
    assert contents(path) == rows


def test_replay_shows_what_the_page_of_the_match_does(reel):
    filmed = film(new_match())
    assert reel.teams == ("swarm", "coach")
    assert reel.footage()["clips"][1:] == filmed.footage()["clips"][1:]  # Nobody has spoken before the first frame.
    assert calls(reel) == calls(filmed)


def test_rivals_travel_with_an_intent():
    rivals = [("shoot = score", 1.5e10), ("pass", 0.25), ("retreat", -math.inf)]
    assert read_rivals(rivals_text(rivals)) == rivals
    assert read_rivals("it felt right; x = y") == []


@pytest.mark.parametrize(
    ("storage", "compression"),
    [("MCAP", "STORAGE"), ("MCAP", "MESSAGE"), ("MCAP", "FILE"), ("SQLITE3", "NONE"), ("SQLITE3", "FILE")],
)
def test_other_tools_bags_open_under_any_namespace(tmp_path, rows, reel, storage, compression):
    stranger = ("/camera/state", "std_msgs/msg/String", 0, b"\0\1\0\0\1\0\0\0\0")
    path = rerecord(tmp_path / "theirs", [stranger, *under("/lab/pitch_2", rows)], storage, compression)
    assert read_recording(path).footage()["clips"] == reel.footage()["clips"]


def test_namespace_chooses_between_matches(tmp_path, rows):
    path = rerecord(tmp_path / "two", under("/a", rows[:500]) + rows)
    with pytest.raises(BadInput, match=r"--namespace \(choose from /, /a\)"):
        read_recording(path)
    assert read_recording(path, "a").frames < read_recording(path, "/").frames == FRAMES


@pytest.mark.parametrize("late", ["/match", "/game", "/state", "/events"])
def test_a_topic_that_lags_loses_nothing(rows, reel, late):
    feed = Feed()
    known = {f"/{topic.name}": topic for topic in feed.topics}
    for name, kind, _, data in sorted(rows, key=lambda row: row[2] + (row[0] == late) * conversions.SECOND // 5):
        if name in known:
            feed.hear(known[name], TYPES.deserialize_cdr(data, kind))
    assert calls(feed.reel) == calls(reel)
    assert FRAMES <= feed.reel.frames <= FRAMES + 1


def test_lost_and_malformed_messages_cost_only_their_frames(tmp_path, rows, reel, caplog):
    states = [index for index, row in enumerate(rows) if row[0] == "/state"]
    spoilt = [(*row[:3], row[3][:50]) if index in states[5:8] else row for index, row in enumerate(rows)]
    del spoilt[states[0]]
    damaged = read_recording(rerecord(tmp_path / "damaged", spoilt))
    assert damaged.frames == FRAMES - 4
    assert calls(damaged) == calls(reel)
    assert caplog.text.count("left out messages on /state") == 1


def test_a_frame_that_is_sent_again_is_shown_once(tmp_path, rows):
    standing = [row for row in rows if row[0] in ("/game", "/state")][-2:]
    assert read_recording(rerecord(tmp_path / "paused", rows + 3 * standing)).frames == FRAMES


def test_play_goes_on_after_time_jumps_back(tmp_path, rows):
    assert read_recording(rerecord(tmp_path / "twice", rows + rows)).frames == 2 * FRAMES


def test_an_unfinished_recording_lacks_at_most_a_second(tmp_path, caplog):
    match = new_match()
    with Recorder(match, tmp_path / "bag") as recorder:
        for _ in range(95):
            recorder.record_frame()
            match.advance()
        assert 75 <= read_recording(tmp_path / "bag").frames <= 95
    assert "cut short" in caplog.text


@pytest.mark.parametrize("share", [0.4, 0.61, 0.999])
def test_a_file_cut_anywhere_opens_up_to_the_cut(tmp_path, bag, share):
    whole = next(bag.glob("*.mcap")).read_bytes()
    (tmp_path / "cut.mcap").write_bytes(whole[: int(share * len(whole))])
    assert share * FRAMES - 40 < read_recording(tmp_path / "cut.mcap").frames <= FRAMES


def test_a_folder_of_separate_recordings_is_not_taken_for_one(tmp_path, bag):
    for name in ("first.mcap", "second.mcap"):
        (tmp_path / name).write_bytes(next(bag.glob("*.mcap")).read_bytes())
    with pytest.raises(BadInput, match=r"several recordings; name one, such as .*first\.mcap"):
        read_recording(tmp_path)


@pytest.mark.parametrize("length", [2**62, 2**64 - 1])
def test_a_file_with_a_damaged_length_opens_up_to_it(tmp_path, bag, length):
    whole = next(bag.glob("*.mcap")).read_bytes()
    at = whole.index(b"zstd", len(whole) // 2) + 4  # The length of a chunk's data follows its compression's name.
    (tmp_path / "bad.mcap").write_bytes(whole[:at] + length.to_bytes(8, "little") + whole[at + 8 :])
    assert 0 < read_recording(tmp_path / "bad.mcap").frames < FRAMES


KILLER = """
import os, signal

class Killer:
    def act(self, me, world):
        if world.frame == 130:
            os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.mark.parametrize("name", ["killed.mcap", "killed"])
def test_a_killed_match_replays_up_to_its_last_second(tmp_path, name):
    (tmp_path / "killer.py").write_text(KILLER)
    match = soccer("match", "swarm", f"{tmp_path}/killer.py:Killer", "--record", tmp_path / name)
    assert match.returncode == -signal.SIGKILL
    assert 110 <= read_recording(tmp_path / name).frames <= 131
    replay = soccer("replay", tmp_path / name, "--html", tmp_path / "page.html")
    assert replay.returncode == 0 and "cut short" in replay.stderr
    assert '"teams":["swarm","Killer"]' in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("missing", None, "no such file"),
        ("empty.mcap", b"", "holds no match"),
        ("notes.txt", b"no recording, only words", "not a rosbag2"),
        ("bad.db3", b"no database, only words", "not a rosbag2"),
        (".", None, "not a rosbag2"),
    ],
)
def test_what_is_no_recording_is_refused(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(BadInput, match=cause):
        read_recording(tmp_path / name)


def test_a_bag_without_the_match_topic_says_what_it_lacks(tmp_path, rows):
    path = rerecord(tmp_path / "partial", [row for row in rows if row[0] != "/match"])
    with pytest.raises(BadInput, match="each of the topics match, state, game"):
        read_recording(path)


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
