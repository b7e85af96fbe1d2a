"""What users stored with a release opens whole. data/format1 was written by commit 084be7c, and never changes."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from command import UNCOMPILED, soccer
from sim.viewer.reels import unpacked

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import read_yaml, written
from soccer_brains.files.senses_file import load_senses
from soccer_brains.files.team_file import load_team, parameter_of
from soccer_brains.pitch import RuleSet
from soccer_bringup.backends.hardware.file import load_hardware
from soccer_bringup.messages.json_records import plain
from soccer_bringup.recording.playback import read_recording

STORED = Path(__file__).parent / "data/format1"


@pytest.mark.parametrize("name", ["bag", "bag/bag_0.mcap"])
def test_a_recording_shows_what_it_showed_then(name):
    shown, then = unpacked(read_recording(STORED / name)), json.loads((STORED / "bag-frames.json").read_text())
    assert {key: shown[key] for key in then} == then
    assert all(shown["wheels"])  # It holds commands too, which pages now show.


def test_a_tournaments_games_play_again_and_its_folder_is_left_whole(tmp_path):
    folder = shutil.copytree(STORED / "tournament", tmp_path / "run")
    games = list(csv.DictReader((folder / "games.csv").read_text().splitlines()))
    assert len(games) == 3
    for game in games:
        again = json.loads(soccer(game["replay"].removeprefix("soccer"), "--json", cwd=folder, env=UNCOMPILED).stdout)
        assert (again["teams"], again["seed"], again["frames"]) == ([game["red"], game["blue"]], int(game["seed"]), 50)
    line = "tournament adaptive trees playbook --games 1 --duration 1 --pitch vsss3 --senses camera --jobs 1 --out"
    resumed = soccer(line, folder, env=UNCOMPILED)
    assert resumed.returncode == 2 and "the code of the brains or the simulator has changed" in resumed.stderr
    for file in (STORED / "tournament").rglob("*.*"):
        assert (folder / file.relative_to(STORED / "tournament")).read_bytes() == file.read_bytes()


@pytest.mark.parametrize("file", sorted(STORED.glob("tournament/teams/*")), ids=lambda file: file.stem)
def test_a_team_file_keeps_every_parameter(file):
    stored, team = read_yaml(file), load_team(str(file))
    assert (team.name, team.brain, team.keeper) == (stored["name"], stored["brain"], stored["keeper"])
    assert {name: written(parameter_of(team, name)) for name in stored["parameters"]} == stored["parameters"]


@pytest.mark.parametrize("name", ["aiwc.yaml", "vsss5.yaml", "tournament/pitch.yaml"])
def test_a_pitch_file_keeps_every_number(name):
    stored, pitch = read_yaml(STORED / name), load_pitch(str(STORED / name))
    assert (pitch.length, pitch.width, pitch.players) == (stored["length"], stored["width"], stored["players"])
    for part in stored.keys() & {"goal", "penalty_area", "ball", "kicker", "dribbler", "jumping", "diving", "rules"}:
        assert {key: getattr(getattr(pitch, part), key) for key in stored[part]} == stored[part]


@pytest.mark.parametrize("name", ["onboard.yaml", "tournament/senses.yaml"])
def test_a_senses_file_keeps_every_number(name):
    stored, senses = read_yaml(STORED / name), load_senses(str(STORED / name), load_pitch("aiwc"))
    del stored["description"]
    assert {key: getattr(senses, key) for key in stored} == stored


def test_a_hardware_file_keeps_its_robots():
    hardware = load_hardware(str(STORED / "hardware.yaml"))
    assert (hardware.pitch.players, hardware.camera.port, hardware.speed_cap, hardware.delay) == (3, 10006, 0.5, 0.06)
    assert [robot.topic for robot in hardware.driven] == [f"/red_{n}/diff_drive_controller/cmd_vel" for n in range(3)]
    assert [robot.marker for robot in hardware.robots] == [
        f"{team} {n}" for team in ("yellow", "blue") for n in range(3)
    ]


def test_a_pitch_file_plays_by_the_rules_that_it_spelled_out(tmp_path):
    """vsss5.yaml takes most of its rules from its base, which was the pitch that the tournament stored."""
    three, five = (load_pitch(str(STORED / name)) for name in ("tournament/pitch.yaml", "vsss5.yaml"))
    assert three.rules.name == five.rules.name == RuleSet.AIWC and not (three.rules.all_move or three.rules.keep_ends)
    assert plain(five.rules) == plain(three.rules) | {"area_defenders": 3, "area_attackers": 2}
    assert plain(five.ball) == plain(three.ball) and not (five.boxes or five.command_lag)
    for base, stored in (("vsss3", three), ("vsss5", five)):
        for rules in ("name: aiwc", "crowd: 3"):
            (tmp_path / "mine.yaml").write_text(f"base: {base}\nrules: {{{rules}}}")
            mine = plain(load_pitch(str(tmp_path / "mine.yaml")))
            for part in ("rules", "layouts", "drop_spot", "penalty_area"):
                assert mine[part] == plain(stored)[part]
