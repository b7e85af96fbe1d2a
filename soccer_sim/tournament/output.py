"""A tournament's report, and its games as a CSV file."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from soccer_sim.report import Figure, Report
from soccer_sim.report.style import BLUE, GREY, ORANGE, shown
from soccer_sim.tournament.round_robin import Game
from soccer_sim.tournament.summary import COLUMNS, PER_GAME

FIRST, SECOND, NEITHER = BLUE, ORANGE, GREY  # Colours of the side that a result favours.
ROW_HEIGHT = 0.35  # Inches.


def report(summary: dict[str, Any]) -> Report:
    standings, pairs = summary["standings"], summary["pairs"]
    page = Report(f"Tournament: {', '.join(summary['teams'])}")
    page.text(f"Games per pair: {summary['games']}. Playing time: {summary['duration']:g} s. Seed: {summary['seed']}.")
    if not summary["equal_games"]:
        page.text("Some pairs finished fewer games than others, so points do not compare fairly. Go by the pairs.")
    page.table(
        "Standings" if summary["equal_games"] else "Standings, over unequal games",
        ["team", "played", "won", "drawn", "lost", "for", "against", "points"],
        ([each[name] for name in ("team", *COLUMNS, "points")] for each in standings),
    )
    page.table(
        "Per game",
        ["team", *(name.replace("_", " ") for name in PER_GAME)],
        ([each["team"], *(_mean(*figure) for figure in each["per_game"].items())] for each in standings),
    )
    header = ["pair", "better", "wins", "draws", "goals", "win share", "95% interval", "p"]
    page.table("Pairs", header, map(_pair_row, pairs), labels=2)
    correction = f"\nIntervals and p are corrected for {len(pairs)} pairs (Bonferroni)." if len(pairs) > 1 else ""
    page.text(f"Win share is the first team's, of the games not drawn. p is from an exact sign test.{correction}")
    size = (8, 0.9 + ROW_HEIGHT * len(pairs))
    page.plot("Win share, with its 95% interval", partial(_draw_shares, pairs), size)
    page.plot("Winning margins: games at each, and the mean with its 95% interval", partial(_draw_margins, pairs), size)
    return page


def _mean(name: str, mean: float) -> str:
    return f"{mean:.0%}" if name == "possession" else f"{mean:.1f}"


def _pair_row(pair: dict[str, Any]) -> list[Any]:
    return [
        " v ".join(pair["teams"]),
        pair["better"] or "not settled",
        "{}-{}".format(*pair["wins"]),
        pair["draws"],
        "{}-{}".format(*pair["goals"]),
        shown(pair["win_share"], ".1%"),
        "{:.1%} to {:.1%}".format(*pair["win_share_interval"]),
        f"{pair['p']:.2g}" if pair["p"] >= 1e-9 else "<1e-09",
    ]


def _pair_axes(figure: Figure, pairs: list[dict[str, Any]], level: float, meaning: str) -> Any:
    """A row for each pair, with the first team on the side that favours it."""
    axes = figure.subplots()
    axes.set(xlabel=meaning, ylim=(len(pairs) - 0.5, -0.5))
    axes.set_yticks(range(len(pairs)), [pair["teams"][1] for pair in pairs])
    axes.secondary_yaxis("right").set_yticks(range(len(pairs)), [pair["teams"][0] for pair in pairs])
    axes.axvline(level, color=NEITHER, linewidth=1, zorder=0)
    return axes


def _colour(lead: float) -> str:
    return FIRST if lead > 0 else SECOND if lead < 0 else NEITHER


def _draw_shares(pairs: list[dict[str, Any]], figure: Figure) -> None:
    axes = _pair_axes(figure, pairs, 50, "games won by the team on the right, of those not drawn (%)")
    axes.set_xlim(-2, 102)
    for row, pair in enumerate(pairs):
        colour = _colour(pair["wins"][0] - pair["wins"][1] if pair["better"] else 0)
        axes.plot([100 * end for end in pair["win_share_interval"]], [row, row], color=colour, linewidth=2)
        if pair["win_share"] is not None:
            axes.plot(100 * pair["win_share"], row, "o", color=colour)


def _draw_margins(pairs: list[dict[str, Any]], figure: Figure) -> None:
    axes = _pair_axes(figure, pairs, 0, "lead of the team on the right, in goals")
    axes.locator_params("x", integer=True)
    for row, pair in enumerate(pairs):
        if not pair["margins"]:
            continue
        margins, times = zip(*pair["margins"], strict=True)
        heights = [0.8 * each / max(times) for each in times]
        tops = [row + 0.4 - height for height in heights]
        axes.bar(margins, heights, 0.85, tops, color=[_colour(margin) for margin in margins], alpha=0.5)
        axes.plot(pair["margin_interval"] or [pair["margin"]] * 2, [row + 0.4] * 2, color="black", linewidth=2)
        axes.plot(pair["margin"], row + 0.4, "o", color="black", markersize=4)


def spreadsheet(results: Iterable[tuple[Game, Any]]) -> Iterator[str]:
    """The lines of a CSV file with a row for each finished game."""
    counted = [f"{side}_{name}" for name in ("goals", *PER_GAME) for side in ("red", "blue")]
    yield _line(["red", "blue", "seed", *counted, "deadlocks", "trace", "replay"])
    for game, result in results:
        stats = result["stats"]
        counts = [*result["score"], *(each for name in PER_GAME for each in stats[name]), stats["deadlocks"]]
        yield _line([_as_text(game.red), _as_text(game.blue), game.seed, *counts, result["trace"], game.replay])


def _as_text(name: str) -> str:
    """Keep a spreadsheet from taking a name for a formula. In many countries it starts a cell at a semicolon too."""
    return re.sub(r'(^|;)(?=[\s"]*[-=+@])', r"\1'", name)


def _line(cells: list[Any]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(cells)
    return line.getvalue()
