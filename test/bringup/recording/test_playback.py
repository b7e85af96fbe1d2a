"""Reading our recordings and other tools'."""

import numpy as np
import pytest
from bringup.recording.bags import FRAMES, PITCH, calls, new_match, rerecord, under
from mcap.reader import make_reader
from sim.viewer.reels import unpacked

from soccer_brains.errors import BadInput
from soccer_brains.files.team_file import load_team
from soccer_bringup.recording.bag import recording
from soccer_bringup.recording.feed import Feed
from soccer_bringup.recording.playback import read_data, read_recording
from soccer_bringup.recording.reading import fed
from soccer_bringup.recording.recorder import Recorder
from soccer_bringup.recording.summary import attached_data
from soccer_bringup.recording.tables import tables
from soccer_sim.match import Match
from soccer_sim.viewer import film

ARTIST = """
class Artist:
    def act(self, me, world):
        me.draw_line(me, world.ball, "pink")
        me.draw_text(me, f"é; {world.frame}")
        return me.intercept()
"""


def test_replay_shows_what_the_page_of_the_match_does(bag, reel, monkeypatch):
    filmed, heard = film(new_match()), fed(bag, None).reel
    assert reel.teams == heard.teams == ("swarm", "coach")
    assert heard.export()["clips"][1:] == filmed.export()["clips"][1:]  # Nobody has spoken before the first frame.
    assert calls(heard) == calls(filmed)
    monkeypatch.delattr(Feed, "hear")  # Our own recording has its page attached.
    assert read_recording(bag).export()["clips"] == filmed.export()["clips"]


def test_options_drawings_beliefs_and_wheels_travel_in_the_messages(tmp_path):
    (tmp_path / "artist.py").write_text(ARTIST)
    match = Match(
        load_team("playbook"), load_team(f"{tmp_path}/artist.py:Artist"), PITCH, duration=0.5, senses="camera"
    )
    with Recorder(match, tmp_path / "bag") as recorder:
        for _ in match.frames():
            recorder.record_frame()
    attached, heard = (unpacked(reel) for reel in (read_recording(tmp_path / "bag"), fed(tmp_path / "bag", None).reel))
    assert heard["thoughts"] == [each[1:] for each in attached["thoughts"]]  # The first is a new player's blank.
    assert "Weight times rating" in str(heard["thoughts"]) and "é; 8" in str(heard["thoughts"])
    assert heard["wheels"] == attached["wheels"] and heard["beliefs"][1:5] == [0] * 4
    for side in (0, 5):
        last, heard_last = (np.sum(each["beliefs"][side], 1) for each in (attached, heard))
        assert abs(last - heard_last).max() <= 1 and abs(last).max() > 100


def test_a_recording_gives_the_tables_of_its_match_with_or_without_its_attachments(tmp_path, bag, rows):
    pandas = pytest.importorskip("pandas")
    played = tables(new_match())
    assert len(played.frames) == FRAMES
    for source in (str(bag), rerecord(tmp_path / "theirs", under("/lab", rows))):
        for ours, theirs in zip(played, tables(source), strict=True):
            pandas.testing.assert_frame_equal(ours, theirs, check_exact=True)


def test_attachments_that_are_damaged_or_outlive_their_messages_are_not_believed(tmp_path, bag):
    file = next(bag.glob("*.mcap"))
    with file.open("rb") as stream, recording(tmp_path / "cut.mcap", []) as cut:
        reader = make_reader(stream)
        known = {f"/{topic.name}": topic for topic in Feed().topics}
        for _, channel, message in reader.iter_messages(list(known), ending_at=10**9):
            cut.write(known[channel.topic], message.log_time, message.data)
        for attachment in reader.iter_attachments():
            cut.attach(attachment.name, attachment.data)
    assert read_recording(tmp_path / "cut.mcap").frames == len(read_data(tmp_path / "cut.mcap").frames["time"]) == 20
    (tmp_path / "spoilt.mcap").write_bytes(file.read_bytes().replace(attachment.data[200:208], bytes(8)))
    assert attached_data(file) and not attached_data(tmp_path / "spoilt.mcap")


@pytest.mark.parametrize(
    ("storage", "compression"),
    [("MCAP", "STORAGE"), ("MCAP", "MESSAGE"), ("MCAP", "FILE"), ("SQLITE3", "NONE"), ("SQLITE3", "FILE")],
)
def test_other_tools_bags_open_under_any_namespace(tmp_path, rows, reel, storage, compression):
    stranger = ("/camera/state", "std_msgs/msg/String", 0, b"\0\1\0\0\1\0\0\0\0")
    path = rerecord(tmp_path / "theirs", [stranger, *under("/lab/pitch_2", rows)], storage, compression)
    assert read_recording(path).export()["clips"][1:] == reel.export()["clips"][1:]


def test_namespace_chooses_between_matches(tmp_path, rows):
    path = rerecord(tmp_path / "two", under("/a", rows[:500]) + rows)
    with pytest.raises(BadInput, match=r"--namespace \(choose from /, /a\)"):
        read_recording(path)
    assert read_recording(path, "a").frames < read_recording(path, "/").frames == FRAMES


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
    at = whole.index(b"zstd", len(whole) // 3) + 4  # The length of a chunk's data follows its compression's name.
    (tmp_path / "bad.mcap").write_bytes(whole[:at] + length.to_bytes(8, "little") + whole[at + 8 :])
    assert 0 < fed(tmp_path / "bad.mcap", None).reel.frames < FRAMES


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
