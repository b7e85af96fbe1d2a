"""Variants of one team play the same games, and paired tests compare them."""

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
from soccer_brains.tactics.adaptive.state import Adaptive
from soccer_brains.team.lineup import Team
from soccer_sim.match import Match
from soccer_sim.report.significance import sign_test, t_test
from soccer_sim.runner import Runner, Stopped

PAPERS_TEAMS = ("swarm", "coach", "trees", "playbook")
EXAMPLE_OPPONENT = "playbook"  # The opponent in the one match that a plot shows.
SAMPLE_PERIOD = 20  # Frames between samples of a match.

Summary = dict[str, Any]
Measure = Callable[[Match, Side], Mapping[str, float]]  # Plays the match out, and measures that side.


class Setup(NamedTuple):
    team: Team
    pitch: Pitch
    senses: Senses
    senses_name: str
    games: int  # For each variant against each rival.
    seed: int
    duration: float

    def variant(self, **parameters: Any) -> Team:
        return replace(self.team, parameters={**self.team.parameters, **parameters})

    def match(self, red: Team, blue: Team, seed: int) -> Match:
        return Match(red, blue, self.pitch, seed, self.duration, self.senses)

    def summary(self) -> Summary:
        return {
            "team": self.team.name,
            "senses": self.senses_name,
            "games": self.games,
            "seed": self.seed,
            "duration": self.duration,
        }


class Game(NamedTuple):
    variant: str
    rival: str
    opponent: int
    side: int  # The variant's side.
    seed: int


class Example(NamedTuple):
    """A match against `EXAMPLE_OPPONENT`, for a plot."""

    seed: int
    setup: Setup
    team: Team

    def match(self) -> Match:
        return self.setup.match(self.team, load_team(EXAMPLE_OPPONENT), self.seed)


class GameResult(NamedTuple):
    scored: int
    conceded: int
    notes: Mapping[str, float]  # What a `Measure` gave.

    @property
    def lead(self) -> int:
        return self.scored - self.conceded


Rivals = Mapping[str, Sequence[Team]]  # The teams of a rival take turns.
GameResults = dict[int, GameResult]  # By seed.


def usual_rivals(baseline: Team) -> Rivals:
    return {"the papers' teams": [load_team(name) for name in PAPERS_TEAMS], "itself": [baseline]}


def sample_times(match: Match, frames: int = SAMPLE_PERIOD) -> Iterator[float]:
    """Play the match out, and stop every so many frames to give the time."""
    while not match.over:
        match.advance(frames)
        yield match.simulator.scene.game.clock


def state_of(match: Match, side: Side, shirt: int = 1) -> Adaptive:
    return match.squads[side].players[shirt].tactic.state


def play_out(match: Match, side: Side) -> dict[str, float]:
    match.play()
    return {}


def play_variants(
    runner: Runner,
    setup: Setup,
    variants: Mapping[str, Team],
    rivals: Rivals,
    measure: Measure = play_out,
    name: str = "games",
) -> dict[tuple[str, str], GameResults]:
    """Every variant against every rival, on the same seeds and in the same colours."""
    seeds = random.Random(f"adaptation/{setup.seed}").sample(range(2**31), setup.games)
    games = [
        Game(variant, rival, turn % len(teams), turn // len(teams) % 2, seed)
        for turn, seed in enumerate(seeds)
        for rival, teams in rivals.items()
        for variant in variants
    ]
    played: dict[tuple[str, str], GameResults] = {(variant, rival): {} for rival in rivals for variant in variants}
    for game, result in runner.map(partial(_play, setup, variants, rivals, measure), games, name):
        played[game.variant, game.rival][game.seed] = GameResult(**result)
    if not all(played.values()):
        raise Stopped(f"{name}: every game of one variant failed")
    return played


def _play(setup: Setup, variants: Mapping[str, Team], rivals: Rivals, measure: Measure, game: Game) -> GameResult:
    teams = variants[game.variant], rivals[game.rival][game.opponent]
    match = setup.match(teams[game.side], teams[1 - game.side], game.seed)
    notes = measure(match, Side(game.side))
    score = match.result()["score"]
    return GameResult(score[game.side], score[1 - game.side], notes)


def map_all(runner: Runner, function: Callable[[Any], Any], tasks: Sequence[Any], name: str) -> list[Any]:
    """The result of every task. The run stops if any task fails."""
    results = runner.map(function, tasks, name)
    if results.failures:
        raise Stopped(f"{name}: {len(results.failures)} of {len(tasks)} failed")
    return [result for _, result in results]


def record(results: GameResults) -> Summary:
    """One variant's results against one rival. A note counts in those games that have it."""
    games = list(results.values())
    noted = dict.fromkeys(name for game in games for name in game.notes)
    return {
        "games": len(games),
        "wins": sum(game.lead > 0 for game in games),
        "losses": sum(game.lead < 0 for game in games),
        "scored": fmean(game.scored for game in games),
        "conceded": fmean(game.conceded for game in games),
        "notes": {name: t_test(game.notes[name] for game in games if name in game.notes) for name in noted},
    }


def effect(variant: str, rival: str, before: GameResults, after: GameResults) -> Summary:
    """What a variant gains over its baseline, seed by seed: in goal difference, and in wins by McNemar's exact test."""
    pairs = [(before[seed].lead, after[seed].lead) for seed in before if seed in after]
    won, lost = sum(old <= 0 < new for old, new in pairs), sum(new <= 0 < old for old, new in pairs)
    return {
        "arm": variant,
        "against": rival,
        "baseline": record(before),
        "result": record(after),
        "gain": t_test(new - old for old, new in pairs),
        "wins_p": sign_test(won, lost),
    }


def effects(played: Mapping[tuple[str, str], GameResults], baselines: Mapping[str, str]) -> list[Summary]:
    """The effect of each variant that has a baseline, against each rival."""
    return [
        effect(variant, rival, played[baselines[variant], rival], results)
        for (variant, rival), results in played.items()
        if variant in baselines
    ]
