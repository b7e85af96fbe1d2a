import codecs
import csv
import json
import math
import random
import shlex
import subprocess
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path
from statistics import fmean

import pytest
from command import environment, soccer
from mcap.reader import make_reader
from scipy import stats

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_sim.report.significance import mean_interval, share_interval, sign_test
from soccer_sim.runner import Runner
from soccer_sim.tournament import RoundRobin, summarise
from soccer_sim.tournament.games import spreadsheet
from soccer_sim.tournament.output import report
from soccer_sim.tournament.ratings import ratings
from soccer_sim.tournament.round_robin import Game
from soccer_sim.tournament.summary import PER_GAME

FAULTY = """
from soccer_brains.intent import Intent
from soccer_brains.player import Player
from soccer_brains.tactics.baselines import Stateless
from soccer_brains.world import World

def blunder(idle: Stateless, me: Player, world: World) -> Intent:
    raise ValueError("tripped")
"""
WITH_FAULTY_IDLE = """
from faulty import blunder
from soccer_brains.team.lineup import BRAINS
from soccer_bringup.cli import main

BRAINS["idle"] = BRAINS["idle"]._replace(tactic=blunder)
if __name__ == "__main__":  # Workers import this file.
    main()
"""


def round_robin(names, duration=0.1, **options):
    return RoundRobin([load_team(name) for name in names.split()], load_pitch("aiwc"), duration=duration, **options)


def schedule(names, **options):
    with Runner(jobs=1) as runner:
        return [game for game, _ in round_robin(names, **options).play(runner)]


def played(red, blue, *score):
    return Game(red, blue, 0, None), {"score": score, "stats": dict.fromkeys(PER_GAME, score)}


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("[!.]*") if path.is_file()}


def test_each_pair_shares_the_sides_evenly_and_never_repeats_a_seed():
    games = schedule("swarm coach swarm", games=4)
    labels = ["swarm", "coach", "swarm (2)"]
    assert Counter((game.red, game.blue) for game in games) == {(a, b): 2 for a in labels for b in labels if a != b}
    assert len({(frozenset([game.red, game.blue]), game.seed) for game in games}) == 12


def test_seeds_differ_between_tournaments_but_not_with_who_else_plays():
    pair = schedule("swarm coach", games=4)
    assert set(pair) < set(schedule("swarm idle coach", games=4))
    assert not {game.seed for game in pair} & {game.seed for game in schedule("swarm coach", games=4, seed=1)}


@pytest.mark.parametrize("pairs", [1, 6])
def test_p_and_interval_are_the_exact_binomial_ones_and_agree(pairs):
    for wins in range(21):
        tail = sum(math.comb(20, each) for each in range(min(wins, 20 - wins) + 1)) / 2**20
        low, high = share_interval(wins, 20 - wins, pairs)
        assert sign_test(wins, 20 - wins, pairs) == pytest.approx(min(1, pairs * 2 * tail))
        assert low == 0 or stats.binom.sf(wins - 1, 20, low) == pytest.approx(0.025 / pairs)
        assert high == 1 or stats.binom.cdf(wins, 20, high) == pytest.approx(0.025 / pairs)
        assert (sign_test(wins, 20 - wins, pairs) < 0.05) == (not low < 0.5 < high)


def test_the_interval_of_the_margin_is_students():
    margins = [3, -1, 0, 2, 2, 5, -2]
    expected = stats.t.interval(1 - 0.05 / 3, 6, stats.tmean(margins), stats.sem(margins))
    assert mean_interval(margins, 3) == pytest.approx(expected)
    assert mean_interval([2, 2, 2]) == [2, 2]
    assert mean_interval([1]) is None
    assert mean_interval([0, 0, 1], least=0)[0] == 0 > mean_interval([0, 0, 1])[0]


def test_the_summary_of_a_worked_example():
    games = [played("swarm", "coach", 2, 0), played("coach", "swarm", 1, 3)] * 5
    games += [played("coach", "swarm", 1, 0), played("swarm", "coach", 1, 1), played("idle", "coach", 0, 0)]
    summary = summarise(round_robin("coach swarm idle"), games)
    rivals, drawn, unplayed = summary["pairs"]
    assert [rivals[key] for key in ("teams", "wins", "draws", "goals")] == [["coach", "swarm"], [1, 10], 1, [7, 26]]
    assert rivals["p"] == pytest.approx(3 * 2 * 12 / 2**11)
    assert (rivals["better"], rivals["margin"]) == ("swarm", pytest.approx(-19 / 12))
    assert (drawn["draws"], drawn["p"], drawn["better"], drawn["win_share_interval"]) == (1, 1, None, [0, 1])
    assert (unplayed["teams"], unplayed["p"], unplayed["margin"]) == (["swarm", "idle"], 1, None)
    table = [(each["team"], each["played"], each["points"], each["goals_for"]) for each in summary["standings"]]
    assert table == [("swarm", 12, 31, 26), ("coach", 13, 5, 7), ("idle", 1, 1, 0)]
    assert not summary["equal_games"]
    assert summarise(round_robin("coach swarm"), games[:-1])["equal_games"]


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_of_a_spreadsheet_is_a_formula(separator):
    game, result = played("@a", 'b;=1+1;"-2', 1, 0)
    result |= {"trace": "0", "stats": result["stats"] | {"deadlocks": 0}}
    for row in csv.reader(spreadsheet([(game, result)]), delimiter=separator):
        assert not any(cell.lstrip('"').startswith(tuple("=+-@")) for cell in row)


def test_a_kept_tournament_replays_resumes_and_is_never_mixed_with_another(tmp_path):
    pytest.importorskip("jinja2", reason="needs jinja2")
    pytest.importorskip("matplotlib", reason="needs matplotlib")
    team, pitch, out = tmp_path / "my team.yaml", tmp_path / "small.yaml", tmp_path / "out"
    team.write_text("name: =<b>Élan, $x\nbrain: swarm\nformation: 2\n", encoding="utf-8")
    pitch.write_text("players: 3\n")
    command = "tournament 'my team.yaml' coach --games 4 --duration 4 --pitch small.yaml --json"

    first = soccer(f"{command} --jobs 2 --out out", cwd=tmp_path)
    assert json.loads(first.stdout)["pairs"][0]["teams"] == ["=<b>Élan, $x", "coach"]
    assert soccer(f"{command} --jobs 1 --out alone", cwd=tmp_path).stdout == first.stdout
    kept = files(out)
    assert files(tmp_path / "alone") == kept
    assert b"<b>" not in kept[Path("report.html")]

    again = soccer(f"{command} --out out", cwd=tmp_path)
    assert (again.stdout, "4 of 4 are already" in again.stderr) == (first.stdout, True)

    team.write_text(team.read_text(encoding="utf-8").replace("formation: 2", "formation: 1"), encoding="utf-8")
    refused = soccer(f"{command} --out out", cwd=tmp_path)
    assert (refused.returncode, "teams/1-b-lan-x.yaml has changed" in refused.stderr) == (2, True)
    assert files(out) == kept

    team.unlink()
    pitch.unlink()
    rows = list(csv.DictReader(kept[Path("games.csv")].decode("utf-8-sig").splitlines()))
    assert kept[Path("games.csv")].startswith(codecs.BOM_UTF8)  # Excel needs it for the accent.
    assert [row["red"] for row in rows] == ["'=<b>Élan, $x", "coach"] * 2
    assert rows[2]["trace"] != rows[3]["trace"]
    replayed = json.loads(soccer(f"{rows[3]['replay'].removeprefix('soccer ')} --json", cwd=out).stdout)
    assert (str(replayed["seed"]), replayed["trace"]) == (rows[3]["seed"], rows[3]["trace"])


def test_a_brain_that_throws_costs_only_its_own_games(tmp_path):
    (tmp_path / "faulty.py").write_text(FAULTY)
    command = "tournament swarm coach idle --games 2 --duration 5 --jobs 1 --json"
    (tmp_path / "program.py").write_text(WITH_FAULTY_IDLE)
    finished = subprocess.run(
        [sys.executable, "program.py", *shlex.split(command)],
        cwd=tmp_path,
        env=environment(),
        capture_output=True,
        text=True,
    )
    summary = json.loads(finished.stdout)
    assert finished.returncode == 1
    assert [sum(pair["wins"]) + pair["draws"] for pair in summary["pairs"]] == [2, 0, 0]
    assert len(summary["failures"]) == 4
    for failure in summary["failures"]:
        assert f"seed {failure['task']['seed']}): ValueError: tripped" in finished.stderr


def test_a_python_brain_that_throws_is_blamed_on_its_own_line(tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Mine:\n    def act(self, me, world):\n        raise ValueError('tripped')\n"
    )
    with Runner(jobs=1) as runner:
        (failure,) = round_robin(f"swarm {tmp_path}/mine.py:Mine", games=1, duration=10).play(runner).failures
    assert 'mine.py", line 3' in failure.error
    assert failure.error.endswith("ValueError: tripped")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("tournament swarm", "from 2 to 32 teams"),
        ("tournament swarm caoch", "did you mean 'coach'?"),
        ("tournament swarm coach --games 0", "--games"),
        ("tournament swarm coach idle --games 500000", "--games"),
        ("tournament swarm coach --jobs 0", "--jobs"),
        ("tournament swarm coach --cluster nonsense://127.0.0.1", "--cluster"),
        ("experiment nonsense", "unknown name 'nonsense'"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_nothing(tmp_path, arguments, complaint):
    finished = soccer(f"{arguments} --out out", cwd=tmp_path)
    assert (finished.returncode, finished.stdout, finished.stderr.count("\n")) == (2, "", 1)
    assert complaint in finished.stderr
    assert not list(tmp_path.iterdir())


def test_a_page_and_a_recording_of_each_game_are_written_and_never_overwritten_unasked(tmp_path):
    arguments = "tournament swarm swarm --games 2 --duration 2 --jobs 1"
    assert soccer(f"{arguments} --out run --html page.html --record bags", cwd=tmp_path).returncode == 0
    assert (tmp_path / "page.html").read_bytes() == (tmp_path / "run/report.html").read_bytes()
    rows = map(json.loads, (tmp_path / "run/games.jsonl").read_text().splitlines())
    for row, teams in zip(rows, ("1-swarm_v_2-swarm", "2-swarm_v_1-swarm"), strict=True):
        with (tmp_path / f"bags/{teams}_seed{row['task']['seed']}.mcap").open("rb") as bag:
            [(_, _, result)] = make_reader(bag).iter_messages("/result")
        assert row["result"]["trace"].encode() in result.data
    for option in ("--html page.html", "--record bags"):
        refused = soccer(f"{arguments} {option}", cwd=tmp_path)
        assert refused.returncode == 2 and "already exists" in refused.stderr


def duel(first, second, wins, losses):
    return [played(first, second, 1, 0)] * wins + [played(first, second, 0, 1)] * losses


def test_ratings_give_the_odds_of_each_pair_and_stay_finite_for_an_unbeaten_team():
    games = duel("swarm", "coach", 750, 250) + duel("coach", "idle", 750, 250) + duel("swarm", "idle", 900, 100)
    best, middle, worst = summarise(round_robin("idle coach swarm"), games)["ratings"]
    assert (best["team"], worst["team"], middle["rating"]) == ("swarm", "idle", pytest.approx(1500))
    assert best["rating"] - middle["rating"] == pytest.approx(400 * math.log10(3), abs=1)
    unbeaten, _ = summarise(round_robin("swarm idle"), duel("swarm", "idle", 100, 0))["ratings"]
    assert 1500 < unbeaten["interval"][0] < unbeaten["rating"] < unbeaten["interval"][1] < 2500


def test_the_interval_of_a_rating_holds_the_truth_19_times_in_20():
    truth, rng, held = {"a": 1650, "b": 1500, "c": 1350}, random.Random(1), []
    for _ in range(300):
        pairs = []
        for first, second in combinations(truth, 2):
            wins = sum(rng.random() < 1 / (1 + 10 ** ((truth[second] - truth[first]) / 400)) for _ in range(30))
            pairs.append({"teams": [first, second], "wins": [wins, 30 - wins], "draws": 0})
        held += [each["interval"][0] < truth[each["team"]] < each["interval"][1] for each in ratings([*truth], pairs)]
    assert 0.93 < fmean(held) < 0.98


@pytest.mark.parametrize(
    ("last", "found", "conclusion"),
    [
        ((20, 0), [True], "swarm beats coach beats idle beats swarm"),
        ((11, 9), [False], "it is better than coach; it cannot yet be told from idle"),
        ((0, 20), [], "swarm is the best"),
    ],
)
def test_a_circle_is_flagged_and_the_conclusion_claims_only_what_is_settled(last, found, conclusion):
    games = duel("swarm", "coach", 20, 0) + duel("coach", "idle", 20, 0) + duel("idle", "swarm", *last)
    summary = summarise(round_robin("swarm idle coach"), games)
    assert summary["circles"] == [{"teams": ["swarm", "coach", "idle"], "settled": each} for each in found]
    assert conclusion in " ".join(report(summary).conclusion)
