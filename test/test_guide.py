"""The guide's files and commands, and the examples that it points to. test/ros has those that need ROS."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from command import ROOT, SOCCER, environment

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team, with_parameters
from soccer_sim.match import Match
from soccer_sim.scenario import Call, Scenario

GUIDE = (ROOT / "docs/guide.md").read_text()
FILES = dict(re.findall(r"```(?:python|yaml)\n# (\S+)\n(.*?)```", GUIDE, re.DOTALL))
COMMANDS = "".join(re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)).splitlines()
PROGRAMS = {"soccer": SOCCER, "pytest": [sys.executable, "-m", "pytest"], "python": [sys.executable]}


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_of_the_guide_works(command, tmp_path):
    if "explore.py" in command:
        pytest.importorskip("pettingzoo", reason="the learning extra is not installed")
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    program, *arguments = shlex.split(command)
    if program == "soccer":
        arguments += ["--duration", "10"]
    words = [*PROGRAMS[program], *arguments]
    run = subprocess.run(words, cwd=tmp_path, env=environment(), capture_output=True, text=True, check=False)
    assert run.returncode == 0 and run.stdout, run.stdout + run.stderr


def test_no_file_of_the_guide_is_left_out_and_its_striker_is_the_example():
    assert len(FILES) == len(re.findall("```(python|yaml)", GUIDE))
    assert FILES["striker.py"] in (ROOT / "examples/striker.py").read_text()


def test_the_guides_second_team_beats_the_chaser(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("mine.yaml", "poacher.py"):
        Path(name).write_text(FILES[name])
    teams = load_team("mine.yaml+poacher.py"), load_team("chaser")
    scores = [Match(*teams, load_pitch("aiwc"), seed, 600).play()["score"] for seed in range(3)]
    assert sum(ours - theirs for ours, theirs in scores) > 0


@pytest.mark.parametrize("team", ["examples/compiled.py:hunt", "examples/striker_in_swarm.yaml+examples/striker.py"])
def test_the_examples_score(team, monkeypatch):
    monkeypatch.chdir(ROOT)
    play = Scenario(team)
    play.only("red_4")
    play.place("red_4", -1.0, 0.0)
    play.place_ball(0.0, 1.0)
    play.eventually(lambda: play.happened(Call.GOAL, "red_4"), within=10)


def test_the_compiled_example_obeys_its_parameter():
    team = with_parameters(load_team(f"{ROOT}/examples/compiled.py:hunt"), {"shooting_range": 9}, "test")
    play = Scenario(team)
    play.place("red_4", -1.0, 0.0)
    play.give_ball("red_4")
    play.step()
    assert play.player("red_4").intent.why == "in range"
