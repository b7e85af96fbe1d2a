"""Tunes a team against a pool, and confirms the gain on fresh seeds."""

import logging
import math
from collections.abc import Sequence
from itertools import islice
from statistics import fmean
from typing import Any, NamedTuple

from soccer_brains.errors import BadInput
from soccer_brains.files.reader import written
from soccer_brains.team.lineup import Team
from soccer_sim.report.significance import RISK, t_test
from soccer_sim.runner import Runner
from soccer_sim.tuning.evolution import Generation, Trial, Values, evolve, final_rounds, new_trial, select
from soccer_sim.tuning.pool import Played, Pool, play
from soccer_sim.tuning.team_genes import TeamGenes

MAX_GAMES = 1_000_000  # In all.

log = logging.getLogger(__name__)


class Plan(NamedTuple):
    generations: int = 25
    population: int = 64
    games: int = 4  # For each member of a generation.
    confirm: int = 400  # Games for each of the tuned team and the start, rounded up to whole rounds of the pool.
    seed: int = 0


def tune(runner: Runner, genome: TeamGenes, pool: Pool, plan: Plan) -> tuple[Team, dict[str, Any]]:
    """The best team found, and a summary of the run."""
    confirming = _whole_rounds(pool, plan.confirm)
    finals = [_whole_rounds(pool, plan.games * effort) for _, effort in final_rounds(plan.population, plan.generations)]
    total = plan.generations * plan.population * plan.games + 4 * finals[0] + 2 * finals[1] + 2 * confirming
    if total > MAX_GAMES:
        raise BadInput(f"--generations, --population, --games, --confirm: {total:,} games is more than {MAX_GAMES:,}")
    warning = "" if runner.out else "; without --out, a run that is stopped cannot be resumed"
    log.info("tuning %s: %d genes, %s games%s", genome.team.name, len(genome.genes), f"{total:,}", warning)
    history: list[Generation] = []

    def score(members: list[Values], trial: Trial) -> list[float]:
        turns = range(len(history) * plan.games, (len(history) + 1) * plan.games)
        if len(history) == plan.generations:
            turns = range(_whole_rounds(pool, plan.games * trial.effort))
        played = play(runner, pool, [genome.express(values) for values in members], trial, turns)
        return [fmean(game.fitness for game in its.values()) if len(its) == len(turns) else -math.inf for its in played]

    for generation in islice(evolve(genome.genes, score, plan.population, plan.seed), plan.generations):
        history.append(generation)
        _log_progress(_summarise(generation), plan.generations)
    best = select(genome.genes, score, history, plan.seed)
    tuned = genome.express(best.values)
    trial = new_trial(f"confirmation-after-{plan.generations}", plan.seed)
    before, after = play(runner, pool, [genome.team, tuned], trial, range(confirming))
    return tuned, {
        "team": genome.team.name,
        "against": list(pool.opponents),
        "senses": list(pool.senses),
        "duration": pool.duration,
        **plan._asdict(),
        "games_played": total,
        "history": [_summarise(generation) for generation in history],
        "chosen": best.name,
        "genes": {
            gene.name: [written(genome.meaning(gene, value)) for value in (gene.start, best.values[gene.name])]
            for gene in genome.genes
        },
        **compare(pool, [(before[seed], after[seed]) for seed in before if seed in after]),
    }


def _whole_rounds(pool: Pool, games: int) -> int:
    """At least that many games, with each pairing played equally often in each colour."""
    cycle = 2 * len(pool.pairings())
    return cycle * math.ceil(games / cycle)


def _summarise(generation: Generation) -> dict[str, Any]:
    scores = [score for score in generation.scores if score > -math.inf]
    return {
        "generation": generation.number,
        "mean": fmean(scores) if scores else None,
        "best": max(scores, default=None),
        "chance": generation.chance,
        "magnitude": generation.magnitude,
    }


def _log_progress(brief: dict[str, Any], generations: int) -> None:
    fitness = "every member failed" if brief["mean"] is None else "mean fitness {mean:.2f}, best {best:.2f}"
    line = "generation {generation} of {of}: " + fitness + "; mutation chance {chance:.2f}, magnitude {magnitude:.2f}"
    log.info(line.format(**brief, of=generations))


def compare(pool: Pool, games: Sequence[tuple[Played, Played]]) -> dict[str, Any]:
    """The gain from the first of each pair of games to the second, by a two-sided paired t-test."""
    test = t_test(after.fitness - before.fitness for before, after in games)
    gain, interval, p = test["mean"], test["interval"], test["p"]
    pairings = []
    for pairing in sorted(pool.pairings(), key=lambda each: list(pool.opponents).index(each.opponent)):
        its = [pair for pair in games if pair[0].pairing == pairing]
        sides = {name: _totals([pair[side] for pair in its]) for side, name in enumerate(("start", "tuned"))}
        pairings.append({**pairing._asdict(), "games": len(its), **sides})
    return {"gain": gain, "gain_interval": interval, "p": p, "confirmed": gain > 0 and p < RISK, "pairings": pairings}


def _totals(games: Sequence[Played]) -> dict[str, Any]:
    return {
        "wins": sum(game.scored > game.conceded for game in games),
        "draws": sum(game.scored == game.conceded for game in games),
        "goals": [sum(game.scored for game in games), sum(game.conceded for game in games)],
    }
