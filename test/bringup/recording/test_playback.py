"""Reading our recordings and other tools'."""

import pytest
from bringup.recording.bags import FRAMES, calls, new_match, rerecord, under

from soccer_brains.errors import BadInput
from soccer_bringup.recording.playback import read_recording
from soccer_sim.viewer import film


def test_replay_shows_what_the_page_of_the_match_does(reel):
    filmed = film(new_match())
    assert reel.teams == ("swarm", "coach")
    assert reel.export()["clips"][1:] == filmed.export()["clips"][1:]  # Nobody has spoken before the first frame.
    assert calls(reel) == calls(filmed)


@pytest.mark.parametrize(
    ("storage", "compression"),
    [("MCAP", "STORAGE"), ("MCAP", "MESSAGE"), ("MCAP", "FILE"), ("SQLITE3", "NONE"), ("SQLITE3", "FILE")],
)
def test_other_tools_bags_open_under_any_namespace(tmp_path, rows, reel, storage, compression):
    stranger = ("/camera/state", "std_msgs/msg/String", 0, b"\0\1\0\0\1\0\0\0\0")
    path = rerecord(tmp_path / "theirs", [stranger, *under("/lab/pitch_2", rows)], storage, compression)
    assert read_recording(path).export()["clips"] == reel.export()["clips"]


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
    at = whole.index(b"zstd", len(whole) // 2) + 4  # The length of a chunk's data follows its compression's name.
    (tmp_path / "bad.mcap").write_bytes(whole[:at] + length.to_bytes(8, "little") + whole[at + 8 :])
    assert 0 < read_recording(tmp_path / "bad.mcap").frames < FRAMES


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
