"""Writing recordings."""

import json
import signal
from collections import Counter

import pytest
from bringup.recording.bags import FRAMES, contents, new_match, record
from command import soccer
from rosbags import rosbag2

from soccer_bringup.messages.cdr import TYPES
from soccer_bringup.recording.playback import read_recording
from soccer_bringup.recording.recorder import Recorder

KILLER = """
import os, signal

class Killer:
    def act(self, me, world):
        if world.frame == 130:
            os.kill(os.getpid(), signal.SIGKILL)
"""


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


def test_an_unfinished_recording_lacks_at_most_a_second(tmp_path, caplog):
    match = new_match()
    with Recorder(match, tmp_path / "bag") as recorder:
        for _ in range(95):
            recorder.record_frame()
            match.advance()
        assert 75 <= read_recording(tmp_path / "bag").frames <= 95
    assert "cut short" in caplog.text


@pytest.mark.parametrize("name", ["killed.mcap", "killed"])
def test_a_killed_match_replays_up_to_its_last_second(tmp_path, name):
    (tmp_path / "killer.py").write_text(KILLER)
    match = soccer("match", "swarm", f"{tmp_path}/killer.py:Killer", "--record", tmp_path / name)
    assert match.returncode == -signal.SIGKILL
    assert 110 <= read_recording(tmp_path / name).frames <= 131
    replay = soccer("replay", tmp_path / name, "--html", tmp_path / "page.html")
    assert replay.returncode == 0 and "cut short" in replay.stderr
    assert '"teams":["swarm","Killer"]' in (tmp_path / "page.html").read_text(encoding="utf-8")
