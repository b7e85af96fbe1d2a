"""Standings and head-to-head figures, from one pass over the games."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from soccer_sim.report.significance import RISK, mean_interval, share_interval, sign_test
from soccer_sim.tournament.ratings import circles, ratings
from soccer_sim.tournament.round_robin import Game, RoundRobin

POINTS = {"wins": 3, "draws": 1}
COLUMNS = ("played", "wins", "draws", "losses", "goals_for", "goals_against")
PER_GAME = ("shots", "passes", "saves", "own_goals", "possession")


def summarise(tournament: RoundRobin, results: Iterable[tuple[Game, Any]]) -> dict[str, Any]:
    """What `soccer tournament --json` prints."""
    totals: dict[str, Counter[str]] = {label: Counter() for label in tournament.teams}
    scores: dict[tuple[str, str], Counter[tuple[int, int]]] = {pair: Counter() for pair in tournament.pairs}
    for game, result in results:
        for side, (team, opponent) in enumerate([(game.red, game.blue), (game.blue, game.red)]):
            scored, conceded = result["score"][side], result["score"][1 - side]
            outcome = "wins" if scored > conceded else "losses" if scored < conceded else "draws"
            totals[team].update({"played": 1, outcome: 1, "goals_for": scored, "goals_against": conceded})
            totals[team].update({name: result["stats"][name][side] for name in PER_GAME})
            if (team, opponent) in scores:
                scores[team, opponent][scored, conceded] += 1
    teams, pairs = list(tournament.teams), [_pair(pair, counts, len(scores)) for pair, counts in scores.items()]
    return {
        "teams": teams,
        "games": tournament.games,
        "seed": tournament.seed,
        "duration": tournament.duration,
        "standings": sorted((_standing(*each) for each in totals.items()), key=_rank),
        "equal_games": len({counts.total() for counts in scores.values()}) == 1,
        "pairs": pairs,
        "ratings": ratings(teams, pairs),
        "circles": circles(teams, pairs),
    }


def _standing(team: str, total: Counter[str]) -> dict[str, Any]:
    return {
        "team": team,
        **{name: total[name] for name in COLUMNS},
        "points": sum(total[outcome] * worth for outcome, worth in POINTS.items()),
        "per_game": {name: round(total[name] / max(total["played"], 1), 3) for name in PER_GAME},
    }


def _rank(standing: dict[str, Any]) -> tuple[int, int, int]:
    return -standing["points"], standing["goals_against"] - standing["goals_for"], -standing["goals_for"]


def _pair(teams: tuple[str, str], scores: Counter[tuple[int, int]], pairs: int) -> dict[str, Any]:
    """Shares and margins are the first team's."""
    margins: Counter[int] = Counter()
    for (scored, conceded), times in scores.items():
        margins[scored - conceded] += times
    wins, losses = (sum(times for margin, times in margins.items() if margin * way > 0) for way in (1, -1))
    goals = [sum(score[side] * times for score, times in scores.items()) for side in (0, 1)]
    p = sign_test(wins, losses, pairs)
    return {
        "teams": list(teams),
        "wins": [wins, losses],
        "draws": margins[0],
        "goals": goals,
        "win_share": wins / (wins + losses) if wins + losses else None,
        "win_share_interval": share_interval(wins, losses, pairs),
        "margin": (goals[0] - goals[1]) / scores.total() if scores else None,
        "margin_interval": mean_interval(list(margins.elements()), pairs),
        "margins": [[margin, times] for margin, times in sorted(margins.items())],
        "p": p,
        "p_uncorrected": sign_test(wins, losses),
        "better": teams[wins < losses] if p < RISK else None,
    }
