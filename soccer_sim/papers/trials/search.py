"""The search for the plan that scores most: random plans first, then more tries and variations of the best."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from soccer_brains.geometry import clamp
from soccer_sim.papers.trials.plays import Plan

SEEDS = 2**31  # The search uses only lower ones.
ROUNDS = 4
LEADERS = 6  # The plans that go on in each round.
VARIATION = 0.08  # The standard deviation of a change, as a share of a setting's range.


@dataclass
class Candidate:
    plan: Plan
    goals: int = 0
    tries: int = 0

    @property
    def rating(self) -> float:
        """The share of goals, lowered for a plan that has had few tries."""
        return self.goals / (self.tries + 2)


def best_plan(scores: Callable[[Plan, int], bool], plans: int, rng: Random) -> Plan:
    """Play that many random plans, and about as many again to refine them. `scores` takes a plan and a seed."""

    def tried(candidate: Candidate, tries: int) -> Candidate:
        candidate.goals += sum(scores(candidate.plan, rng.randrange(SEEDS)) for _ in range(tries))
        candidate.tries += tries
        return candidate

    pool = [tried(Candidate(_random(rng)), 1) for _ in range(plans)]
    share = max(plans // (2 * ROUNDS * LEADERS), 1)
    for _ in range(ROUNDS):
        for leader in sorted(pool, key=lambda each: -each.rating)[:LEADERS]:
            if leader.goals == 0:
                pool += [tried(Candidate(_random(rng)), 1) for _ in range(2 * share)]
            else:
                pool += [tried(Candidate(_varied(leader.plan, rng)), 1) for _ in range(share)]
                tried(leader, share)
    finalists = sorted(pool, key=lambda each: -each.rating)[:LEADERS]
    return max((tried(each, 2 * share * (each.goals > 0)) for each in finalists), key=lambda each: each.rating).plan


def _random(rng: Random) -> Plan:
    return Plan(**{name: rng.uniform(each.low, each.high) for name, each in Plan.settings.items()})


def _varied(plan: Plan, rng: Random) -> Plan:
    """About half of the settings change."""
    varied = plan.copy()
    for name, each in Plan.settings.items():
        change = rng.gauss(0.0, VARIATION * (each.high - each.low)) * rng.getrandbits(1)
        setattr(varied, name, clamp(getattr(plan, name) + change, each.low, each.high))
    return varied
