"""Each team plays its own code and data, as they are now."""

import json
import os
from functools import partial
from pathlib import Path

import command
import pytest

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_sim.match import Match

DRIVER = "{}\nclass Brain:\n    def act(self, me, world):\n        {}\n        return me.drive(SPEED, SPEED)\n"
LIB = "import os, sys; sys.path.insert(0, os.path.join(os.path.dirname(__file__), 'lib'))"
MOVE = "import os; os.chdir(os.path.dirname(__file__))"
# The file that sets SPEED, what the brain does when loaded, and what it does in play.
IMPORTS = {
    "module": ("settings.py", "from settings import SPEED", ""),
    "package": ("tactics/__init__.py", "from tactics import SPEED", ""),
    "namespace package": ("tactics/pace.py", "from tactics.pace import SPEED", ""),
    "indirect": ("settings.py", "from moves import SPEED", ""),
    "by name": ("settings.py", "import importlib; SPEED = importlib.import_module('settings').SPEED", ""),
    "in play": ("settings.py", "", "from settings import SPEED"),
    "own path": ("lib/settings.py", f"{LIB}; from settings import SPEED", ""),
    "own path, in play": ("lib/settings.py", LIB, "from settings import SPEED"),
    "own directory": (
        "data.txt",
        MOVE,
        "SPEED = float(open('data.txt').read()[8:])",
    ),
}
READS = {
    "when loaded": ("SPEED = float(open('speed.txt').read())", ""),
    "in play": ("", "SPEED = float(open('{}.txt'.format('speed')).read())"),
    "unseen by Python": ("import subprocess; SPEED = float(subprocess.check_output(['cat', 'speed.txt']))", ""),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def speeds(red, blue):
    match = Match(load_team(red), load_team(blue), load_pitch("aiwc"), 0, 1)
    seen = [[max(player.command.left for player in squad.players) for squad in match.squads] for _ in match.frames()]
    return list(map(max, zip(*seen, strict=True)))


soccer = partial(command.soccer, env=command.UNCOMPILED)


def two_teams(file, loading, playing):
    for team, speed in (("a", 0.5), ("b", 0.25)):
        write(f"{team}/{file}", f"SPEED = {speed}")
        write(f"{team}/moves.py", "from settings import SPEED")
        write(f"{team}/brain.py", DRIVER.format(loading, playing))


@pytest.mark.parametrize("way", IMPORTS)
def test_two_teams_each_get_their_own_module_of_one_name(way, tmp_path):
    two_teams(*IMPORTS[way])
    assert speeds("a/brain.py:Brain", "b/brain.py:Brain") == [0.5, 0.25]
    assert speeds("b/brain.py:Brain", "a/brain.py:Brain") == [0.25, 0.5]
    assert Path.cwd() == tmp_path


def test_two_compiled_teams_each_get_their_own_module_of_one_name():
    brain = """
from pace import pace
from soccer_brains.intent import Action, Intent
from soccer_brains.native import Record
from soccer_brains.player import Player
from soccer_brains.world import World

def drive(state: Record, me: Player, world: World) -> Intent:
    me.command.left = me.command.right = pace()
    return Intent(Action.DRIVE)
"""
    for team, speed in (("a", 0.5), ("b", 0.25)):
        write(f"{team}/pace.py", f"def pace() -> float:\n    return {speed}")
        write(f"{team}/brain.py", brain)
    assert speeds("a/brain.py:drive", "b/brain.py:drive") == [0.5, 0.25]


def test_a_team_cannot_import_a_module_that_only_another_team_has():
    two_teams(*IMPORTS["module"])
    Path("b/settings.py").unlink()
    load_team("a/brain.py:Brain")
    with pytest.raises(BadInput, match="No module named 'settings'"):
        load_team("b/brain.py:Brain")


@pytest.mark.parametrize("line", ["import json", "import moves"])
def test_a_module_named_like_a_loaded_one_is_refused(line):
    write("a/json.py", "")
    write("a/moves.py", "import json")
    write("a/brain.py", DRIVER.format(line, ""))
    with pytest.raises(BadInput, match=r"rename .*a/json.py"):
        load_team("a/brain.py:Brain")


def test_a_module_shared_with_the_running_program_is_refused_after_an_edit(monkeypatch):
    write("a/shared_pace.py", "SPEED = 1")
    write("a/brain.py", DRIVER.format("from shared_pace import SPEED", ""))
    monkeypatch.syspath_prepend("a")
    __import__("shared_pace")
    load_team("a/brain.py:Brain")
    write("a/shared_pace.py", "SPEED = 2")
    with pytest.raises(BadInput, match="edited after this program imported it"):
        load_team("a/brain.py:Brain")


def test_a_team_is_loaded_again_once_its_data_changes():
    write("brain.py", DRIVER.format(*READS["when loaded"]))
    for speed in (0.5, 0.25):
        write("speed.txt", str(speed))
        assert speeds("brain.py:Brain", "idle")[0] == speed


def test_a_tournaments_folder_replays_two_teams_with_modules_of_one_name(monkeypatch):
    two_teams(*IMPORTS["package"])
    soccer("tournament a/brain.py:Brain b/brain.py:Brain --games 1 --duration 1 --jobs 2 --out run")
    monkeypatch.chdir("run")
    row = json.loads(Path("games.jsonl").read_text())
    again = soccer(row["task"]["replay"].removeprefix("soccer ") + " --json")
    assert json.loads(again.stdout)["trace"] == row["result"]["trace"]


@pytest.mark.parametrize("way", READS)
def test_a_run_resumes_only_with_the_same_data(way):
    write("brain.py", DRIVER.format(*READS[way]))
    write("speed.txt", "1")
    line = "tournament brain.py:Brain idle --games 2 --duration 0.2 --jobs 1 --out run"
    assert soccer(line).returncode == 0
    write("speed.txt", "0")
    run = soccer(line)
    assert run.returncode == 2 and "speed.txt has changed" in run.stderr
    write("speed.txt", "1")
    assert "2 of 2 are already" in soccer(line).stderr


def test_a_run_stops_when_data_changes_under_it():
    write("speed.txt", "1")
    write("brain.py", DRIVER.format("import os", READS["in play"][1] + "; os.system('echo $$ > speed.txt')"))
    run = soccer("tournament brain.py:Brain idle --games 3 --duration 0.1 --jobs 1")
    assert run.returncode == 2 and "speed.txt: has changed during the run" in run.stderr


def test_a_file_that_the_brain_writes_may_change():
    write("brain.py", DRIVER.format("SPEED = 1", "open('diary.txt', 'a').write('x'); open('diary.txt').read()"))
    for _ in range(2):
        assert soccer("tournament brain.py:Brain idle --games 2 --duration 0.2 --jobs 1 --out run").returncode == 0


def test_outputs_and_inputs_stay_where_the_command_was_given():
    write("team/brain.py", DRIVER.format("import os; os.chdir('team'); SPEED = 1", "os.chdir('/')"))
    write("other.yaml", "brain: idle")
    assert soccer("match team/brain.py:Brain other.yaml --duration 0.2 --html game.html --record bag").returncode == 0
    assert soccer("tournament team/brain.py:Brain idle --games 1 --duration 0.2 --jobs 1 --out run").returncode == 0
    assert all(map(os.path.isfile, ["game.html", "bag/metadata.yaml", "run/report.html"]))
