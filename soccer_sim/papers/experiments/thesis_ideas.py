"""Which of the swarm's three ideas earns its wins: each alone against the coach, in the arena and on the robots."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from statistics import fmean
from typing import Any, NamedTuple

from soccer_brains.files.team_file import load_team
from soccer_brains.pitch import Pitch
from soccer_brains.team.lineup import Team
from soccer_sim.arena import IDEAS, Game, Model
from soccer_sim.match import Match
from soccer_sim.report import Figure, Report
from soccer_sim.report.plots import panels
from soccer_sim.report.significance import RISK, mean_interval, sign_test
from soccer_sim.report.style import P_VALUE, constants_text, legend_below, listed, shown
from soccer_sim.runner import Runner
from soccer_sim.runner.digests import plain

TURNS = 100_000  # Of a game in the arena.
DURATION = 600.0  # Of a match between robots.
FORMATIONS = (1, 2)
VARIANTS = {"none": (), **{idea.replace("_", " "): (idea,) for idea in IDEAS}, "all three": IDEAS}
PLACES = {"arena": f"In the arena, {TURNS:,} turns a game", "robots": f"On two-wheeled robots, {DURATION:g} s a game"}


class Fixture(NamedTuple):
    ideas: str
    formation: int  # Of both teams.
    red: bool  # Whether the team with the ideas is red.
    seed: int


def _score(coach: Team, ground: Model | Pitch, fixture: Fixture) -> list[int]:
    """The goals of the coach's team with the fixture's ideas switched on, and of the coach's team as it is."""
    coach = replace(coach, formation=fixture.formation)
    variant = replace(coach, parameters={**coach.parameters, **dict.fromkeys(VARIANTS[fixture.ideas], True)})
    order = 1 if fixture.red else -1
    red, blue = (variant, coach)[::order]
    if isinstance(ground, Model):
        return Game(red, blue, ground, fixture.seed, TURNS).play()["goals"][::order]
    return Match(red, blue, ground, fixture.seed, DURATION).play()["score"][::order]


def run(runner: Runner, model: Model, pitch: Pitch, games: int = 100, seed: int = 0) -> dict[str, Any]:
    first, coach = int(random.Random(f"{seed}/ideas").random() * 10**10), load_team("coach")
    pairings = list(product(FORMATIONS, VARIANTS))
    fixtures = [
        Fixture(ideas, formation, game % 2 == 0, first + game) for formation, ideas in pairings for game in range(games)
    ]
    summary: dict[str, Any] = {"games": games, "seed": seed, "constants": plain(model)}
    grounds: dict[str, Model | Pitch] = {"arena": model, "robots": pitch}
    for place, ground in grounds.items():
        scores: dict[tuple[int, str], list[list[int]]] = {}
        for fixture, score in runner.map(partial(_score, coach, ground), fixtures, place):
            scores.setdefault((fixture.formation, fixture.ideas), []).append(score)
        summary[place] = [_result(*pairing, played, len(pairings)) for pairing, played in scores.items()]
    return summary


def _result(formation: int, ideas: str, scores: Sequence[Sequence[int]], pairings: int) -> dict[str, Any]:
    leads = [ours - theirs for ours, theirs in scores]
    wins, losses = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
    goals = [fmean(column) for column in zip(*scores, strict=True)]
    return {
        "ideas": ideas,
        "formation": formation,
        "wins": [wins, losses],
        "draws": leads.count(0),
        "goals": goals,
        "goal_ratio": goals[0] / goals[1] if goals[1] else None,
        "lead": fmean(leads),
        "lead_interval": mean_interval(leads, pairings),
        "p": sign_test(wins, losses, pairings),
    }


def report(summary: Mapping[str, Any]) -> Report:
    page = Report("The swarm's three ideas")
    for place in PLACES:
        page.conclude(_conclusion(place, summary[place]))
    page.played(senses="perfect", constants=constants_text(summary["constants"]))
    page.text(
        f"The coach's team with some of the swarm's ideas switched on, against the coach's team: "
        f"{summary['games']} games a row."
    )
    header = ["ideas", "formation", "won-drawn-lost", "goals a game", "ratio", "lead (95%)", "p"]
    note = f"The lead is a 95% interval, in goals a game. {P_VALUE} Both are corrected for the number of rows."
    for place, caption in PLACES.items():
        page.table(caption, header, map(_row, summary[place]), note=note)
    page.plot("Lead over the coach in goals a game, with its 95% interval", partial(_draw, summary), (9, 3.5))
    return page


def _conclusion(place: str, results: Sequence[Mapping[str, Any]]) -> str:
    won = Counter(each["ideas"] for each in results if each["p"] < RISK and each["wins"][0] > each["wins"][1])
    winners = [ideas for ideas, formations in won.items() if formations == len(FORMATIONS)]
    where = "In the arena" if place == "arena" else "On robots"
    if not winners:
        return f"{where}, no idea is shown to beat the coach in both formations."
    return f"{where}, the coach is beaten in both formations by {listed(winners)}."


def _row(result: Mapping[str, Any]) -> list[Any]:
    (wins, losses), (ours, theirs), interval = result["wins"], result["goals"], result["lead_interval"]
    return [
        result["ideas"],
        result["formation"],
        f"{wins}-{result['draws']}-{losses}",
        f"{ours:.2f} : {theirs:.2f}",
        shown(result["goal_ratio"], ".2f"),
        f"{interval[0]:+.2f} to {interval[1]:+.2f}" if interval else "-",
        f"{result['p']:.2g}",
    ]


def _draw(summary: Mapping[str, Any], figure: Figure) -> None:
    for axes, (place, title) in zip(panels(figure, 2, 2, sharey=True), PLACES.items(), strict=True):
        for formation, shift in zip(FORMATIONS, (0.12, -0.12), strict=True):
            results = [result for result in summary[place] if result["formation"] == formation]
            rows = [shift - list(VARIANTS).index(result["ideas"]) for result in results]
            errors = [each["lead_interval"][1] - each["lead"] if each["lead_interval"] else 0 for each in results]
            axes.errorbar(
                [each["lead"] for each in results], rows, xerr=errors, fmt="o", label=f"formation {formation}"
            )
        axes.axvline(0, color="grey", linewidth=0.8)
        axes.set_yticks(range(0, -len(VARIANTS), -1), VARIANTS)
        axes.set_title(title, loc="left")
    legend_below(figure, *axes.get_legend_handles_labels())
