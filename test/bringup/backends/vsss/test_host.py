import json
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest
from command import SOCCER, UNCOMPILED, environment, soccer
from doubles import league
from doubles.league import GAME_ON, KICKOFF, NONE, STOP

from soccer_brains.custom import BrainFailed
from soccer_brains.errors import BadInput
from soccer_brains.files.guest import load_guest
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_bringup.backends.hosting import hosted
from soccer_bringup.backends.vsss import program

PITCH, IDLE = load_pitch("firasim3"), load_team("idle")
namespaces = pytest.mark.skipif(
    subprocess.run(["unshare", "--user", "--map-root-user", "--net", "true"], capture_output=True).returncode != 0,
    reason="unprivileged namespaces are not allowed here",
)


def team(folder, **habits):
    folder.mkdir(exist_ok=True)
    (folder / "habits.json").write_text(json.dumps(habits))
    return load_guest(f"vsss:{shutil.copy(league.__file__, folder / 'team.py')}")


def heard(folder, colour, key):
    lines = map(json.loads, (folder / f"{colour}.jsonl").read_text().splitlines())
    return [line[key] for line in lines if key in line]


def play(red, blue, duration=3.0, pitch=PITCH, **options):
    with hosted(red, blue, pitch, 1, duration, **options) as match:
        return match.play()


@namespaces
def test_games_side_by_side_are_the_same_whatever_the_programs_habits(tmp_path):
    habits = [{}, {"one_by_one": 1}, {"skips_first": True, "sleeps": 0.1}, {"silent_when_stopped": True}]
    guests = [team(tmp_path / str(n), **each) for n, each in enumerate(habits)]
    idle = play(IDLE, IDLE)
    with ThreadPoolExecutor(len(guests)) as pool:
        results = list(pool.map(lambda guest: play(IDLE, guest), guests))
    assert len({result["trace"] for result in results} - {idle["trace"]}) == 1
    # It pushes the ball into an idle robot, which then has the last touch.
    assert results[0]["stats"]["possession"][1] > 0.25 and idle["stats"]["possession"] == [0, 0]


@namespaces
@pytest.mark.parametrize("pitch", ["firasim3", "firasim5"])
def test_two_programs_hear_the_referee_and_keep_the_leagues_ends(tmp_path, pitch):
    guest = team(tmp_path)
    play(guest, guest, 1.0, load_pitch(pitch))
    expected = [
        [[KICKOFF, colour, 0, half], [STOP, NONE, 0, half], [GAME_ON, NONE, 0, half]]
        for colour, half in ((1, 1), (0, 2))
    ]
    for colour in ("blue", "yellow"):
        assert heard(tmp_path, colour, "call")[:6] == expected[0] + expected[1]
        states = heard(tmp_path, colour, "state")
        assert all(state["blue"][0][0] < -0.6 and state["yellow"][0][0] > 0.6 for state in states)
        assert states[3]["step"] - states[2]["step"] == 16 and len(states[0]["blue"]) == int(pitch[-1])
        assert not psutil.pid_exists(heard(tmp_path, colour, "pid")[0])


@namespaces
@pytest.mark.parametrize("real_time", [False, True])
@pytest.mark.parametrize(
    ("habits", "cause"),
    [
        ({"dies_at": 9}, "exited with status 1. Its last output:\n  out of ideas"),
        ({"sleeps": 600}, "not answered for 1 s"),
    ],
)
def test_a_program_that_dies_or_stalls_is_blamed_and_ended(tmp_path, habits, cause, real_time):
    with pytest.raises(BrainFailed, match=f"failed as red in frame .*{cause}"):
        play(team(tmp_path, **habits), IDLE, 20, reply_limit=1, real_time=real_time)
    assert not psutil.pid_exists(heard(tmp_path, "yellow", "pid")[0])


@namespaces
def test_a_program_that_cannot_keep_real_time_is_named_once(tmp_path, caplog):
    play(team(tmp_path, sleeps=30), IDLE, 1.2, real_time=True)
    assert caplog.text.count("yellow misses many states") == 1


@namespaces
def test_a_tournament_loses_only_the_games_of_a_program_that_dies(tmp_path):
    good, bad = team(tmp_path / "good"), team(tmp_path / "bad", dies_at=5)
    line = "tournament --pitch firasim3 --games 1 --duration 0.5 --jobs 2 --json idle"
    result = json.loads(soccer(line, good.called, bad.called, env=UNCOMPILED).stdout)
    assert len(result["failures"]) == 2 and result["pairs"][0]["draws"] == 1


def test_where_namespaces_are_forbidden_the_error_says_what_to_do(tmp_path, monkeypatch):
    forbidden = program.NAMESPACE.read_text().replace("CLONE_NEWUSER | CLONE_NEWNET", "-1")
    monkeypatch.setattr(program, "NAMESPACE", tmp_path / "namespace.py")
    program.NAMESPACE.write_text(forbidden)
    with pytest.raises(BadInput, match=r"cannot make a network namespace .* `soccer vsss host`"):
        play(team(tmp_path), IDLE)


def test_a_folder_and_a_pitch_for_kickers_are_refused(tmp_path):
    with pytest.raises(BadInput, match=r"neither a \.py file nor an executable"):
        load_guest(f"vsss:{tmp_path}")
    with pytest.raises(BadInput, match=r"--pitch: .* firasim3"):
        play(team(tmp_path), IDLE, pitch=load_pitch("aiwc"))


@pytest.mark.parametrize("pacing", ["--lockstep", "--pause=0.1"])
def test_the_host_plays_a_program_that_the_user_starts(tmp_path, pacing):
    with ExitStack() as stack:
        free = [stack.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM)) for _ in range(4)]
        ports = [each.bind(("127.0.0.1", 0)) or each.getsockname()[1] for each in free]
    guest = team(tmp_path, ports=ports)
    addresses = [
        f"--{name}={port}" for name, port in zip(("vision", "commands", "referee", "placements"), ports, strict=True)
    ]
    line = [*SOCCER, "vsss", "host", "--blue=idle", "--duration=2", "--json", pacing, *addresses]
    with subprocess.Popen([sys.executable, guest.program, "yellow"], cwd=tmp_path) as outside:
        try:
            done = subprocess.run(line, env=environment(UNCOMPILED), capture_output=True, text=True, check=True)
        finally:
            outside.kill()
    result = json.loads(done.stdout)
    assert result["teams"] == ["yellow", "idle"] and result["stats"]["possession"][0] > 0 and not result["problems"]


@namespaces
def test_a_placement_is_obeyed_in_degrees_and_a_robot_off_the_pitch_has_its_default(tmp_path):
    play(team(tmp_path, spots=[[0.7, 0.1, 90], [0.3, -0.4, -45], [0.3, 5.0, 0]]), IDLE, 0.1)
    robots = [each for robot in heard(tmp_path, "yellow", "state")[0]["yellow"] for each in robot[:3]]
    assert robots[:8] == pytest.approx([0.7, 0.1, 1.5708, 0.3, -0.4, -0.7854, 0.2, 0.0], abs=1e-3)
