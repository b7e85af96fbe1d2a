"""Feeding a match's messages to the viewer."""

import numpy as np
from bringup.recording.bags import FRAMES, calls, rerecord

from soccer_bringup.recording.playback import read_data, read_recording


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


def test_a_silent_players_last_command_expires(tmp_path, rows):
    silenced = [row for row in rows if row[2] <= 2 * 10**9 and (row[0] != "/red_4/command" or row[2] <= 10**9)]
    known = ~np.isnan(read_data(rerecord(tmp_path / "silent", silenced)).frames["red_4_left"])
    assert known[:20].all() and not known[26:].any()
