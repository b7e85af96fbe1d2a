"""A tournament's games, one by one: as a list in its report, and as a CSV file."""

import csv
import heapq
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any
from urllib.parse import urlencode

from soccer_sim.report import Cell, Report
from soccer_sim.report.style import as_text, byte_order_mark
from soccer_sim.tournament.round_robin import Game
from soccer_sim.tournament.summary import PER_GAME

MAX_LISTED = 2000
MARKED = 3  # Of the closest games, and of the most lopsided.

Played = tuple[Game, Any]


def link(game: Game) -> str:
    """The address at which `soccer replay` plays the game, if its tournament has a folder."""
    return f"game?{urlencode({'red': game.red, 'blue': game.blue, 'seed': game.seed})}" if game.replay else ""


def add_list(page: Report, results: Iterable[Played]) -> None:
    """The marked games come first. `results` is read several times."""
    count = sum(1 for _ in results)
    few = min(MARKED, count // 2)
    closest, widest = (pick(few, results, key=_imbalance) for pick in (heapq.nsmallest, heapq.nlargest))
    marks = {}
    if few and _imbalance(closest[0]) < _imbalance(widest[0]):
        marks = {game: "closest" for game, _ in closest}
        marks |= {game: "most lopsided" for game, _ in widest if game not in marks}
    marked = {game: result for game, result in closest + widest if game in marks}
    listed = [*marked.items(), *islice((each for each in results if each[0] not in marks), MAX_LISTED - len(marks))]
    note = "Margin is the winner's lead in goals. Click a heading to sort."
    if listed and listed[0][0].replay:
        note += " Run `soccer replay DIR` on this tournament's folder, and a click on a score plays that game."
    if count > len(listed):
        note += f" Only {len(listed):,} of the {count:,} games are listed; games.csv has them all."
    header = ["red", "blue", "score", "margin", "marked", "shots", "red's possession", "seed"]
    page.table("Games", header, (_row(*each, marks.get(each[0], "")) for each in listed), 2, note, listing=True)


def _imbalance(played: Played) -> tuple[int, int]:
    """The margin in goals, and then in shots."""
    (red, blue), (red_shots, blue_shots) = played[1]["score"], played[1]["stats"]["shots"]
    return abs(red - blue), abs(red_shots - blue_shots)


def _row(game: Game, result: Any, mark: str) -> list[Any]:
    (red, blue), stats = result["score"], result["stats"]
    score = Cell(f"{red}-{blue}", link(game), red - blue)
    shots = Cell("{}-{}".format(*stats["shots"]), order=sum(stats["shots"]))
    return [game.red, game.blue, score, abs(red - blue), mark, shots, f"{stats['possession'][0]:.0%}", game.seed]


def spreadsheet(results: Iterable[Played]) -> Iterator[str]:
    """The lines of a CSV file with a row for each finished game."""
    counted = [f"{side}_{name}" for name in ("goals", *PER_GAME) for side in ("red", "blue")]
    mark = byte_order_mark(f"{game.red}{game.blue}{game.replay}" for game, _ in results)
    yield mark + _line(["red", "blue", "seed", *counted, "deadlocks", "trace", "replay"])
    yield from (_line(_cells(*each)) for each in results)


def _cells(game: Game, result: Any) -> list[Any]:
    stats = result["stats"]
    counts = [*result["score"], *(each for name in PER_GAME for each in stats[name]), stats["deadlocks"]]
    return [as_text(game.red), as_text(game.blue), game.seed, *counts, result["trace"], game.replay]


def _line(cells: list[Any]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(cells)
    return line.getvalue()
