"""The test that the goalkeeper paper leaves open: each keeper behind the same team, in full matches."""

import random
from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from soccer_brains.errors import BadInput
from soccer_brains.files.team_file import with_keeper
from soccer_brains.native import Record, compiled
from soccer_brains.observation import Ball
from soccer_brains.pitch import Dive, Pitch
from soccer_brains.team.lineup import Team
from soccer_brains.team.squad import Squad
from soccer_sim.match import BURST, Callbacks, Match, play_frames
from soccer_sim.papers.trials.free_ball import goes_in
from soccer_sim.report import Report
from soccer_sim.report.significance import mean_interval, share_interval
from soccer_sim.report.style import listed, with_interval
from soccer_sim.runner import Runner
from soccer_sim.simulator import Simulator

NAMES = ("basic", "arc", "line", "teamwork", "predictive")


class Game(NamedTuple):
    keeper: str
    opponent: int
    side: int  # The keeper's side.
    seed: int


class GameResult(NamedTuple):
    conceded: int
    scored: int
    dives: int
    needless: int  # Dives for a ball that was not going in.


class Dives(Record):
    keeper: int  # The index of its body.
    free_ball: Ball
    made: int
    needless: int


def count_dives(dives: Dives, callbacks: Callbacks, simulator: Simulator, red: Squad, blue: Squad) -> None:
    """Play a burst of frames, and judge each dive by the ball as the keeper saw it."""
    scene = simulator.scene
    keeper = scene.bodies[dives.keeper]
    for _ in range(BURST):
        dives.free_ball = scene.ball
        upright = keeper.dive == Dive.NONE
        play_frames(callbacks, simulator, red, blue, 1)
        if upright and keeper.dive != Dive.NONE:
            dives.made += 1
            dives.needless += 0 if goes_in(scene.pitch, dives.free_ball) else 1


def play(pitch: Pitch, team: Team, opponents: Sequence[Team], duration: float, game: Game) -> GameResult:
    teams = [with_keeper(team, game.keeper), opponents[game.opponent]]
    match = Match(teams[game.side], teams[1 - game.side], pitch, game.seed, duration)
    dives = Dives(keeper=game.side * pitch.players)
    while not match.over:
        compiled(count_dives)(dives, match.callbacks, match.simulator, *match.squads)
    score = match.result()["score"]
    return GameResult(score[1 - game.side], score[game.side], dives.made, dives.needless)


def _mean(counts: list[int]) -> dict[str, Any]:
    return {"mean": fmean(counts) if counts else None, "interval": mean_interval(counts, least=0.0)}


def run(
    runner: Runner,
    pitch: Pitch,
    team: Team,
    opponents: Sequence[Team],
    games: int,
    seed: int,
    duration: float,
    keepers: Sequence[str] = NAMES,
) -> dict[str, Any]:
    """Play the same games with each keeper. The opponents take turns, and so do the ends."""
    if team.players.keys() & {0, "keeper"}:
        raise BadInput(f"--team: {team.name} has its own brain in goal, so no keeper can take that place")
    keepers = list(dict.fromkeys(keepers))
    seeds = random.Random(seed).sample(range(2**31), games)
    fixtures = [
        Game(name, n % len(opponents), n // len(opponents) % 2, each)
        for name in keepers
        for n, each in enumerate(seeds)
    ]
    results: dict[str, list[GameResult]] = {name: [] for name in keepers}
    for game, result in runner.map(partial(play, pitch, team, opponents, duration), fixtures):
        results[game.keeper].append(GameResult(**result))
    summary: dict[str, Any] = {"team": team.name, "opponents": [each.name for each in opponents]}
    summary |= {"games": games, "seed": seed, "duration": duration}
    for key in ("conceded", "scored"):
        summary[key] = {name: _mean([getattr(game, key) for game in results[name]]) for name in keepers}
    for key in ("dives", "needless"):
        summary[key] = {name: sum(getattr(result, key) for result in results[name]) for name in keepers}
    needless = summary["needless"]
    summary["needless_interval"] = {
        name: share_interval(needless[name], dives - needless[name]) for name, dives in summary["dives"].items()
    }
    return summary


def _conclusion(conceded: dict[str, Any]) -> str:
    played = {name: each for name, each in conceded.items() if each["interval"]}
    if not played:
        return "Too few games were finished to compare the keepers."
    best = min(played, key=lambda name: played[name]["mean"])
    near = [
        name for name, each in played.items() if name != best and each["interval"][0] <= played[best]["interval"][1]
    ]
    doubt = f" Its interval overlaps that of {listed(near)}, so that lead may be chance." if near else ""
    return f"The {best} keeper concedes the fewest goals: {played[best]['mean']:.2f} a game.{doubt}"


def report(summary: dict[str, Any]) -> Report:
    page = Report("Keepers in full matches")
    page.conclude(_conclusion(summary["conceded"]))
    page.played(senses="perfect")
    page.text(
        f"Each keeper behind {summary['team']}, in the same {summary['games']:,} games of {summary['duration']:g} s "
        f"against {', '.join(summary['opponents'])}."
    )
    rows = []
    for name, dives in summary["dives"].items():
        share = "{:.1%} ({:.1%} to {:.1%})".format(
            summary["needless"][name] / max(dives, 1), *summary["needless_interval"][name]
        )
        goals = [with_interval(summary[key][name], ".2f") for key in ("conceded", "scored")]
        rows.append([name, *goals, f"{dives:,}", share if dives else "-"])
    header = ["keeper", "conceded", "scored", "dives", "for balls not going in"]
    note = "Brackets hold 95% intervals. Dives are totals, and the last column is the share of them that was needless."
    page.table("Goals a game", header, rows, note=note)
    return page
