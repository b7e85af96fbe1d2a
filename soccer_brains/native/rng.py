"""Seeded random streams that give the same numbers compiled and interpreted."""

import math
import random

from soccer_brains.native import Record

MODULUS = 2**31 - 1  # Park and Miller's generator: its products fit 64 bits.
MULTIPLIER = 48271


class Rng(Record):
    state: int


def new_rng(seed: int, owner: str) -> Rng:
    """The stream of one owner in the match with that seed."""
    return Rng(state=1 + int(random.Random(f"{seed}/{owner}").random() * (MODULUS - 1)))


def uniform(rng: Rng) -> float:
    """A number between 0 and 1, neither included."""
    rng.state = rng.state * MULTIPLIER % MODULUS
    return rng.state / MODULUS


def normal(rng: Rng) -> float:
    return math.sqrt(-2.0 * math.log(uniform(rng))) * math.cos(math.tau * uniform(rng))
