"""AI World Cup programs in our simulator."""

import json
import math
import os
import shlex
import signal
import subprocess
import time
from textwrap import dedent, indent

import psutil
import pytest
from bringup.backends.aiwc.programs import IDLE, PITCH
from command import SOCCER, environment, soccer

from soccer_brains.custom import BrainFailed
from soccer_brains.errors import BadInput
from soccer_brains.files.guest import REPLY_LIMIT, load_guest
from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import Vec
from soccer_brains.observation import Side
from soccer_brains.pitch import Dive
from soccer_bringup.backends.aiwc import link
from soccer_bringup.backends.aiwc.common.participant import Game
from soccer_bringup.backends.aiwc.encoder import FrameEncoder
from soccer_bringup.backends.aiwc.speeds import commands_of, speeds_of
from soccer_bringup.backends.hosting import hosted
from soccer_sim.match import Match
from soccer_sim.physics.scene import place_ball, place_robot

TEAM = """
import json, os, subprocess, sys, time
from participant import Frame, Game, Participant

class Team(Participant):
    def init(self, info):
        self.info, self.frames = info, []

    def update(self, frame):
        self.frames.append(vars(frame))
        count = len(self.frames)
{update}

    def finish(self, frame):
        notes = dict(info=self.info, frames=[*self.frames, vars(frame)], argv=sys.argv, cwd=os.getcwd())
        json.dump(notes, open(os.path.join(os.path.dirname(__file__), "notes.json"), "w"))

Team().run()
"""
# A client of its own, which reads as the platform's does: one read for the info, and frames cut at "}{".
BARE = """
import json, socket, sys, time
peer, key = socket.create_connection((sys.argv[1], int(sys.argv[2]))), sys.argv[3]
peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

def text(name, *numbers):
    return ("aiwc.%s(%s)" % (name, ", ".join(['"%s"' % key, *map(str, numbers)]))).encode()

def call(*arguments):
    peer.sendall(text(*arguments))

call("get_info")
assert json.loads(peer.recv(4096))["key"] == key
call("ready")
data, count = "", 0
while chunk := peer.recv(4096).decode():
    data += chunk
    if data.endswith("}"):
        frames, data = json.loads("[%s]" % data.replace("}{", "},{")), ""
        for frame in frames:
            count += 1
{update}
"""
FAMILY = """
if count == 1:
    child = subprocess.Popen(["sleep", "300"])
    with open(os.path.dirname(__file__) + "/pids.new", "w") as file:
        json.dump([os.getpid(), child.pid, os.getcwd()], file)
    os.rename(file.name, file.name[:-4])
"""


def program(folder, update, template=TEAM):
    folder.mkdir(exist_ok=True)
    depth = " " * (8 if template is TEAM else 12)
    (folder / "main.py").write_text(template.replace("{update}", indent(dedent(update), depth)))
    return f"aiwc:{folder / 'main.py'}"


def host(name, duration=2.0, **options):
    return hosted(load_guest(name), IDLE, PITCH, 0, duration, **options)


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def await_clean_up(folder):
    *pids, cwd = json.loads((folder / "pids").read_text())
    until(lambda: not any(map(alive, pids)) and not os.path.exists(cwd))


def test_each_side_sees_itself_attack_to_the_right_through_both_halves(tmp_path):
    guests = [load_guest(program(tmp_path / side, "self.set_speeds([0] * 30)")) for side in ("red", "blue")]
    with hosted(*guests, PITCH, 0, 2.0) as match:
        match.play()
    for side in ("red", "blue"):
        notes = json.loads((tmp_path / side / "notes.json").read_text())
        info, frames = notes["info"], notes["frames"]
        assert (info["field"], info["goal_area"], info["game_time"]) == ([10.14, 6.045], [0.52, 1.69], 1.0)
        assert (info["robot_body_mass"], info["ball_radius"]) == ([2.5, 2.0, 2.0, 1.5, 1.5], 0.04)
        assert notes["argv"][1::2] == ["127.0.0.1", info["key"]] and notes["cwd"].endswith("controllers/supervisor")
        resets = [(each["reset_reason"], each["half_passed"]) for each in frames if each["reset_reason"]]
        assert resets == [(1, False), (9, False), (1, True), (4, True)]
        assert [each["time"] for each in frames] == sorted({each["time"] for each in frames})
        for frame in (each for each in frames if each["reset_reason"] == Game.GAME_START):
            ours, theirs, ball = frame["coordinates"]
            kicking_off = (side == "red") != frame["half_passed"]
            assert (frame["game_state"], frame["ball_ownership"]) == (Game.STATE_KICKOFF, kicking_off)
            assert [robot[4] for robot in ours] == [False] * 4 + [kicking_off]
            assert ours[1][:4] == pytest.approx([-2.925, 1.3, 0.045, 0.0], abs=1e-3)
            assert theirs[1][:2] + ball == pytest.approx([2.925, -1.3, 0.0, 0.0, 0.05], abs=1e-3)
            assert ours[1][0] != ours[2][0] and ours[0][1] != ball[1]  # Teams divide by such differences.


@pytest.mark.parametrize(
    ("ball", "height", "reasons", "state"),
    [
        (Vec(5.2, 0.4), 0.0, [Game.SCORE_MYTEAM, Game.SCORE_OPPONENT], Game.STATE_KICKOFF),
        (Vec(5.3, 2.0), 2.0, [Game.CORNERKICK] * 2, Game.STATE_CORNERKICK),
        (Vec(4.3, 0.5), 0.0, [Game.GOALKICK] * 2, Game.STATE_GOALKICK),
        (Vec(1.0, 2.0), 0.0, [Game.DEADLOCK] * 2, Game.STATE_DEFAULT),
    ],
)
def test_a_reset_is_told_once_when_all_is_in_place(ball, height, reasons, state):
    match = Match(IDLE, IDLE, PITCH)
    casts = [FrameEncoder(match, side) for side in Side]
    match.advance(70)
    place_ball(match.simulator.scene, ball, height)
    told = [[cast.frame() for cast in casts] for _ in zip(range(100), match.frames(), strict=False)][1:]
    first, then = [frames for frames in told if frames[0] and frames[0]["reset_reason"]][:1], told[-1]
    assert [frame["reset_reason"] for frame in first[0]] == reasons and then[0]["reset_reason"] == Game.NONE
    assert first[0][0]["game_state"] == state and first[0][0]["score"] == first[0][1]["score"][::-1]
    assert math.dist(first[0][0]["coordinates"][2][:2], ball) > 0.1


def test_a_program_takes_the_ball_steers_it_and_shoots(tmp_path):
    update = """
        x, y, _, heading, _, _, has_ball = frame.coordinates[Frame.MY_TEAM][4]
        self.set_speeds([0] * 24 + ([2.35, 2.55, 0, 0, 0, 1] if heading < 0.15 else [0, 0, 10 * has_ball, 1, 0, 1]))
    """
    with host(program(tmp_path, update), 20.0) as match:
        scene = match.simulator.scene
        match.advance(61)
        place_robot(scene, scene.bodies[4], Vec(2.0, -0.85), 0.0)
        place_ball(scene, Vec(2.13, -0.85), 0.0)
        match.advance(30)
        assert match.result()["score"] == [1, 0] and match.result()["stats"]["shots"] == [1, 0]


def test_speeds_in_both_layouts():
    keeper, defender, *_ = commands_of([9, -9, 0, 0, 6, 0, 1, 2, 5, 20, 10, 1] + [0] * 18, PITCH)
    assert (keeper.left, keeper.right, keeper.dive, keeper.jump) == (1.8, -1.8, Dive.LOW_RIGHT, 0.0)
    assert (defender.kick, defender.loft, defender.jump, defender.dribble) == (3.75, 0.873, 2.73, True)
    assert speeds_of(keeper, PITCH) + speeds_of(defender, PITCH) == [1.8, -1.8, 0, 0, 6, 0, 1, 2, 5, 10, 10, 1]
    cube = commands_of([0] * 16 + [1, 2, 10, 5], PITCH)[4]
    assert (cube.right, cube.kick, cube.loft, cube.jump, cube.dribble) == (2, 7.5, 0.0, 1.365, False)
    assert speeds_of(cube, PITCH, 4) == [1, 2, 10, 5]


SPEEDS = "[count / 40, 0, 0, 0, 0, 0] * 5"


@pytest.mark.parametrize(
    ("template", "update"),
    [
        (TEAM, f"time.sleep(0.3 * (count % 7 == 0)); self.set_speeds({SPEEDS})"),
        (TEAM, f"self.set_speeds([1] * 30); self.set_speeds({SPEEDS})"),
        (BARE, f"time.sleep(0.3 * (count % 7 == 0)); call('cont_num', 1); call('set_speeds', *{SPEEDS})"),
        (BARE, f"peer.sendall(text('set_speeds', *[1] * 30) + text('set_speeds', *{SPEEDS}))"),
        (BARE, f"whole = text('set_speeds', *{SPEEDS}); peer.send(whole[:3]); time.sleep(0.002); peer.send(whole[3:])"),
    ],
    ids=["slow", "twice", "bare and slow", "joined", "split"],
)
def test_each_answer_acts_in_its_own_frame(tmp_path, template, update):
    with host(program(tmp_path, update, template), 10.0, reply_limit=60) as match:
        for count in range(1, 16):
            match.advance()
            assert match.simulator.scene.bodies[4].command.left == count / 40


@pytest.mark.parametrize(("template", "send"), [(TEAM, "self.set_speeds({})"), (BARE, "call('set_speeds', *{})")])
def test_wheels_turn_on_while_a_program_skips_frames(tmp_path, template, send):
    update = f"if count % 3 == 1: {send.format([0.25, 0.5, 0, 0, 0, 0] * 5)}"
    with host(program(tmp_path, update, template), 10.0, reply_limit=1) as match:
        match.advance(12)
        assert match.simulator.scene.bodies[4].command.right == 0.5


def test_a_program_may_sit_out_the_kick_off(tmp_path, monkeypatch):
    monkeypatch.setattr(link, "REAL_TIME", link.REAL_TIME / 5)
    update = "if frame['game_state'] == 0: call('set_speeds', *[0.5] * 30)"
    with host(program(tmp_path, update, BARE), 20.0, reply_limit=REPLY_LIMIT / 5) as match:
        match.advance(70)
        assert match.simulator.scene.bodies[4].command.right == 0.5


def test_a_value_error_costs_one_frame_as_on_the_platform(tmp_path):
    update = f"float('x' if count == 4 else 0); self.set_speeds({SPEEDS}); float('x')"
    with host(program(tmp_path, update), 10.0, reply_limit=0.5) as match:
        match.advance(8)
        assert match.simulator.scene.bodies[4].command.left == 8 / 40


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("raise KeyError('oops')", "(?s)exited with status 1.*KeyError: 'oops'"),
        ("os.kill(os.getpid(), 9)", "was killed"),
        ("time.sleep(300)", "has not answered for 2 s"),
        ("self.update = lambda frame: float('x')", "(?s)has not answered.*ValueError"),
        ("self.socket.close(); time.sleep(300)", "closed the connection"),
        ("self.socket.sendall(b'hello\\xff')", "it sent b'hello"),
        ("self.socket.sendall(b'aiwc.set_speeds(' + b'1' * 300000)", "longer than"),
        ("self.key = 'other'", "wrong key"),
        ("self.set_speeds([float('nan')] * 30)", "'nan' for a number"),
        ("self.set_speeds([1, 2, 3])", "has 3 numbers"),
    ],
)
def test_a_faulty_program_is_named_and_cleaned_up(tmp_path, fault, message):
    name = program(tmp_path, f"{FAMILY}if count == 5: {fault}")
    with pytest.raises(BrainFailed, match=message) as failure, host(name, reply_limit=1) as match:
        match.play()
    assert f"main ({tmp_path / 'main.py'}) failed as red in frame" in str(failure.value)
    await_clean_up(tmp_path)


def test_a_program_that_never_connects(tmp_path, monkeypatch):
    monkeypatch.setattr(link, "READY_TIME", 0.0)
    name = program(tmp_path, "", "import time; time.sleep(300)")
    with pytest.raises(BrainFailed, match="did not connect within"), host(name, reply_limit=0.1):
        pass


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_program_outlives_the_command(tmp_path, ending):
    name = program(tmp_path, f"{FAMILY}time.sleep(1)")
    with subprocess.Popen([*SOCCER, "match", name, "idle"], env=environment()) as command:
        until((tmp_path / "pids").exists)
        command.send_signal(ending)
    assert command.returncode == (130 if ending == signal.SIGINT else -ending)
    await_clean_up(tmp_path)


@pytest.mark.parametrize(("first_line", "used"), [("", "theirs"), ("import no_such_keyboard", "ours")])
def test_a_team_gets_its_own_participant_module_if_that_works(tmp_path, capfd, first_line, used):
    (tmp_path / "common").mkdir()
    (tmp_path / "common/participant.py").write_text(f"{first_line}\nWHOSE = 'theirs'\n")
    text = "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/../common')\nimport participant\n"
    text += "print('uses', getattr(participant, 'WHOSE', 'ours'))"
    with pytest.raises(BrainFailed, match=f"uses {used}"), host(program(tmp_path / "team", "", text), show_output=True):
        pass
    assert f"uses {used}" in capfd.readouterr().err


def test_a_program_for_an_old_numpy(tmp_path):
    text = "import math, numpy\nfrom scipy.optimize import fsolve\n"
    text += "print('root', numpy.int(float(fsolve(lambda t: math.exp(-t) - math.exp(-3.5), 2))), numpy.Inf)"
    with (
        pytest.raises(BrainFailed, match=r"(?s)status 0.*root 3 inf"),
        host(program(tmp_path, "", text), reply_limit=60),
    ):
        pass


def test_a_tournament_with_a_noisy_program_and_its_replay(tmp_path):
    update = "print('noise' * 999); open(self.datapath + '/seen', 'w'); self.set_speeds([1, 2, 0, 0, 0, 0] * 5)"
    program(tmp_path / "it's+ours", update)
    name, out = f"aiwc:{tmp_path}/it's+ours+{tmp_path}", tmp_path / "out"
    ran = soccer("tournament", name, "idle", "--games", 2, "--jobs", 1, "--duration", 2, "--json", "--out", out)
    assert json.loads(ran.stdout)["pairs"][0]["teams"] == ["it's+ours", "idle"] and (tmp_path / "seen").exists()
    row = json.loads(next(out.glob("games*.jsonl")).read_text().splitlines()[1])
    arguments = [str(out / each) if each.endswith(".yaml") else each for each in shlex.split(row["task"]["replay"])]
    assert json.loads(soccer(*arguments[1:], "--json").stdout)["trace"] == row["result"]["trace"]


def test_what_is_no_program_is_refused(tmp_path):
    (tmp_path / "notes.txt").touch()
    for name, message in [("", "no program"), ("/none.py", "no such file"), ("/notes.txt", "nor an executable")]:
        with pytest.raises(BadInput, match=message):
            load_guest(f"aiwc:{tmp_path}{name}")
    with pytest.raises(BadInput, match="only in soccer match, watch and tournament"):
        load_team(program(tmp_path, ""))
