"""Seeded random streams that give the same numbers compiled and interpreted."""

import math
import random

from soccer_brains.native import Record

MODULUS = 2**31 - 1  # Park and Miller's generator: its products fit 64 bits.
MULTIPLIER = 48271


class Dice(Record):
    state: int


def new_dice(seed: int, owner: str) -> Dice:
    """The stream of one owner in the match with that seed."""
    return Dice(state=1 + int(random.Random(f"{seed}/{owner}").random() * (MODULUS - 1)))


def uniform(dice: Dice) -> float:
    """A number between 0 and 1, neither included."""
    dice.state = dice.state * MULTIPLIER % MODULUS
    return dice.state / MODULUS


def normal(dice: Dice) -> float:
    return math.sqrt(-2.0 * math.log(uniform(dice))) * math.cos(math.tau * uniform(dice))
