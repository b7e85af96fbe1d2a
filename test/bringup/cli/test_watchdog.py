"""Brains that hang, exit or hoard memory, through the `soccer` command."""

import contextlib
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from command import ROOT, SOCCER, environment

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.native.compiler import compiling
from soccer_sim.runner import Runner
from soccer_sim.tournament import RoundRobin

FIRST_SEED = 8460673548
SHORT = "--duration 0.2"
ENDINGS = ["os._exit(0)", "ctypes.CDLL(None).exit(0)", "sys.exit(0)", "raise asyncio.CancelledError"]

# It stays here, since compiled code is cached by its path.
SPINNER = f"{ROOT}/test/spinning_brain.py"


def brain(action, before="", start="pass"):
    """A brain whose last shirt does that in each frame. The action is on line 8."""
    Path("brain.py").write_text(
        f"import asyncio, ctypes, os, pdb, sys, time\n{before}\nclass Brain:\n"
        f"    def __init__(self):\n        {start}\n"
        f"    def act(self, me, world):\n        if me.shirt == 4:\n            {action}\n"
    )
    return "brain.py:Brain"


@pytest.fixture
def soccer(tmp_path, monkeypatch):
    """Starts the command in a process group of its own, which ends with the test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", environment()["PYTHONPATH"])
    with contextlib.ExitStack() as stack:

        def start(arguments, python=()):
            command = [sys.executable, *python, *SOCCER[1:], *shlex.split(arguments)]
            pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
            process = stack.enter_context(subprocess.Popen(command, text=True, start_new_session=True, **pipes))
            stack.callback(process.kill)
            return process

        yield start


def finish(process, typed=""):
    """Its status, output and errors. The pipes close when the last of its processes has gone."""
    output, errors = process.communicate(typed, timeout=300)
    return process.returncode, output, errors


def await_line(process, text):
    assert any(text in line for line in process.stderr)


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("when", ["import", "play"])
def test_a_brain_that_ends_a_match_gives_a_message_and_status_2(soccer, ending, when):
    team = brain(ending) if when == "play" else brain("pass", before=ending)
    status, output, errors = finish(soccer(f"match {team} idle {SHORT} --json"))
    assert (status, output) == (2, "")
    assert re.search(f"soccer: .*({'red_4 in frame 0' if when == 'play' else 'line 2|being loaded'})", errors)


@pytest.mark.parametrize(
    "command", ["watch {} idle --no-browser", "tournament {} idle", "tune swarm --against {}", "teams {}"]
)
def test_no_command_gives_status_0_for_a_brain_that_exits_as_it_loads(soccer, command):
    status, _, errors = finish(soccer(command.format(brain("pass", before="os._exit(0)"))))
    assert (status, "exited with status 0" in errors) == (2, True)


@pytest.mark.parametrize(
    ("action", "jobs", "cause"),
    [
        ("os._exit(0)", 1, "died with status 0"),
        ("raise asyncio.CancelledError", 1, "CancelledError"),
        ("time.sleep(1e6)", 1, "line 8 in act"),
        ("sum(range(10**15))", 2, "line 8 in act"),  # This holds the GIL.
    ],
)
def test_a_bad_game_costs_one_game(soccer, action, jobs, cause):
    pytest.importorskip("matplotlib", reason="needs matplotlib")
    third = f"__import__('random').Random('{FIRST_SEED + 2}/red_4').random()"
    team = brain(f"if me.random.random() == {third}: {action}")
    options = f"--games 6 {SHORT} --jobs {jobs} --brain-timeout 1 --out out --json"
    status, output, _ = finish(soccer(f"tournament {team} idle chaser {options}"))
    summary = json.loads(output)
    assert status == 1
    assert [(each["number"], each["task"]["seed"]) for each in summary["failures"]] == [
        (6, FIRST_SEED + 2),
        (7, FIRST_SEED + 2),
    ]
    assert all(cause in each["error"] for each in summary["failures"])
    assert [sum(pair["wins"]) + pair["draws"] for pair in summary["pairs"]] == [5, 5, 6]
    assert summary["equal_games"] is False
    page = Path("out/report.html").read_text()
    assert "over unequal games" in page
    assert f"seed {FIRST_SEED + 2}" in page


@pytest.mark.parametrize(
    "command",
    [
        "tune swarm --against {} --generations 1 --population 4 --games 1 --confirm 2",
        "experiment keeper-matches --against {} --games 1",
    ],
)
def test_other_runs_lose_only_the_stuck_game(soccer, command):
    team = brain("if not os.path.exists('once'): os.mkdir('once'); time.sleep(1e6)")
    status, output, _ = finish(soccer(f"{command.format(team)} {SHORT} --jobs 1 --brain-timeout 1 --json"))
    (failure,) = json.loads(output)["failures"]
    assert (status, failure["number"], "line 8 in act" in failure["error"]) == (1, 0, True)


@pytest.mark.parametrize(
    ("command", "place", "line"),
    [("match", "action", 8), ("watch --no-browser", "action", 8), ("match", "before", 2), ("match", "start", 5)],
)
def test_a_stuck_match_ends_with_the_line(soccer, command, place, line):
    team = brain(**{"action": "pass", place: "time.sleep(1e6)"})
    status, _, errors = finish(soccer(f"{command} {team} idle --brain-timeout 1"))
    assert status == 2
    assert re.search(f'soccer: .* has not returned for 1 s.\nIt is at\n.*brain.py", line {line} in', errors)


def test_a_compiled_brain_that_is_stuck_is_ended_in_a_match_and_a_tournament(soccer):
    status, _, errors = finish(soccer(f"match {SPINNER}:spin idle --brain-timeout 1"))
    assert (status, "red_4 in frame 1 has not returned for 1 s" in errors) == (2, True)
    assert ("in compiled code" in errors) == compiling()
    status, output, _ = finish(
        soccer(f"tournament {SPINNER}:spin idle {SHORT} --games 2 --jobs 1 --brain-timeout 1 --json")
    )
    summary = json.loads(output)
    assert (status, summary["pairs"][0]["draws"], summary["failures"][0]["task"]["seed"]) == (1, 1, FIRST_SEED)


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_ctrl_c_ends_a_match_that_is_stuck_in_compiled_code(soccer, send):
    match = soccer(f"match {SPINNER}:spin idle --brain-timeout 8")
    await_line(match, "has not returned for 4 s")
    send(match.pid, signal.SIGINT)
    status, _, errors = finish(match)
    assert (status, "Traceback" in errors) == (130, False)


def test_a_killed_tournament_leaves_no_stuck_process(soccer):
    run = soccer(f"tournament {SPINNER}:spin idle --jobs 1 --brain-timeout 4")
    await_line(run, f"seed {FIRST_SEED}: the brain playing as red_4")
    assert len(psutil.Process(run.pid).children(recursive=True)) >= 2
    run.kill()
    assert finish(run)[0] == -signal.SIGKILL


@pytest.mark.parametrize("command", ["match", "tournament --games 1 --jobs 1"])
def test_a_slow_brain_is_not_stuck(soccer, command):
    status, _, errors = finish(soccer(f"{command} {brain('time.sleep(0.1)')} idle --duration 1 --brain-timeout 1"))
    assert (status, "has not returned" in errors) == (0, False)


@pytest.mark.skipif(not compiling(), reason="needs numba")
def test_a_slow_compiled_brain_is_not_stuck(soccer):
    assert finish(soccer(f"match {SPINNER}:dawdle idle {SHORT}"))[0] == 0  # This compiles it.
    match = soccer(f"match {SPINNER}:dawdle idle --duration 86400 --brain-timeout 0.5")
    (child,) = until(psutil.Process(match.pid).children)
    until(lambda: child.cpu_times().user > 4)
    match.send_signal(signal.SIGINT)
    status, _, errors = finish(match)
    assert (status, "has not returned" in errors) == (130, False)


def until(condition):
    deadline = time.monotonic() + 200
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@pytest.mark.skipif(not compiling(), reason="needs numba")
def test_compiling_within_a_brain_is_not_being_stuck(soccer):
    slow_to_compile = "numba.extending.overload(ascii)(lambda x: time.sleep(4) or (lambda x: 1))"
    team = brain(
        "if world.frame == 0: numba.njit(lambda: ascii(0))()", before=f"import numba.extending; {slow_to_compile}"
    )
    assert finish(soccer(f"match {team} idle {SHORT} --brain-timeout 3"))[0] == 0


def test_time_spent_suspended_does_not_count(soccer):
    team = brain("if world.frame == 0: print('begun'); [time.sleep(0.1) for _ in range(5)]")
    match = soccer(f"match {team} idle {SHORT} --brain-timeout 3")
    await_line(match, "begun")
    time.sleep(0.2)
    os.killpg(match.pid, signal.SIGSTOP)
    time.sleep(3.5)
    os.killpg(match.pid, signal.SIGCONT)
    assert finish(match)[0] == 0


@pytest.mark.parametrize("command", ["match", "tournament --games 1 --jobs 1"])
def test_a_breakpoint_reads_the_terminal_and_may_last(soccer, command):
    run = soccer(f"{command} {brain('if world.frame == 0: print(0); breakpoint()')} idle {SHORT} --brain-timeout 1")
    await_line(run, "0")
    time.sleep(2)
    status, _, errors = finish(run, "p me.shirt * 111\ncontinue\n")
    assert (status, "444" in errors) == (0, True)


def test_there_is_no_limit_under_a_debugger(soccer):
    team = brain("if world.frame == 0: time.sleep(2)")
    run = soccer(f"tournament {team} idle {SHORT} --games 1 --jobs 2 --brain-timeout 0.5", ("-m", "pdb"))
    assert "Exit status: 0" in finish(run, "continue\nquit\n")[2]


@pytest.mark.parametrize(("keep", "most"), [("pass", 5), ("kept.append(self)", 60)])
def test_memory_does_not_grow_with_the_games(soccer, keep, most):
    start = f"self.table = bytearray(b'x') * 10**7; alive.add(self); {keep}"
    team = brain("print('alive', len(alive))", "import weakref; alive, kept = weakref.WeakSet(), []", start)
    status, _, errors = finish(soccer(f"tournament {team} idle {SHORT} --games 20 --jobs 1"))
    assert status == 0
    assert max(map(int, re.findall(r"alive (\d+)", errors))) <= most


def test_a_run_in_this_process_frees_each_games_brains(soccer, capsys, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    team = brain("print(len(alive))", "import weakref; alive = weakref.WeakSet()", "alive.add(self)")
    with Runner(jobs=1) as runner:
        RoundRobin([load_team(team), load_team("idle")], load_pitch("aiwc"), games=6, duration=0.2).play(runner)
    assert max(map(int, re.findall(r"^\d+$", capsys.readouterr().err, re.MULTILINE))) <= 5


def test_the_version_needs_no_installed_package(soccer):
    version = re.search("<version>(.*)</version>", (ROOT / "package.xml").read_text())[1]
    assert f'version="{version}"' in (ROOT / "setup.py").read_text()
    hidden = "import importlib.metadata as m; m.version = None; from soccer_bringup.cli import main; main()"
    shown = subprocess.run([sys.executable, "-c", hidden, "--version"], capture_output=True, text=True, check=True)
    assert shown.stdout == f"soccer, version {version}\n"
