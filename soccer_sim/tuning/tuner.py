"""Tunes a team against a pool, and confirms the gain on fresh seeds."""

import logging
import math
from collections.abc import Sequence
from itertools import islice
from statistics import fmean
from typing import Any

from soccer_brains.errors import BadInput
from soccer_brains.files.reader import written
from soccer_brains.team.lineup import Team
from soccer_sim.report.significance import RISK, t_test
from soccer_sim.runner import Runner
from soccer_sim.tuning import self_play
from soccer_sim.tuning.evolution import Generation, Trial, Values, evolve, final_rounds, new_trial, select
from soccer_sim.tuning.plan import Plan, Progress, Search
from soccer_sim.tuning.pool import Played, Pool, play, totals
from soccer_sim.tuning.team_genes import TeamGenes

MAX_GAMES = 1_000_000  # In all.

log = logging.getLogger(__name__)


def tune(runner: Runner, genome: TeamGenes, pool: Pool, plan: Plan) -> tuple[Team, dict[str, Any]]:
    """The best team found, and a summary of the run."""
    opponents = len(pool.opponents) + max(2 * plan.rounds - 1, 0)  # Self-play adds the start, champions and replies.
    confirming = _whole_rounds(opponents * len(pool.senses), plan.confirm)
    total = (self_play.games_needed(plan) if plan.rounds else _games_needed(pool, plan)) + 2 * confirming
    if total > MAX_GAMES:
        options = "--self-play, " * (plan.rounds > 0) + "--generations, --population, --games, --confirm"
        raise BadInput(f"{options}: {total:,} games is more than {MAX_GAMES:,}")
    warning = "" if runner.out else "; without --out, a run that is stopped cannot be resumed"
    log.info("tuning %s: %d genes, %s games%s", genome.team.name, len(genome.genes), f"{total:,}", warning)
    progress = Progress(plan.generations * max(plan.rounds, 1))
    if plan.rounds:
        found = self_play.SelfPlay(runner, genome, pool, plan).search(progress)
    else:
        found = _evolve(runner, genome, pool, plan, progress)
    tuned = genome.express(found.best)
    trial = new_trial(f"confirmation-{found.name}", plan.seed)
    before, after = play(runner, found.pool, [genome.team, tuned], trial, range(confirming))
    return tuned, {
        "team": genome.team.name,
        "against": list(found.pool.opponents),
        "senses": list(pool.senses),
        "duration": pool.duration,
        **plan._asdict(),
        "games_played": total,
        **found.details,
        "genes": {
            gene.name: [written(genome.meaning(gene, value)) for value in (gene.start, found.best[gene.name])]
            for gene in genome.genes
        },
        **compare(found.pool, [(before[seed], after[seed]) for seed in before if seed in after]),
    }


def _games_needed(pool: Pool, plan: Plan) -> int:
    """The games of the genetic algorithm and of its final selection."""
    efforts = [effort for _, effort in final_rounds(plan.population, plan.generations)]
    of_four, of_two = (_whole_rounds(len(pool.pairings()), plan.games * effort) for effort in efforts)
    return plan.generations * plan.population * plan.games + 4 * of_four + 2 * of_two


def _evolve(runner: Runner, genome: TeamGenes, pool: Pool, plan: Plan, progress: Progress) -> Search:
    history: list[Generation] = []

    def score(members: list[Values], trial: Trial) -> list[float]:
        turns = range(len(history) * plan.games, (len(history) + 1) * plan.games)
        if len(history) == plan.generations:
            turns = range(_whole_rounds(len(pool.pairings()), plan.games * trial.effort))
        played = play(runner, pool, [genome.express(values) for values in members], trial, turns)
        return [fmean(game.fitness for game in its.values()) if len(its) == len(turns) else -math.inf for its in played]

    for generation in islice(evolve(genome.genes, score, plan.population, plan.seed), plan.generations):
        history.append(generation)
        progress.log(_in_words(_summarise(generation)))
    best = select(genome.genes, score, history, plan.seed)
    details = {"history": [_summarise(generation) for generation in history], "chosen": best.name}
    return Search(best.values, pool, f"after-{plan.generations}", details)


def _whole_rounds(pairings: int, games: int) -> int:
    """At least that many games, with each pairing played equally often in each colour."""
    return 2 * pairings * math.ceil(games / (2 * pairings))


def _summarise(generation: Generation) -> dict[str, Any]:
    scores = [score for score in generation.scores if score > -math.inf]
    return {
        "generation": generation.number,
        "mean": fmean(scores) if scores else None,
        "best": max(scores, default=None),
        "chance": generation.chance,
        "magnitude": generation.magnitude,
    }


def _in_words(brief: dict[str, Any]) -> str:
    fitness = "every member failed" if brief["mean"] is None else "mean fitness {mean:.2f}, best {best:.2f}"
    return (fitness + "; mutation chance {chance:.2f}, magnitude {magnitude:.2f}").format(**brief)


def compare(pool: Pool, games: Sequence[tuple[Played, Played]]) -> dict[str, Any]:
    """The gain from the first of each pair of games to the second, by a two-sided paired t-test."""
    test = t_test(after.fitness - before.fitness for before, after in games)
    gain, interval, p = test["mean"], test["interval"], test["p"]
    pairings = []
    for pairing in sorted(pool.pairings(), key=lambda each: list(pool.opponents).index(each.opponent)):
        its = [pair for pair in games if pair[0].pairing == pairing]
        sides = {name: totals([pair[side] for pair in its]) for side, name in enumerate(("start", "tuned"))}
        pairings.append({**pairing._asdict(), "games": len(its), **sides})
    return {"gain": gain, "gain_interval": interval, "p": p, "confirmed": gain > 0 and p < RISK, "pairings": pairings}
