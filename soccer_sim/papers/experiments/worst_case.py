"""Keepers against an attacker that looks for holes: from each spot it searches for its best attack by playing."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from soccer_brains.geometry import Vec
from soccer_brains.pitch import Pitch, Restart, in_their_area
from soccer_brains.senses import Senses
from soccer_brains.team.lineup import KEEPERS
from soccer_sim.papers.experiments.shot_maps import draw_holes
from soccer_sim.papers.trials.attacks import AttackTrials, Chance, Defence
from soccer_sim.papers.trials.plays import Plan, Play
from soccer_sim.papers.trials.search import SEEDS, best_plan
from soccer_sim.report import Report
from soccer_sim.report.style import shown
from soccer_sim.runner import Runner

STEP, DEPTHS, WIDTHS = 0.45, 9, 6  # The grid of spots, in m. It covers the goalkeeper paper's shooting area.
PLAYS = {"shot": Play.SHOT, "one-two": Play.ONE_TWO, "rebound": Play.REBOUND}
SET_PIECES = {"kick-off": Restart.KICK_OFF, "corner": Restart.CORNER, "penalty": Restart.PENALTY}
HOLE = 0.5  # A spot is a hole if its best attack scores more often than this.


class Search(NamedTuple):
    defence: str
    attack: str  # A play or a set piece.
    depth: float  # The spot: its distance from the goal line,
    wide: float  # and from the pitch's axis.
    seed: int


def spots(pitch: Pitch) -> list[tuple[float, float]]:
    grid = [(round(STEP * (row + 1), 2), round(STEP * column, 2)) for row in range(DEPTHS) for column in range(WIDTHS)]
    return [(depth, wide) for depth, wide in grid if not in_their_area(pitch, Vec(pitch.length / 2 - depth, wide), 0.0)]


def defences(keepers: Sequence[str]) -> dict[str, Defence]:
    """Each keeper alone and, if it works with one, with a defender."""
    named = {}
    for keeper in keepers:
        named[keeper] = Defence(keeper)
        if KEEPERS[keeper].defender:
            named[f"{keeper} with a defender"] = Defence(keeper, defender=True)
    return named


def find_hole(
    pitch: Pitch, senses: Senses, named: Mapping[str, Defence], plans: int, shots: int, search: Search
) -> dict[str, Any]:
    """The best plan, and the share of goals that it scores on seeds that the search cannot have used."""
    spot = Vec(pitch.length / 2 - search.depth, search.wide)
    chance = Chance(PLAYS.get(search.attack, Play.SHOT), spot, SET_PIECES.get(search.attack))
    trials = AttackTrials(pitch, senses, named[search.defence], chance)
    rng = Random(f"{search.seed} {search.attack} {search.depth} {search.wide}")
    plan, fresh = best_plan(trials.scores, plans, rng), SEEDS + rng.randrange(SEEDS)
    return {
        "scored": fmean(trials.scores(plan, fresh + number) for number in range(shots)),
        "plan": {name: round(getattr(plan, name), 3) for name in Plan.settings},
    }


def run(
    runner: Runner,
    pitch: Pitch,
    senses: Senses,
    keepers: Sequence[str],
    plays: Sequence[str],
    plans: int,
    shots: int,
    seed: int,
) -> dict[str, Any]:
    named, plays = defences(keepers), list(dict.fromkeys(plays))
    attacks = [(play, *spot) for play in plays for spot in spots(pitch)] + [(piece, 0.0, 0.0) for piece in SET_PIECES]
    searches = [Search(name, *attack, seed) for name in named for attack in attacks]
    found: dict[str, dict[str, list[dict[str, Any]]]] = {name: {} for name in named}
    for search, best in runner.map(partial(find_hole, pitch, senses, named, plans, shots), searches, "searches"):
        found[search.defence].setdefault(search.attack, []).append({"depth": search.depth, "wide": search.wide, **best})

    def by_attack(figure: Any, names: Any) -> dict[str, dict[str, Any]]:
        return {
            name: {each: figure([row["scored"] for row in rows[each]]) for each in names if each in rows}
            for name, rows in found.items()
        }

    return {
        "scored": by_attack(fmean, [*plays, *SET_PIECES]),
        "worst": by_attack(max, plays),
        "holes": by_attack(lambda shares: sum(share > HOLE for share in shares), plays),
        "spots": len(spots(pitch)),
        "plays": plays,
        "plans": plans,
        "shots": shots,
        "seed": seed,
        "best": found,
    }


def report(pitch: Pitch, summary: Mapping[str, Any]) -> Report:
    page, plays, scored = Report("Keepers in the worst case"), summary["plays"], summary["scored"]
    shares = ", ".join(f"{shown(each.get(plays[0]), '.0%')} on {name}" for name, each in scored.items())
    page.conclude(f"Averaged over {summary['spots']} spots outside the area, the best {plays[0]} scores {shares}.")
    page.text(
        f"For each spot and set piece the attacker plays {summary['plans']:,} random plans, refines those that score, "
        f"and takes the best {summary['shots']:,} times on fresh seeds, from both flanks in turn."
    )
    page.table(
        "Goals from the best attack",
        ["defence", "attack", "mean of the spots", "worst spot", "spots over half"],
        [
            [name, play, f"{scored[name][play]:.1%}", f"{summary['worst'][name][play]:.0%}", holes]
            for name, each in summary["holes"].items()
            for play, holes in each.items()
        ],
        labels=2,
    )
    page.table(
        "Goals straight from a set piece",
        ["defence", *SET_PIECES],
        [[name, *(shown(each.get(piece), ".0%") for piece in SET_PIECES)] for name, each in scored.items()],
        note="The referee holds the keeper still until the ball is kicked.",
    )
    draw = partial(draw_holes, pitch, summary["best"], plays, STEP)
    page.plot(
        "The holes: how often the best attack scores, by spot", draw, (1 + 2.8 * len(scored), 0.6 + 2.9 * len(plays))
    )
    return page
