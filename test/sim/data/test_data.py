"""A match as tables and as a report."""

import csv
from collections import Counter

import numpy as np
import pytest
from command import UNCOMPILED, soccer
from sim.viewer.reels import PITCH, line_up

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import Vec
from soccer_brains.native.compiler import compiling
from soccer_brains.observation import NOBODY, Phase
from soccer_sim.data import Log, play, tables, write_tables
from soccer_sim.data.events import plays
from soccer_sim.data.output import match_report
from soccer_sim.data.study import TeamStudy, study
from soccer_sim.match import Match
from soccer_sim.physics.scene import Call, Event

# The ball's place, who touched it last, who holds it, and the calls. Robots are as `line_up` sets them.
MOVE = [
    ((-1.0, 0.9), 1, 1, []),
    ((0.0, 1.5), 1, NOBODY, []),
    ((0.9, 1.0), 3, 3, [Event(Call.PASS, 0, 1)]),
    ((1.1, 1.0), 3, 3, []),
    ((2.5, 0.7), 3, NOBODY, [Event(Call.SHOT, 0, 3)]),
    ((5.2, 0.1), 3, NOBODY, [Event(Call.GOAL, 0, 3)]),
    ((0.0, -0.9), 7, 7, []),
    ((0.0, 0.5), 7, NOBODY, []),
    ((0.0, 0.9), 2, 2, []),
]


def worked_move(half=1, teams=("=Ants", "Bées")):
    log = Log(PITCH, teams, 0)
    for frame, (ball, touch, holder, events) in enumerate(MOVE):
        seen = line_up(
            frame, half=half, last_touch=touch, holder=holder, red_goals=int(frame >= 5), placements=frame // 6
        )
        seen.ball.position = Vec(*ball)
        log.add(seen, events, [(frame, -frame)] + [None] * 9)
    return log.data()


def test_the_tables_of_a_worked_move():
    pytest.importorskip("pandas")
    frames, events = tables(worked_move())
    columns = ["frame", "event", "outcome", "player", "other", "x", "y", "end_x", "attacks"]
    assert events[columns].fillna("").to_numpy().tolist() == [
        [0, "pass", "completed", "red_1", "red_3", -1.0, 0.9, 0.9, 1],
        [3, "shot", "goal", "red_3", "", 1.1, 1.0, 5.2, 1],
        [3, "goal", "pass", "red_3", "red_1", 1.1, 1.0, 5.2, 1],
        [6, "pass", "lost", "blue_2", "red_2", 0.0, -0.9, 0.0, -1],
    ]
    assert frames.loc[2, ["time", "phase", "holder", "ball_x", "blue_4_x"]].tolist() == [0.1, "play", "red_3", 0.9, 2]
    assert frames.red_0_left.tolist()[:-1] == [*range(1, 9)] and frames.red_1_left.isna().all()


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_files_read_back_as_the_tables_and_names_stay_text(tmp_path, kind):
    pandas, _ = pytest.importorskip("pandas"), pytest.importorskip("pyarrow")
    write_tables(worked_move(), tmp_path / "data", kind)
    frames, events = (
        getattr(pandas, f"read_{kind}")(tmp_path / f"data/{name}.{kind}") for name in ("frames", "events")
    )
    expected = tables(worked_move())
    pandas.testing.assert_frame_equal(frames, expected.frames)
    pandas.testing.assert_frame_equal(events.drop(columns="team"), expected.events.drop(columns="team"))
    assert events.team.tolist()[-2:] == ["'=Ants" if kind == "csv" else "=Ants", "Bées"]


def test_maps_are_in_the_teams_frame_in_either_half_and_add_up():
    team = TeamStudy(PITCH)
    for half in (1, 2):
        team.add(study(worked_move(half))[0])
    assert [goal[:5] for goal in team.drawn["goals"]] == [[3, 1, "pass", 1.1, 1.0], [3, 1, "pass", -1.1, -1.0]]
    assert np.argwhere(team.heat[4]).tolist() == [[7, 5], [16, 10]]
    assert (team.count("passes", 1, "completed"), team.sources()) == (2, {"pass": 2})
    assert team.possession.sum(1).tolist() == [0, 4, 2, 8, 0]


def test_the_report_opens_with_the_result_and_where_the_goals_came_from():
    conclusion = " ".join(match_report(worked_move(teams=("a", "a"))).conclusion)
    assert conclusion.startswith("a (red) beat a (blue) 1-0. a (red) had 78% of the possession")
    assert "its goals came from passes (1)" in conclusion


def test_a_robot_that_only_pushes_has_passes_and_shots_too():
    pitch = load_pitch("vsss3")
    log, pushes = Log(pitch, ("a", "b"), 0), [(1, -0.4), (1, -0.1), (2, 0.0), (2, 0.5), (3, 0.65)]
    for frame, (touch, x) in enumerate(pushes):
        seen = line_up(frame, pitch, last_touch=touch)
        seen.robots[1].position, seen.robots[2].position = Vec(-0.45, 0.0), Vec(-0.04, 0.0)
        seen.ball.position, seen.ball.velocity = Vec(x, 0.0), Vec(1.5 if touch == 2 else 0.5, 0.0)
        log.add(seen, [], [None] * 6)
    assert plays(log.data()) == [(0, "pass", 0, 1, 2, "completed", 2), (2, "shot", 0, 2, 3, "saved", 3)]


def test_the_events_of_a_match_agree_with_its_statistics():
    match = Match(load_team("swarm"), load_team("coach"), PITCH, 4, 300 if compiling() else 3)
    data = play(match)
    found, result = plays(data), match.result()
    assert data.frames["phase"][-1] == Phase.FULL_TIME and len(data.frames["time"]) == result["frames"] + 1
    counts = Counter((each.event, each.side) for each in found if each.outcome != "lost")
    for side in (0, 1):
        assert counts["goal", side] + counts["own_goal", 1 - side] == result["score"][side]
        assert [counts[each, side] for each in ("pass", "shot")] == [
            result["stats"][each][side] for each in ("passes", "shots")
        ]
    assert sum(each.outcome == "saved" for each in found) == sum(result["stats"]["saves"])
    for kick in (each for each in found if each.event in ("pass", "shot")):
        name = f"{'red' if kick.side == 0 else 'blue'}_{kick.robot % match.pitch.players}"
        gap = np.hypot(*(data.place("ball") - data.place(name))[kick.row])
        assert gap < match.pitch.length / 10


def test_match_and_replay_write_the_same_tables_and_overwrite_nothing_unasked(tmp_path):
    def run(line):
        return soccer(line, cwd=tmp_path, env=UNCOMPILED)

    assert run("match idle idle --duration 0.2 --record bag --data played").returncode == 0
    assert run("replay bag --data replayed").returncode == 0
    for name in ("frames.csv", "events.csv"):
        assert (tmp_path / "played" / name).read_bytes() == (tmp_path / "replayed" / name).read_bytes()
    assert len(list(csv.DictReader((tmp_path / "played/frames.csv").read_text().splitlines()))) == 5
    for line, cause in (("--data played", "already exists"), ("--data bag --force", "--data: bag: is the recording")):
        refused = run(f"replay bag {line}")
        assert refused.returncode == 2 and cause in refused.stderr
