"""The four tests of Kutsenok's "Swarm AI: A Solution to Soccer" (section IX), played in the arena."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean, pstdev
from typing import Any, NamedTuple

from soccer_brains.files.team_file import load_team
from soccer_brains.team.lineup import Team
from soccer_sim.arena import FULL_GAME, Game, Model
from soccer_sim.report import Figure, Report
from soccer_sim.report.plots import panels
from soccer_sim.report.significance import RISK, sign_test
from soccer_sim.report.style import constants_text, legend_below, shown
from soccer_sim.runner import Runner
from soccer_sim.runner.digests import plain

TEAMS = ("coach", "swarm")
TIME_UNIT = 10  # Figure 14 counts time in tens of turns.
PAPER_GAMES = 100


class Figures(NamedTuple):
    """One team's row of Figure 14: wins in all, and the rest for each game."""

    wins: int
    goals: float
    goals_sd: float
    ball_in_third: float
    possession: float
    shots: float


FITTED = ("goals",)  # The columns that the arena's constants are fitted to. Wins follow from them.
HELD_OUT = ("goals_sd", "ball_in_third", "possession", "shots")


class Test(NamedTuple):
    formations: tuple[int, int]  # The coach's, then the swarm's.
    coach: Figures
    swarm: Figures


FIGURE_14 = {
    1: Test((1, 1), Figures(0, 61, 7.933, 25779, 63795, 121), Figures(100, 137, 10.017, 9351, 36201, 195)),
    2: Test((2, 1), Figures(0, 177, 13.784, 24797, 63616, 277), Figures(100, 264, 13.851, 13821, 36381, 309)),
    3: Test((2, 2), Figures(4, 265, 14.107, 26520, 61968, 381), Figures(96, 303, 12.328, 17327, 38029, 368)),
    4: Test((1, 2), Figures(0, 116, 10.526, 30788, 64552, 179), Figures(100, 192, 9.705, 10728, 35444, 274)),
}


class Fixture(NamedTuple):
    test: int
    red: str  # "coach" or "swarm".
    seed: int


def schedule(tests: Iterable[int], games: int, seed: int) -> list[Fixture]:
    """The teams take turns to be red, who has the first shift turn. Runs with different seeds start far apart."""
    first = int(random.Random(f"{seed}/thesis").random() * 10**10)
    return [Fixture(test, TEAMS[game % 2], first + test * games + game) for test in tests for game in range(games)]


def shipped_teams() -> dict[str, Team]:
    return {name: load_team(name) for name in TEAMS}


def play(teams: Mapping[str, Team], model: Model, turns: int, fixture: Fixture) -> dict[str, Any]:
    """One game of a test. Its figures come as pairs, the coach's first."""
    formations = zip(TEAMS, FIGURE_14[fixture.test].formations, strict=True)
    pair = [replace(teams[name], formation=formation) for name, formation in formations]
    order = 1 if fixture.red == TEAMS[0] else -1
    red, blue = pair[::order]
    result = Game(red, blue, model, fixture.seed, turns).play()
    return {key: result[key][::order] for key in ("goals", "ball_in_third", "possession", "shots")}


def figures(games: Sequence[Mapping[str, Any]], team: int) -> Figures:
    """The row of the team that comes first (0) or second (1) in each game's pairs."""
    goals, third, possession, shots = (
        [game[key][team] for game in games] for key in ("goals", "ball_in_third", "possession", "shots")
    )
    wins = sum(game["goals"][team] > game["goals"][1 - team] for game in games)
    return Figures(
        wins, fmean(goals), pstdev(goals), fmean(third) / TIME_UNIT, fmean(possession) / TIME_UNIT, fmean(shots)
    )


def comparison(coach: Figures, swarm: Figures) -> dict[str, Any]:
    possession = coach.possession + swarm.possession
    return {
        "coach": coach._asdict(),
        "swarm": swarm._asdict(),
        "goal_ratio": swarm.goals / coach.goals if coach.goals else None,
        "coach_possession": coach.possession / possession if possession else None,
    }


def run(runner: Runner, model: Model, games: int = PAPER_GAMES, seed: int = 0) -> dict[str, Any]:
    results = list(runner.map(partial(play, shipped_teams(), model, FULL_GAME), schedule(FIGURE_14, games, seed)))
    tests = []
    for number, test in FIGURE_14.items():
        if played := [result for fixture, result in results if fixture.test == number]:
            formations = dict(zip(TEAMS, test.formations, strict=True))
            about = {"test": number, "formations": formations, "games": len(played)}
            ours = comparison(figures(played, 0), figures(played, 1))
            tests.append({**about, **ours, "paper": comparison(test.coach, test.swarm)})
    columns = {"fitted": list(FITTED), "held_out": list(HELD_OUT)}
    return {"games": games, "turns": FULL_GAME, "seed": seed, "constants": plain(model), **columns, "tests": tests}


def report(summary: Mapping[str, Any]) -> Report:
    tests = summary["tests"]
    page = Report("Swarm AI against the coach")
    page.conclude(_conclusion(tests))
    page.played(pitch="the thesis's arena", senses="perfect", duration=f"{summary['turns']:,} turns")
    page.played(games=f"{summary['games']} in each test", seed=summary["seed"])
    page.played(constants=constants_text(summary["constants"]))
    header = ["test", "team", "formation", "wins", "goals", "SD of goals", "ball in its third", "possession", "shots"]
    header[3:] = [f"{name} (thesis)" for name in header[3:]]
    rows = [_row(test, team) for test in tests for team in TEAMS]
    note = (
        'In brackets is Figure 14 of Kutsenok\'s thesis, "Swarm AI: A Solution to Soccer", from '
        f"{PAPER_GAMES} games a test. Wins are totals. SD is the standard deviation. Times are in tens of turns."
    )
    page.table("Means for each game", header, rows, 2, note)
    header = ["test", "swarm goals / coach goals (thesis)", "coach's possession (thesis)"]
    note = "The constants that the thesis leaves out were fitted to its goals. The other columns are held out."
    page.table("The lead", header, map(_lead, tests), 1, note)
    page.plot("Means for each game, here and in the thesis", partial(draw, tests), (9, 6))
    return page


def _conclusion(tests: Sequence[Mapping[str, Any]]) -> str:
    """The thesis's result is that the swarm wins all four tests."""
    if not tests:
        return "No game was finished."
    wins = [(test["swarm"]["wins"], test["coach"]["wins"]) for test in tests]
    won = sum(ours > theirs and sign_test(ours, theirs) < RISK for ours, theirs in wins)
    leads = all(ours > theirs for ours, theirs in wins)
    verdict = "is reproduced" if won == len(FIGURE_14) else "needs more games" if leads else "is not reproduced"
    ratios = [test["goal_ratio"] or 0.0 for test in tests], [test["paper"]["goal_ratio"] for test in tests]
    ours, theirs = (f"{min(each):.2f} to {max(each):.2f}" for each in ratios)
    return (
        f"The thesis's result {verdict}: the swarm beats the coach too often for chance in {won} of the "
        f"{len(FIGURE_14)} tests. It scores {ours} times the coach's goals, where the thesis has {theirs}."
    )


def _row(test: Mapping[str, Any], team: str) -> list[Any]:
    styles = {name: ".1f" if name == "goals_sd" else ".0f" for name in Figures._fields}
    cells = [f"{test[team][name]:{style}} ({test['paper'][team][name]:{style}})" for name, style in styles.items()]
    return [test["test"], team, test["formations"][team], *cells]


def _lead(test: Mapping[str, Any]) -> list[Any]:
    styles = {"goal_ratio": ".2f", "coach_possession": ".1%"}
    cells = [f"{shown(test[name], style)} ({test['paper'][name]:{style}})" for name, style in styles.items()]
    return [test["test"], *cells]


def draw(tests: Sequence[Mapping[str, Any]], figure: Figure) -> None:
    titles = {
        "goals": "Goals",
        "shots": "Shots",
        "possession": "Possession, tens of turns",
        "ball_in_third": "Ball in own third, tens of turns",
    }
    labels = [f"Test {test['test']}" for test in tests]
    for axes, (name, title) in zip(panels(figure, 4, 2), titles.items(), strict=True):
        for team, shift, colour in zip(TEAMS, (-0.19, 0.19), ("#6fa3ef", "#f08078"), strict=True):
            places = [place + shift for place in range(len(tests))]
            bars = axes.bar(places, [test[team][name] for test in tests], 0.36, color=colour, label=team)
            marks = axes.plot(places, [test["paper"][team][name] for test in tests], "k_", markersize=20, mew=2)
        axes.set_xticks(range(len(tests)), labels)
        axes.set_title(f"{title} ({'fitted' if name in FITTED else 'held out'})", loc="left")
    legend_below(figure, [*axes.containers[:-1], bars, *marks], [*TEAMS, "Figure 14"])
