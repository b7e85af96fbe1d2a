"""How far a pair's results can be trusted. Each of `pairs` comparisons gets an equal share of the risk (Bonferroni).

scipy.special gives the distributions that scipy.stats would, and loads in a third of the time.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from statistics import fmean, stdev
from typing import Any

from scipy import special

RISK = 0.05  # That any interval of one kind misses, or that any pair of equal teams is told apart.


def sign_test(wins: int, losses: int, pairs: int = 1) -> float:
    """The exact two-sided p-value of "each is as likely to win"."""
    return min(1.0, 2 * pairs * float(special.bdtr(min(wins, losses), wins + losses, 0.5))) if wins + losses else 1.0


def share_interval(wins: int, losses: int, pairs: int = 1) -> list[float]:
    """Clopper and Pearson's interval for the chance of winning a game that is not drawn.

    It leaves out one half exactly when the sign test is significant.
    """
    tail = RISK / pairs / 2
    low = special.betaincinv(wins, losses + 1, tail) if wins else 0.0
    high = special.betaincinv(wins + 1, losses, 1 - tail) if losses else 1.0
    return [float(low), float(high)]


def mean_interval(counts: Mapping[Any, int], pairs: int = 1) -> list[float] | None:
    """Student's interval for the mean of values that were seen so many times each. It takes two values."""
    size = sum(counts.values())
    if size < 2:
        return None
    mean = sum(each * times for each, times in counts.items()) / size
    variance = sum((each - mean) ** 2 * times for each, times in counts.items()) / (size - 1)
    reach = float(special.stdtrit(size - 1, 1 - RISK / pairs / 2)) * math.sqrt(variance / size)
    return [mean - reach, mean + reach]


def t_test(samples: Iterable[float]) -> dict[str, Any]:
    """The `mean`, with Student's `interval` and two-sided `p` against a mean of nothing."""
    values = list(samples)
    mean = fmean(values) if values else 0.0
    if len(set(values)) < 2:  # With no spread to go by, only the signs count.
        return {"mean": mean, "interval": None, "p": sign_test(len(values) if mean else 0, 0)}
    t = abs(mean) * math.sqrt(len(values)) / stdev(values)
    return {
        "mean": mean,
        "interval": mean_interval(Counter(values)),
        "p": 2 * float(special.stdtr(len(values) - 1, -t)),
    }
