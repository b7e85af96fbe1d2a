"""What the pairs' results say about all the teams together: ratings, and circles that no ranking can describe."""

import math
from collections.abc import Sequence
from typing import Any

from soccer_sim.report.significance import RISK

ELO = 400 / math.log(10)  # Rating points for each unit of log odds.
AVERAGE = 1500.0
MAX_CIRCLES = 20
MAX_STEPS = 100


def ratings(teams: Sequence[str], pairs: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Bradley and Terry's ratings on Elo's scale, best first, with intervals from the likelihood's curvature.

    A draw is half a win. Each team also gets one draw, shared among its opponents, so that an unbeaten team's rating
    is finite.
    """
    import numpy as np
    from scipy.special import expit, ndtri

    points = (1 - np.eye(len(teams))) / (2 * (len(teams) - 1))  # The row's team's, against the column's.
    for pair in pairs:
        first, second = map(teams.index, pair["teams"])
        points[[first, second], [second, first]] += np.add(pair["wins"], pair["draws"] / 2)
    games, strengths = points + points.T, np.zeros(len(teams))
    for _ in range(MAX_STEPS):  # Newton's method. The pseudo-inverse keeps the mean at zero.
        chances = expit(strengths[:, None] - strengths)
        weights = games * chances * chances.T
        covariance = np.linalg.pinv(np.diag(weights.sum(1)) - weights, 1e-12, hermitian=True)
        step = covariance @ (points - games * chances).sum(1)
        strengths += step / max(1.0, abs(step).max())
        if abs(step).max() < 1e-9:
            break
    margins = ndtri(1 - RISK / 2) * np.sqrt(np.diag(covariance))
    ends = (AVERAGE + ELO * np.stack([strengths, strengths - margins, strengths + margins], 1)).round(1).tolist()
    rated = [{"team": team, "rating": mean, "interval": ends} for team, (mean, *ends) in zip(teams, ends, strict=True)]
    return sorted(rated, key=lambda each: -each["rating"])


def circles(teams: Sequence[str], pairs: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Lists of teams in which each beat the next, and the last beat the first. Those with every link settled lead."""
    won = [pair for pair in pairs if pair["wins"][0] != pair["wins"][1]]
    settled = _shortest_circles(teams, [pair for pair in won if pair["better"]])
    found = [*settled, *(circle for circle in _shortest_circles(teams, won) if circle not in settled)]
    return [{"teams": [teams[each] for each in one], "settled": one in settled} for one in found[:MAX_CIRCLES]]


def _shortest_circles(teams: Sequence[str], pairs: Sequence[dict[str, Any]]) -> list[tuple[int, ...]]:
    """The shortest circle through each pair's result, if there is one."""
    import numpy as np
    from scipy.sparse.csgraph import shortest_path

    beats = np.zeros((len(teams), len(teams)))
    for pair in pairs:
        winner, loser = map(teams.index, pair["teams"][:: 1 if pair["wins"][0] > pair["wins"][1] else -1])
        beats[winner, loser] = 1
    lengths, before = shortest_path(beats, return_predecessors=True)
    found = set()
    for winner, loser in np.argwhere(np.isfinite(lengths.T) * beats).tolist():
        circle = [winner]
        while circle[0] != loser:
            circle.insert(0, int(before[loser, circle[0]]))
        start = circle.index(min(circle))
        found.add((*circle[start:], *circle[:start]))
    return sorted(found, key=lambda circle: (len(circle), circle))
