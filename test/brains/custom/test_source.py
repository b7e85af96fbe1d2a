"""Brains in users' Python files: loading them, and what the commands say of their faults."""

import json
import pickle
import shutil
import sys
from pathlib import Path

import pytest
from command import ROOT, soccer

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.files.team_text import team_files
from soccer_brains.intent import Action
from soccer_sim.match import Match
from soccer_sim.runner.digests import digest
from soccer_sim.scenario import Scenario

QUIET = "class Quiet:\n    def act(self, me, world):\n        pass\n"
FAULTY = """
import atexit, os
print("importing")
atexit.register(print, "leaving")

def share(goals):
    return 1 / goals

class Loud:
    def act(self, me, world):
        print("thinking")
        os.write(1, b"as C code or a child process would")

class Faulty:
    def act(self, me, world):
        if world.side == 1 and world.frame > 7:
            share(0)
"""


def result(red, blue="chaser"):
    return Match(red, load_team(blue), load_pitch("aiwc"), duration=3).play()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("quiet.py").write_text(QUIET)
    Path("faulty.py").write_text(FAULTY)
    return tmp_path


def test_a_compiled_function_may_print_while_it_is_debugged(folder, capsys):
    text = (ROOT / "examples/compiled.py").read_text()
    Path("loud.py").write_text(text.replace("    goal, robot =", "    print(f'{me.shirt} thinks')\n    goal, robot ="))
    assert result(load_team("loud.py:hunt")) == result(load_team(f"{ROOT}/examples/compiled.py:hunt"))
    printed = capsys.readouterr()
    assert not printed.out and "4 thinks" in printed.err


def test_a_team_file_puts_brains_into_a_shipped_team(folder):
    Path("my+team.yaml").write_text("brain: swarm\nkeeper: teamwork\nplayers: {keeper: Quiet, 2: Quiet}")
    Path("é +.py").write_bytes(b"\xef\xbb\xbf" + QUIET.replace("\n", "\r\n").encode())
    team = pickle.loads(pickle.dumps(load_team("my+team.yaml+é +.py")))
    play = Scenario(team)
    play.place_ball(0.5, 2.0)
    play.run(0.5)
    assert [play.player(name).intent.action == Action.NONE for name in play.names[:5]] == [1, 0, 1, 0, 0]
    called, files = team_files(team, "kept")
    for name, content in files.items():
        Path(name).write_bytes(content)
    assert result(load_team(called)) == result(team)


@pytest.mark.parametrize("line", ["players: {4: Quiet}", "players: {4: 'trap.py:Quiet'}", "keeper: trap.py:Quiet"])
def test_a_team_file_alone_never_runs_code(folder, line):
    Path("trap.py").write_text(f"open('ran', 'w').close()\n{QUIET}")
    Path("trap.yaml").write_text(f"brain: swarm\n{line}")
    with pytest.raises(BadInput, match=r"team file never .*\+FILE.py"):
        load_team("trap.yaml")
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("none.py:Quiet", "", "none.py: no such file"),
        ("quiet:Quiet", "", "did you mean 'quiet.py:Quiet'"),
        ("quiet", "", "did you mean 'quiet.py:Name'"),
        ("a.yml+quiet.py", "", "a.yml: no such file.*did you mean 'a.yaml'"),
        ("quiet.py:Quite", "", "has no 'Quite'; did you mean 'Quiet'"),
        ("quiet.py", "", r"as in FILE.py:Name \(choose from Quiet\)"),
        ("a.py:A", "class A:\n  def act(:", "a.py: line 2: SyntaxError"),
        ("a.py:A", "\nimport nothing_such", "a.py: line 2: ModuleNotFoundError"),
        ("a.py:A", "def A(me, world): pass", "A: expected a class with act"),
        ("a.py:A", "class A:\n def __init__(self, x): pass\n def act(self, me, world): pass", "missing 1 required"),
        ("a.py:A", "class A:\n def act(self, world): pass", "takes 2 positional arguments"),
        ("aiwc:quiet.py", "", "plays only in soccer match"),
        ("swarm+quiet.py", "", "players: missing"),
        ("a.yaml+quiet.py:Quiet", "", "give either"),
        ("a.yaml+quiet.py", "brain: idle\nplayers: {4: __builtins__}", "players.4: .*expected a class"),
        ("a.yaml+quiet.py", "brain: idle\nplayers: {goalie: Quiet}", "players.goalie: expected keeper"),
        ("a.yaml+quiet.py", "brain: idle\nplayers: {5: Quiet}", "players.5: this pitch has shirts 0 to 4"),
    ],
)
def test_mistakes_in_files_are_named(folder, name, text, words):
    Path("a.py").write_text(text)
    Path("a.yaml").write_text(text)
    with pytest.raises(BadInput, match=words):
        result(load_team(name))


def test_an_edit_makes_another_team_and_leaves_the_loaded_one_alone(folder):
    Path("pace_of_test.py").write_text("PACE = 1")
    Path("a.py").write_text("from pace_of_test import PACE\n" + QUIET)
    first = load_team("a.py:Quiet")
    assert digest([load_team("a.py:Quiet")]) == digest([first])
    Path("pace_of_test.py").write_text("PACE = 2")
    second = load_team("a.py:Quiet")
    Path("a.py").write_text(QUIET.replace("pass", "return me.drive(1, 1)"))
    third = load_team("a.py:Quiet")
    assert len({digest([team]) for team in (first, second, third)}) == 3
    assert result(first, "idle") == result(second, "idle") != result(third, "idle")


def test_prints_leave_json_alone_and_a_throw_shows_the_users_frames_only(folder):
    run = soccer("match faulty.py:Loud idle --duration 1 --json")
    assert json.loads(run.stdout)["teams"] == ["Loud", "idle"]
    assert all(word in run.stderr for word in ("importing", "thinking", "C code", "leaving"))
    run = soccer("match idle faulty.py:Faulty --duration 1 --json --seed 3")
    assert (run.returncode, run.stdout) == (2, "")
    assert "failed as blue_4 in frame 11 of seed 3" in run.stderr
    assert [line.split()[-1] for line in run.stderr.splitlines() if line.startswith("  File")] == ["act", "share"]


def test_a_tournament_reports_a_failed_game_with_its_seed_and_plays_the_rest(folder):
    run = soccer("tournament faulty.py:Faulty idle --games 4 --duration 1 --jobs 2 --json")
    summary = json.loads(run.stdout)
    assert (run.returncode, summary["pairs"][0]["draws"], len(summary["failures"])) == (1, 2, 2)
    for failure in summary["failures"]:
        assert f"of seed {failure['task']['seed']}" in failure["error"] and "in share" in failure["error"]


def test_a_tournaments_folder_replays_a_brain_with_the_modules_that_it_imports(folder, monkeypatch):
    mine = {
        "racer.py": "from gears.top import PACE\n" + QUIET.replace("pass", "return me.drive(PACE, PACE)"),
        "gears/__init__.py": "FIRST = 0.5",
        "gears/top.py": "from . import FIRST\nfrom .low import SECOND\nPACE = FIRST + SECOND",
        "gears/low.py": "from spare import SECOND",
        "spare.py": "SECOND = 0.25",
    }
    Path("mine/gears").mkdir(parents=True)
    for name, text in mine.items():
        Path("mine", name).write_text(text)
    assert soccer("tournament mine/racer.py:Quiet idle --games 1 --duration 1 --jobs 1 --out run").returncode == 0
    shutil.rmtree("mine")
    monkeypatch.chdir("run")
    row = json.loads(Path("games.jsonl").read_text())
    again = soccer(row["task"]["replay"].removeprefix("soccer ") + " --json")
    assert json.loads(again.stdout)["trace"] == row["result"]["trace"]
