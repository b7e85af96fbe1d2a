"""The genetic algorithm of Burgers, Franken and Kools, for any genes and any score, which may be noisy.

def score(members: list[Values], trial: Trial) -> list[float]:
    return [-travel_time(values, trial.seed, 20 * trial.effort) for values in members]

history = list(islice(evolve(genes, score, population=64, seed=0), 30))
best = select(genes, score, history, seed=0).values

A generation is the two best of the one before, up to 25% crosses of high scorers, and mutants. The chance and
magnitude of mutation evolve too. Matches are far noisier than the paper's timed routes, so we add the following:

- All members of a generation are scored on the same trial, and each generation has a new one.
- Mutants descend from a rank-weighted blend of the better half, because one member's score is mostly luck.
- Four finalists play fresh seeds: the last blend, the mean of the last third of the blends, and the last generation's
  best two. The better two play again.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

ELITES = 2
CROSSED = 0.25  # The share of a generation.
SMALLEST_POPULATION = 4
FINAL_SHARE = 0.1  # What the final selection costs, as a share of the search.

# A genome is a row: each gene's distance from its start, in steps, and then the logarithms of these two.
CHANCE, MAGNITUDE = -2, -1
FIRST_CHANCE = 0.7
FIRST_MAGNITUDE = 1.0
MAGNITUDES = 0.001, 10.0
ADAPTATION = 0.15  # How much those logarithms change from parent to mutant.

Values = dict[str, float]
Genomes = NDArray[np.float64]


class Gene(NamedTuple):
    name: str
    low: float
    high: float
    start: float
    step: float  # The size of its first mutations.
    whole: bool = False  # A whole number, a switch, or the index of a choice.

    def at(self, steps: float) -> float:
        """The value that far from the start, rounded as a person would write it."""
        if not steps or self.low == self.high:
            return self.start
        digits = 0 if self.whole else 2 - math.floor(math.log10(self.step))
        return min(max(round(self.start + steps * self.step, digits) + 0.0, self.low), self.high)

    def limits(self) -> list[float]:
        """How far `low` and `high` are from the start, in steps."""
        return [(end - self.start) / (self.step or 1) for end in (self.low, self.high)]


class Trial(NamedTuple):
    """One evaluation of some members, which all get the same seeds."""

    name: str  # Unique in a run.
    seed: int  # Trials' seeds lie far apart, so a trial may use the seeds that follow its own.
    effort: int = 1  # How many times a generation's usual work to spend on each member.


Score = Callable[[list[Values], Trial], Sequence[float]]  # Higher is better, and -inf is a member that failed.


class Generation(NamedTuple):
    number: int  # From 1.
    members: list[Values]  # Best first.
    scores: list[float]
    blend: Values  # The weighted mean of the better half, and the parent of the next mutants,
    chance: float  # with its chance that a gene mutates
    magnitude: float  # and the size of a mutation, in steps.


class Finalist(NamedTuple):
    name: str
    values: Values
    score: float


def new_trial(name: str, seed: int, effort: int = 1) -> Trial:
    """A trial whose seeds lie above those of every tournament."""
    return Trial(name, int((1 + random.Random(f"{seed}/{name}").random()) * 10**15), effort)


def evolve(genes: Sequence[Gene], score: Score, population: int, seed: int) -> Iterator[Generation]:
    """Yield generations for ever. The first is the start and its mutants. Elites are scored afresh in each."""
    if not genes or population < SMALLEST_POPULATION:
        raise ValueError(f"evolution takes a gene or more, and a population of {SMALLEST_POPULATION} or more")
    rng = np.random.default_rng(seed)
    start = np.append(np.zeros(len(genes)), np.log([FIRST_CHANCE, FIRST_MAGNITUDE]))
    genomes = np.vstack([start, _mutants(start, population - 1, rng)])
    for number in count(1):
        members = [_express(genes, genome) for genome in genomes]
        scores = np.array(score(members, new_trial(f"generation-{number}", seed)), float)
        ranking = np.argsort(-scores, kind="stable")
        genomes, scores = genomes[ranking], scores[ranking]
        weights = _weights(scores)
        blend = _within_limits(genes, (weights[:, None] * genomes).sum(axis=0))
        chance, magnitude = np.exp(blend[CHANCE:]).tolist()
        ranked = [members[index] for index in ranking]
        yield Generation(number, ranked, scores.tolist(), _express(genes, blend), chance, magnitude)
        crossed = _crossed(genomes, weights, int(CROSSED * population), rng)
        genomes = np.vstack([genomes[:ELITES], crossed, _mutants(blend, population - ELITES - len(crossed), rng)])


def _express(genes: Sequence[Gene], genome: Genomes) -> Values:
    return {gene.name: gene.at(steps) for gene, steps in zip(genes, genome[:CHANCE].tolist(), strict=True)}


def _weights(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each member's weight in the next generation, given the scores best first. Equal scores weigh the same."""
    ranks = np.arange(1, len(scores) + 1)
    weights = np.maximum(np.log((len(scores) + 1) / 2 / ranks), 0)
    weights = np.array([weights[scores == each].mean() for each in scores])
    if scores[0] > -math.inf:
        weights[scores == -math.inf] = 0
    return weights / weights.sum()


def _within_limits(genes: Sequence[Gene], genome: Genomes) -> Genomes:
    """Only the blend is clipped. Clipping each mutant would push a gene away from a limit where it is best."""
    limits = np.array([gene.limits() for gene in genes])
    return np.append(np.clip(genome[:CHANCE], *limits.T), genome[CHANCE:])


def _crossed(genomes: Genomes, weights: NDArray[np.float64], number: int, rng: np.random.Generator) -> Genomes:
    """Children that take each gene from either of two high scorers."""
    mothers, fathers = genomes[rng.choice(len(genomes), (2, number), p=weights)]
    return np.where(rng.random(mothers.shape) < 0.5, mothers, fathers)


def _mutants(parent: Genomes, number: int, rng: np.random.Generator) -> Genomes:
    """Chance and magnitude mutate first and then govern the rest, so those that give good mutants spread."""
    size = len(parent) + CHANCE
    rates = np.exp(parent[CHANCE:] + rng.normal(0, ADAPTATION, (number, 2)))
    rates = np.clip(rates, [1 / size, MAGNITUDES[0]], [1, MAGNITUDES[1]])
    changes = (rng.random((number, size)) < rates[:, [CHANCE]]) * rng.normal(0, rates[:, [MAGNITUDE]], (number, size))
    return np.hstack([parent[:CHANCE] + changes, np.log(rates)])


def select(genes: Sequence[Gene], score: Score, history: Sequence[Generation], seed: int) -> Finalist:
    """The best of a run. A generation's winner owes much to luck, so four finalists are scored afresh and at length,
    and the better two once more."""
    last = history[-1]
    finalists = {
        "the mean of the later blends": _mean(genes, [each.blend for each in history[2 * len(history) // 3 :]]),
        "the last blend": last.blend,
        "the last generation's best": last.members[0],
        "the last generation's second": last.members[1],
    }
    totals, spent = dict.fromkeys(finalists, 0.0), 0
    for name, effort in final_rounds(len(last.members), len(history)):
        trial = new_trial(name, seed, effort)
        for finalist, scored in zip(totals, score([finalists[each] for each in totals], trial), strict=True):
            totals[finalist] += effort * scored
        totals, spent = dict(sorted(totals.items(), key=lambda each: -each[1])[: len(totals) // 2]), spent + effort
    ((winner, total),) = totals.items()
    return Finalist(winner, finalists[winner], total / spent)


def final_rounds(population: int, generations: int) -> list[tuple[str, int]]:
    """The name and effort of the round of four, and of the round of two."""
    effort = math.ceil(FINAL_SHARE * population * generations / 8)
    return [(f"semifinal-after-{generations}", effort), (f"final-after-{generations}", 2 * effort)]


def _mean(genes: Sequence[Gene], members: list[Values]) -> Values:
    distances = (sum(each[gene.name] - gene.start for each in members) / len(members) for gene in genes)
    return {gene.name: gene.at(distance / (gene.step or 1)) for gene, distance in zip(genes, distances, strict=True)}
