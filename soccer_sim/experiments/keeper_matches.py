"""The test that the goalkeeper paper leaves open: each keeper behind the same team, in full matches."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from soccer_brains.native import compiled
from soccer_brains.pitch import Dive, Pitch
from soccer_brains.team import Team
from soccer_sim.experiments.report import Report
from soccer_sim.match import Match
from soccer_sim.runner import Runner
from soccer_sim.tournament.significance import mean_interval
from soccer_sim.trials.ghost import goes_in

NAMES = ("basic", "arc", "line", "teamwork", "predictive")


class Game(NamedTuple):
    keeper: str
    opponent: int
    side: int  # The keeper's.
    seed: int


class Sheet(NamedTuple):
    conceded: int
    scored: int
    dives: int
    needless: int  # Dives for a ball that was not going in.


def play(pitch: Pitch, team: Team, opponents: Sequence[Team], duration: float, game: Game) -> Sheet:
    teams = [replace(team, keeper=game.keeper), opponents[game.opponent]]
    match = Match(teams[game.side], teams[1 - game.side], pitch, game.seed, duration)
    scene, would_go_in = match.simulator.scene, compiled(goes_in)
    keeper, ball = scene.bodies[game.side * pitch.players], scene.ball
    dives = needless = 0
    while not match.over:
        before, upright = ball.copy(), keeper.dive == Dive.NONE
        match.advance()
        if upright and keeper.dive != Dive.NONE:
            dives += 1
            needless += not would_go_in(pitch, before)
    score = match.result()["score"]
    return Sheet(score[1 - game.side], score[game.side], dives, needless)


def _mean(counts: Iterable[int]) -> dict[str, Any]:
    seen = Counter(counts)
    return {"mean": fmean(seen.elements()) if seen else None, "interval": mean_interval(seen)}


def run(
    runner: Runner, pitch: Pitch, team: Team, opponents: Sequence[Team], games: int, seed: int, duration: float
) -> dict[str, Any]:
    """Each keeper plays the same games: the opponents take turns, and so do the ends."""
    seeds = random.Random(seed).sample(range(2**31), games)
    fixtures = [
        Game(name, n % len(opponents), n // len(opponents) % 2, each) for name in NAMES for n, each in enumerate(seeds)
    ]
    sheets: dict[str, dict[int, Sheet]] = {name: {} for name in NAMES}
    for game, sheet in runner.map(partial(play, pitch, team, opponents, duration), fixtures):
        sheets[game.keeper][game.seed] = Sheet(**sheet)
    summary: dict[str, Any] = {"team": team.name, "opponents": [each.name for each in opponents]}
    summary |= {"games": games, "seed": seed, "duration": duration}
    for key in ("conceded", "scored"):
        summary[key] = {name: _mean(getattr(sheet, key) for sheet in sheets[name].values()) for name in NAMES}
    for key in ("dives", "needless"):
        summary[key] = {name: sum(getattr(sheet, key) for sheet in sheets[name].values()) for name in NAMES}
    return summary


def _with_interval(figure: dict[str, Any]) -> str:
    mean = "-" if figure["mean"] is None else f"{figure['mean']:.2f}"
    return "{} ({:.2f} to {:.2f})".format(mean, *figure["interval"]) if figure["interval"] else mean


def report(summary: dict[str, Any]) -> Report:
    page = Report("Keepers in full matches")
    page.text(
        f"Each keeper behind {summary['team']}, in the same {summary['games']:,} games of {summary['duration']:g} s "
        f"against {', '.join(summary['opponents'])}."
    )
    rows = []
    for name in NAMES:
        dives, needless = summary["dives"][name], summary["needless"][name]
        goals = [_with_interval(summary[key][name]) for key in ("conceded", "scored")]
        rows.append([name, *goals, f"{dives:,}", f"{needless / dives:.1%}" if dives else "-"])
    header = ["keeper", "conceded", "scored", "dives", "for balls not going in"]
    page.table("Goals a game, with 95% intervals", header, rows)
    return page
