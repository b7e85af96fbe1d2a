"""Versions of one team that play the same games, and what the difference between two of them comes to."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from soccer_brains.files.team_file import load_team
from soccer_brains.observation import Side
from soccer_brains.pitch import Pitch
from soccer_brains.senses import Senses
from soccer_brains.tactics.adaptive.mind import Mind
from soccer_brains.team.lineup import Team
from soccer_sim.match import Match
from soccer_sim.report.significance import sign_test, t_test
from soccer_sim.runner import Runner, Stopped

PAPERS_TEAMS = ("swarm", "coach", "trees", "playbook")
FILMED_AGAINST = "playbook"  # In the one match that a plot shows.
GLANCE = 20  # Frames between looks at a match.

Summary = dict[str, Any]
Watch = Callable[[Match, Side], Mapping[str, float]]  # Plays the match out, and gives its notes on that side.


class Setup(NamedTuple):
    team: Team
    pitch: Pitch
    senses: Senses
    senses_name: str
    games: int  # For each arm against each rival.
    seed: int
    duration: float

    def arm(self, **parameters: Any) -> Team:
        return replace(self.team, parameters={**self.team.parameters, **parameters})

    def match(self, red: Team, blue: Team, seed: int) -> Match:
        return Match(red, blue, self.pitch, seed, self.duration, self.senses)

    def facts(self) -> Summary:
        return {
            "team": self.team.name,
            "senses": self.senses_name,
            "games": self.games,
            "seed": self.seed,
            "duration": self.duration,
        }


class Game(NamedTuple):
    arm: str
    rival: str
    opponent: int
    side: int  # The arm's.
    seed: int


class Sheet(NamedTuple):
    scored: int
    conceded: int
    notes: Mapping[str, float]

    @property
    def lead(self) -> int:
        return self.scored - self.conceded


Rivals = Mapping[str, Sequence[Team]]  # The teams of a rival take turns.
Sheets = dict[int, Sheet]  # By seed.


def usual_rivals(baseline: Team) -> Rivals:
    return {"the papers' teams": [load_team(name) for name in PAPERS_TEAMS], "itself": [baseline]}


def glances(match: Match, frames: int = GLANCE) -> Iterator[float]:
    """Play the match out, and stop every so many frames to give the time."""
    while not match.over:
        match.advance(frames)
        yield match.simulator.scene.game.clock


def mind_of(match: Match, side: Side, shirt: int = 1) -> Mind:
    return match.squads[side].players[shirt].tactic.state


def no_notes(match: Match, side: Side) -> dict[str, float]:
    match.play()
    return {}


def play_arms(
    runner: Runner, setup: Setup, arms: Mapping[str, Team], rivals: Rivals, watch: Watch = no_notes, name: str = "games"
) -> dict[tuple[str, str], Sheets]:
    """Every arm against every rival, on the same seeds and in the same colours."""
    seeds = random.Random(f"adaptation/{setup.seed}").sample(range(2**31), setup.games)
    games = [
        Game(arm, rival, turn % len(teams), turn // len(teams) % 2, seed)
        for turn, seed in enumerate(seeds)
        for rival, teams in rivals.items()
        for arm in arms
    ]
    played: dict[tuple[str, str], Sheets] = {(arm, rival): {} for rival in rivals for arm in arms}
    for game, sheet in runner.map(partial(_play, setup, arms, rivals, watch), games, name):
        played[game.arm, game.rival][game.seed] = Sheet(**sheet)
    if not all(played.values()):
        raise Stopped(f"{name}: every game of one arm failed")
    return played


def _play(setup: Setup, arms: Mapping[str, Team], rivals: Rivals, watch: Watch, game: Game) -> Sheet:
    teams = arms[game.arm], rivals[game.rival][game.opponent]
    match = setup.match(teams[game.side], teams[1 - game.side], game.seed)
    notes = watch(match, Side(game.side))
    score = match.result()["score"]
    return Sheet(score[game.side], score[1 - game.side], notes)


def every_result(runner: Runner, function: Callable[[Any], Any], tasks: Sequence[Any], name: str) -> list[Any]:
    """For tasks of which none can be left out."""
    results = runner.map(function, tasks, name)
    if results.failures:
        raise Stopped(f"{name}: {len(results.failures)} of {len(tasks)} failed")
    return [result for _, result in results]


def record(sheets: Sheets) -> Summary:
    """One arm's results against one rival. A note counts in those games that have it."""
    games = list(sheets.values())
    noted = dict.fromkeys(name for game in games for name in game.notes)
    return {
        "games": len(games),
        "wins": sum(game.lead > 0 for game in games),
        "losses": sum(game.lead < 0 for game in games),
        "scored": fmean(game.scored for game in games),
        "conceded": fmean(game.conceded for game in games),
        "notes": {name: t_test(game.notes[name] for game in games if name in game.notes) for name in noted},
    }


def effect(arm: str, rival: str, before: Sheets, after: Sheets) -> Summary:
    """What an arm gains over its baseline, seed by seed: in goal difference, and in wins by McNemar's exact test."""
    pairs = [(before[seed].lead, after[seed].lead) for seed in before if seed in after]
    won, lost = sum(old <= 0 < new for old, new in pairs), sum(new <= 0 < old for old, new in pairs)
    return {
        "arm": arm,
        "against": rival,
        "baseline": record(before),
        "result": record(after),
        "gain": t_test(new - old for old, new in pairs),
        "wins_p": sign_test(won, lost),
    }


def effects(played: Mapping[tuple[str, str], Sheets], baselines: Mapping[str, str]) -> list[Summary]:
    """The effect of each arm that has a baseline, against each rival."""
    return [
        effect(arm, rival, played[baselines[arm], rival], sheets)
        for (arm, rival), sheets in played.items()
        if arm in baselines
    ]
