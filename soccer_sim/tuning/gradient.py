"""Noisy gradient ascent by mirrored pairs: Spall's simultaneous perturbation, with the mean of the later points.

Each pair is the current point moved one random way, and the opposite way. Which of the two is better says something
about every gene at once, and needs no score of either alone, so the two can simply play each other.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

import numpy as np

from soccer_sim.tuning.evolution import Gene, Trial, Values, new_trial

SPREAD = 0.8  # The standard deviation of a member's genes, in steps.
RATE = 0.025  # How far one pair of typical lead moves the point, as a share of the way to its better member,
LONGEST_MOVE = 4.0  # and the most that those shares add up to in a generation.
DECAY = 0.002  # The pull back towards the start, which keeps a gene that does not matter from wandering.

Pair = tuple[Values, Values]
Lead = Callable[[list[Pair], Trial], Sequence[float]]  # By how much the first of each pair is the better.


def climb(genes: Sequence[Gene], lead: Lead, pairs: int, seed: int, name: str = "generation") -> Iterator[Values]:
    """Yield the best guess after each generation, for ever. It is the mean of the later half of the points so far."""
    limits = np.array([gene.limits() for gene in genes]).T
    point, points = np.zeros(len(genes)), []

    def express(steps: np.ndarray) -> Values:
        return {gene.name: gene.at(each) for gene, each in zip(genes, steps.tolist(), strict=True)}

    for number in count(1):
        trial = new_trial(f"{name}-{number}", seed)
        ways = np.random.default_rng(trial.seed).normal(0, SPREAD, (pairs, len(genes)))
        leads = np.array(lead([(express(point + way), express(point - way)) for way in ways], trial), float)
        if leads.any():
            slope = (leads[:, None] * ways).mean(axis=0) / np.sqrt(np.mean(leads**2))
            point = np.clip(point + min(RATE * pairs, LONGEST_MOVE) * (slope - DECAY * point), *limits)
        points.append(point)
        yield express(np.mean(points[len(points) // 2 :], axis=0))
