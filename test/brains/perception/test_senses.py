"""Imperfect senses in whole matches, files and commands."""

import csv
import json

import pytest
from brains.perception.sensed_play import BOTH, PITCH, new_match
from click.testing import CliRunner

from soccer_brains.errors import BadInput
from soccer_brains.files.senses_file import load_senses
from soccer_brains.native.compiler import compiling
from soccer_bringup.cli.commands import match as match_command
from soccer_bringup.cli.commands import tournament as tournament_command

needs_numba = pytest.mark.skipif(not compiling(), reason="whole matches are too slow without numba")


@BOTH
def test_the_seed_decides_the_match(senses):
    first, again, other, perfect = (new_match(*how).play() for how in ((senses,), (senses,), (senses, 2), ("perfect",)))
    assert first == again and len({first["trace"], other["trace"], perfect["trace"]}) == 3
    assert perfect == new_match(None).play()


@needs_numba
@pytest.mark.parametrize("team", ["swarm", "adaptive"])
def test_a_team_keeps_most_of_its_scoring_under_the_camera(team):
    def goals(senses):
        return sum(new_match(senses, seed, 600, team, "chaser").play()["score"][0] for seed in range(10))

    assert goals("camera") >= 0.7 * goals("perfect") > 0


def test_a_file_changes_its_base(tmp_path):
    (tmp_path / "slow.yaml").write_text("base: camera\ndelay: 0.2\n")
    senses = load_senses(str(tmp_path / "slow.yaml"))
    assert (senses.delay, senses.position_noise, senses.exact) == (0.2, 0.005, False)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("delay: 100", "delay: must be from 0 to 0.5, not 100"),
        ("dealy: 0.1", "dealy: unknown key; did you mean 'delay'"),
        ("base: cammera", "base: unknown name 'cammera'; did you mean 'camera'"),
        ("base: perfect\ndelay: 0.1", "delay: has no effect with exact senses"),
        ("base: camera\nsight: 2", "sight: has no effect without onboard"),
        ("delay: 0.4", "delay: 0.4 is more than 31 of this pitch's frames"),
    ],
)
def test_a_bad_file_is_refused_with_its_field_and_the_cause(tmp_path, text, message):
    (tmp_path / "bad.yaml").write_text(text)
    pitch = PITCH.copy()
    pitch.frame = 0.01
    with pytest.raises(BadInput, match=f"bad.yaml: {message}"):
        load_senses(str(tmp_path / "bad.yaml"), pitch)


def test_a_tournament_replays_with_its_senses_and_does_not_resume_with_others(tmp_path, monkeypatch):
    run = ["swarm", "chaser", "--games", "1", "--duration", "3", "--jobs", "1", "--out", str(tmp_path), "--senses"]
    assert CliRunner().invoke(tournament_command.command, [*run, "onboard"]).exit_code == 0
    assert isinstance(CliRunner().invoke(tournament_command.command, [*run, "camera"]).exception, BadInput)
    [row] = csv.DictReader((tmp_path / "games.csv").read_text(encoding="utf-8-sig").splitlines())
    monkeypatch.chdir(tmp_path)
    replayed = json.loads(CliRunner().invoke(match_command.command, [*row["replay"].split()[2:], "--json"]).stdout)
    assert replayed["trace"] == row["trace"] != new_match(None, replayed["seed"], 3, blue="chaser").play()["trace"]
