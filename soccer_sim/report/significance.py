"""Tests of significance. Each of `pairs` comparisons gets an equal share of the risk (Bonferroni).

scipy.stats is slow to load, so it is imported on use.
"""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

RISK = 0.05  # The family-wise error rate of the tests and intervals.


def sign_test(wins: int, losses: int, pairs: int = 1) -> float:
    """The exact two-sided p-value of "each is as likely to win"."""
    from scipy.stats import binomtest

    return min(1.0, pairs * float(binomtest(wins, wins + losses).pvalue)) if wins + losses else 1.0


def share_interval(wins: int, losses: int, pairs: int = 1) -> list[float]:
    """Clopper and Pearson's interval for the share of wins. It excludes 1/2 when the sign test is significant."""
    from scipy.stats import binomtest

    ends = binomtest(wins, wins + losses).proportion_ci(1 - RISK / pairs) if wins + losses else (0, 1)
    return list(map(float, ends))


def mean_interval(values: Sequence[float], pairs: int = 1, least: float = -math.inf) -> list[float] | None:
    """Student's interval for the mean, or None for fewer than two values. It stops at the `least` possible mean."""
    from scipy.stats import sem, t

    if len(values) < 2:
        return None
    ends = t.interval(1 - RISK / pairs, len(values) - 1)
    return [max(fmean(values) + float(end * sem(values)), least) for end in ends]


def t_test(samples: Iterable[float]) -> dict[str, Any]:
    """The `mean`, with Student's `interval` and two-sided `p` against a mean of zero."""
    from scipy.stats import ttest_1samp

    values = list(samples)
    mean = fmean(values) if values else 0.0
    if len(set(values)) < 2:  # Without a variance, only the signs count.
        return {"mean": mean, "interval": None, "p": sign_test(len(values) if mean else 0, 0)}
    return {"mean": mean, "interval": mean_interval(values), "p": float(ttest_1samp(values, 0.0).pvalue)}
