import json

import numpy as np
import pytest
from command import ROOT, UNCOMPILED, soccer

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.native.compiler import compiling
from soccer_brains.observation import Side
from soccer_brains.prediction.motion import ball_roll, interception_time, may_intercept
from soccer_sim.match import Match

STRIKER_IN_SWARM = f"{ROOT}/examples/striker_in_swarm.yaml+{ROOT}/examples/striker.py"
needs_numba = pytest.mark.skipif(not compiling(), reason="whole matches are too slow without numba")


def play(red, blue, seed=0, duration=600, pitch="aiwc"):
    return Match(load_team(red), load_team(blue), load_pitch(pitch), seed, duration).play()


def test_the_seed_decides_the_match():
    assert play("swarm", "coach", 1, 10) == play("swarm", "coach", 1, 10)
    assert play("swarm", "coach", 1, 10)["trace"] != play("swarm", "coach", 2, 10)["trace"]


def test_without_numba_and_in_another_process_the_match_is_the_same():
    done = soccer("match", "--seed", "3", "--duration", "40", "--json", env=UNCOMPILED)
    assert json.loads(done.stdout) == play("swarm", "coach", 3, 40)


def test_json_has_the_documented_keys():
    result = json.loads(soccer("match", "chaser", "idle", "--duration", "5", "--json").stdout)
    assert result["frames"] == 100
    assert len(result["score"]) == 2
    assert {"shots", "passes", "saves", "own_goals", "deadlocks"} <= result["stats"].keys()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["match", "swram"], "did you mean 'swarm'"),
        (["match", "--duration", "-1"], "--duration"),
        (["match", "--duration", "nan"], "--duration"),
        (["match", "--seed", "x"], "--seed"),
        (["match", "--pitch", "nowhere.yaml"], "nowhere.yaml"),
        (["match", "~nobody-at-all/team.yaml"], "no such file"),
        (["match", "--html", "x" * 300], "too long"),
        (["tournament", STRIKER_IN_SWARM, "idle", "--pitch", "vsss3"], "players.4: this pitch has shirts 0 to 2"),
        (["tune", STRIKER_IN_SWARM, "--against", "idle", "--pitch", "vsss3"], "players.4: this pitch has shirts"),
        (["mtach"], "did you mean 'match'"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, message):
    done = soccer(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_idle_never_moves():
    match = Match(load_team("idle"), load_team("idle"), load_pitch("aiwc"), duration=10)
    assert not any(body.speed or body.spin for _ in match.frames() for body in match.simulator.scene.bodies)


@needs_numba
def test_swarm_against_coach_looks_like_soccer():
    results = [play("swarm", "coach", seed) for seed in range(50)]
    goals = np.sum([result["score"] for result in results])
    stats = {name: np.sum([result["stats"][name] for result in results], axis=0) for name in results[0]["stats"]}
    assert 2 <= goals / 50 <= 30
    assert min(stats["passes"]) / 50 >= 10
    assert stats["deadlocks"] / 50 <= 6
    assert sum(stats["own_goals"]) < 0.15 * goals


@needs_numba
@pytest.mark.parametrize("team", ["swarm", "coach"])
def test_tactics_outscore_the_chaser_three_to_one(team):
    scored, conceded = np.sum([play(team, "chaser", seed)["score"] for seed in range(50)], axis=0)
    assert scored >= 3 * conceded


@needs_numba
def test_the_chaser_is_no_straw_man():
    scored, conceded = play("chaser", "idle")["score"]
    assert scored >= 20 > 2 >= conceded


@needs_numba
def test_neither_colour_has_an_edge():
    red, blue = np.sum([play("coach", "coach", seed)["score"] for seed in range(40)], axis=0)
    assert abs(red - blue) < 4 * np.sqrt(red + blue)


@needs_numba
def test_no_robot_is_ruled_out_of_a_ball_that_it_would_reach():
    match, ruled_out = Match(load_team("swarm"), load_team("coach"), load_pitch("aiwc"), seed=2), 0
    for _ in range(200):
        match.advance(7)
        world = match.world(Side.RED, 0)
        path = ball_roll(world)
        for robot in (*world.teammates, *world.opponents):
            time = interception_time(robot, path)
            assert may_intercept(robot, path, time)
            ruled_out += not may_intercept(robot, path, time / 2)
    assert ruled_out > 1000


@pytest.mark.parametrize("players", [2, 3, 7, 11])
def test_any_team_size_plays(players, tmp_path):
    (tmp_path / "pitch.yaml").write_text(f"players: {players}\nlength: 12\nwidth: 8\n")
    result = play("swarm", "coach", pitch=str(tmp_path / "pitch.yaml"))
    assert sum(result["stats"]["shots"]) > 3
    assert result["stats"]["deadlocks"] < 10


@needs_numba
@pytest.mark.parametrize("lacks", ["kicks: false", "dribbles: false", "kicks: false, dribbles: false"])
def test_robots_without_a_kicker_or_dribbler_still_score(lacks, tmp_path):
    pitch = tmp_path / "pitch.yaml"
    pitch.write_text(f"robots: {{keeper: {{{lacks}}}, defender: {{{lacks}}}, forward: {{{lacks}}}}}")
    first, second = (play("swarm", "idle", seed, pitch=str(pitch)) for seed in (0, 1))
    assert first["score"][0] >= 5 > first["score"][1]
    assert first["trace"] != second["trace"]


@needs_numba
def test_memory_does_not_grow_with_the_match():
    match = Match(load_team("swarm"), load_team("coach"), load_pitch("aiwc"), duration=12_000)
    match.advance(1000)
    psutil = pytest.importorskip("psutil")
    before = psutil.Process().memory_info().rss
    match.play()
    assert psutil.Process().memory_info().rss - before < 1_000_000  # Under 5 bytes a frame.


def test_html_is_replaced_only_by_force(tmp_path):
    page = tmp_path / "my match.html"
    page.write_text("precious")
    refused = soccer("match", "--duration", 1, "--html", page)
    assert (refused.returncode, page.read_text()) == (2, "precious")
    assert "--force" in refused.stderr
    assert soccer("match", "--duration", 1, "--senses", "perfect", "--html", page, "--force").returncode == 0
    assert page.read_text(encoding="utf-8").startswith("<!doctype html>")


def test_a_link_to_itself_is_refused_as_a_page(tmp_path):
    page = tmp_path / "match.html"
    page.symlink_to(page)
    refused = soccer("match", "--duration", 1, "--html", page, "--record", tmp_path / "match.mcap")
    assert refused.returncode == 2
    assert "already exists" in refused.stderr


def test_a_page_that_appears_during_the_match_is_kept(tmp_path):
    page, brain = tmp_path / "match.html", tmp_path / "rival.py"
    brain.write_text(
        "from pathlib import Path\n"
        "class Writer:\n"
        "    def act(self, me, world):\n"
        f"        Path({str(page)!r}).write_text('precious')\n"
    )
    refused = soccer("match", f"{brain}:Writer", "idle", "--duration", 1, "--html", page)
    assert (refused.returncode, page.read_text()) == (2, "precious")


def test_a_match_too_long_for_a_page_is_refused(tmp_path):
    refused = soccer("match", "--duration", 7201, "--html", tmp_path / "long.html")
    assert refused.returncode == 2
    assert "7200 s" in refused.stderr
    assert not list(tmp_path.iterdir())
