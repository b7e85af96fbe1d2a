"""Scenarios against live nodes, and users' brains under ROS."""

import json
import sys
from functools import partial
from pathlib import Path

import pytest

from soccer_sim.match import Match
from soccer_sim.scenario import Call, Scenario, ScenarioFailed

ROOT = Path(__file__).parents[2]
STRIKER = f"{ROOT}/examples/striker.py:Striker"
NODE = [sys.executable, "-m", "soccer_bringup.process.main"]
OUTSIDE = [sys.executable, ROOT / "examples/outside_node.py"]
FAULTY = """
class Faulty:
    def act(self, me, world):
        return me.drive(0.5, 0.5 / (not (me.shirt == 1 and world.frame == 5)))
"""


@pytest.fixture
def live(ros, tmp_path, monkeypatch):
    from soccer_bringup.live_scenario import LiveScenario

    monkeypatch.chdir(ROOT)
    return partial(LiveScenario, replays=tmp_path)


def scores_alone(play, robot):
    play.only(robot)
    play.place(robot, 0.0, 1.0, 1.0)
    play.place_ball(1.0 if robot.startswith("red") else -1.0, 0.5)
    play.never(lambda: play.happened(Call.OWN_GOAL))
    play.eventually(lambda: play.happened(Call.GOAL, robot), within=20)
    return play.match.result()


@pytest.mark.usefixtures("full_ros")
def test_a_brain_plays_the_same_scenario_alike_in_process_and_as_a_node(live):
    with live(STRIKER, live=["red_4"], start=[*NODE, "red_4", "--ros-args", "-p", f"red:={STRIKER}"]) as play:
        assert scores_alone(play, "red_4") == scores_alone(Scenario(STRIKER), "red_4")


@pytest.mark.parametrize("robot", ["red_4", "blue_3"])
def test_the_outside_node_scores_by_topics_alone(live, request, robot):
    if robot == "red_4":
        request.getfixturevalue("full_ros")
    with live(live=[robot], start=[*OUTSIDE, robot]) as play:
        assert sum(scores_alone(play, robot)["score"]) == 1
    assert play._program.returncode == 0


@pytest.mark.usefixtures("full_ros")
def test_live_players_share_signals_with_their_teammates_and_coach_in_process(live):
    robots = ["red_2", "red_4", "blue_3"]
    with live("swarm", "coach", seed=3, duration=8, live=robots, start=[*NODE, *robots]) as play:
        play.run(8)
    assert play.match.result() == Match(*play.match.teams, play.pitch, 3, 8).play()


@pytest.mark.usefixtures("full_ros")
def test_a_running_node_serves_one_scenario_after_another(live, start):
    start(*NODE, "red_4", "--ros-args", "-r", "__ns:=/kept", "-p", "red:=chaser", cwd=ROOT)
    for seed in (1, 1, 2):
        with live("chaser", seed=seed, duration=4, live=["red_4"], namespace="kept") as play:
            play.run(4)
        assert play.match.result() == Match(*play.match.teams, play.pitch, seed, 4).play()


@pytest.mark.parametrize(
    ("program", "patience", "words"),
    [
        ("raise SystemExit(3)", 90, "the program of red_4 ended with status 3"),
        ("import signal; signal.signal(2, signal.SIG_DFL); signal.pause()", 0.5, r"no answer from red_4 in /\w+ for"),
        (
            (ROOT / "examples/outside_node.py").read_text().replace('"dribble": 1.0', '"jump": math.nan'),
            90,
            "red_4/command: command: jump: .*finite",
        ),
    ],
    ids=["dead", "silent", "nan"],
)
def test_a_faulty_node_fails_the_scenario_with_a_page(live, tmp_path, program, patience, words):
    command = [sys.executable, "-c", program, "red_4"]
    with pytest.raises(ScenarioFailed, match=words), live(live=["red_4"], start=command, patience=patience) as play:
        play.run(1)
    assert play._program.poll() is not None
    assert list(tmp_path.glob("*.html"))


@pytest.mark.usefixtures("full_ros")
def test_a_brain_that_throws_ends_its_own_node_and_the_match_is_played_out(start, harness, tmp_path):
    (tmp_path / "faulty.py").write_text(FAULTY)
    team, file = f"{tmp_path}/faulty.py:Faulty", tmp_path / "result.json"
    settings = {"pitch": harness.pitch, "red": team, "blue": "idle", "duration": 2, "result": file}
    ros = [
        "--ros-args",
        "-r",
        f"__ns:=/{harness.namespace}",
        *(f for k, v in settings.items() for f in ("-p", f"{k}:={v}")),
    ]
    ros += ["-p", "lockstep:=true"]
    others = start(*NODE, "simulator", "red_0", "blue_0", "blue_1", *ros, cwd=ROOT)
    faulty = start(*NODE, "red_1", *ros, cwd=ROOT)
    assert "red_1 halts" in others.ends()
    assert json.loads(file.read_text())["frames"] == 40
    assert faulty.wait() == 2
    assert "failed as red_1 in frame 5" in faulty.output and 'faulty.py", line 4, in act' in faulty.output
