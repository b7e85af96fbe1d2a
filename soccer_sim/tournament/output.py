"""A tournament's report."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from soccer_sim.report import Figure, Report
from soccer_sim.report.plots import LINE, wrapped
from soccer_sim.report.style import BLUE, GREY, ORANGE, P_VALUE, listed, shown, with_interval
from soccer_sim.tournament import games
from soccer_sim.tournament.ratings import AVERAGE
from soccer_sim.tournament.round_robin import RoundRobin
from soccer_sim.tournament.summary import COLUMNS, PER_GAME

FIRST, SECOND, NEITHER = BLUE, ORANGE, GREY  # Colours of the side that a result favours.
ROW_HEIGHT = 0.35  # Inches.
NAMED_IN_TITLE = 60  # Letters. Longer lists of teams are only counted.


def report(summary: dict[str, Any], results: Iterable[games.Played] = ()) -> Report:
    teams, pairs = summary["teams"], summary["pairs"]
    names = ", ".join(teams)
    page = Report(f"Tournament: {names}" if len(names) <= NAMED_IN_TITLE else f"Tournament of {len(teams)} teams")
    page.conclude(_who_is_better(summary))
    if settled := [circle for circle in summary["circles"] if circle["settled"]]:
        page.conclude(f"No ranking tells the whole story: {_circle_text(settled[0])}.")
    if not summary["equal_games"]:
        page.conclude("Some pairs finished fewer games than others, so points do not compare fairly. Go by the pairs.")
    page.played(games=f"{summary['games']:,} for each pair", duration=f"{summary['duration']:g} s")
    page.played(seed=summary["seed"])
    _add_standings(page, summary)
    correction = f" Both are corrected for {len(pairs)} pairs (Bonferroni)." if len(pairs) > 1 else ""
    note = (
        "Wins and goals are the first team's, then the second's. Win share is the first team's, of the games not "
        f"drawn. {P_VALUE} It is from an exact sign test, as is the interval.{correction}"
    )
    header = ["pair", "better", "wins", "draws", "goals", "win share", "95% interval", "p"]
    page.table("Pairs", header, map(_pair_row, pairs), 2, note)
    if summary["circles"]:
        rows = ([_circle_text(each), "yes" if each["settled"] else "no: may be chance"] for each in summary["circles"])
        note = "Each team won more games against the next than it lost. Ratings cannot show that."
        page.table("Circles", ["circle", "every link settled"], rows, note=note)
    size = (8, 0.9 + ROW_HEIGHT * len(pairs))
    page.plot("Win share, with its 95% interval", partial(_draw_shares, pairs), size, "Grey is not settled.")
    note = "Bars count the games with each margin. The dot is the mean, with its 95% interval."
    page.plot("Winning margins", partial(_draw_margins, pairs), size, note)
    games.add_list(page, results)
    return page


def add_studies(page: Report, tournament: RoundRobin, results: Iterable[games.Played]) -> None:
    """Add each team's maps over all its games, which must have been played with `maps`."""
    from soccer_sim.data.output import add_maps
    from soccer_sim.data.study import TeamStudy

    teams = {label: TeamStudy(tournament.pitch) for label in tournament.teams}
    for game, result in results:
        for label, side in zip((game.red, game.blue), result["study"], strict=True):
            teams[label].add(side)
    add_maps(page, teams, tournament.duration)


def _who_is_better(summary: dict[str, Any]) -> str:
    pairs, leader = summary["pairs"], summary["ratings"][0]["team"]
    if not any(each["played"] for each in summary["standings"]):
        return "No game was finished, so nothing is settled."
    if len(pairs) == 1:
        [pair] = pairs
        order = 1 if pair["teams"][0] == leader else -1
        (_, other), (wins, losses) = pair["teams"][::order], pair["wins"][::order]
        record = f"won {wins:,}, drew {pair['draws']:,} and lost {losses:,}"
        if pair["better"]:
            return f"{leader} is better than {other}: it {record}, which is too many wins for chance."
        return f"It is not settled whether {leader} or {other} is better: {leader} {record}, which may be chance."
    its = {other: pair["better"] for pair in pairs for other in pair["teams"] if leader in pair["teams"]}
    del its[leader]
    if set(its.values()) == {leader}:
        return f"{leader} is the best: it beat each of the others too often for chance."
    groups = {
        "is better than": [other for other, better in its.items() if better == leader],
        "is worse than": [other for other, better in its.items() if better == other],
        "cannot yet be told from": [other for other, better in its.items() if better is None],
    }
    verdicts = "; it ".join(f"{verdict} {listed(others)}" for verdict, others in groups.items() if others)
    return f"No team is shown to be the best. {leader} has the highest rating: it {verdicts}."


def _circle_text(circle: dict[str, Any]) -> str:
    return " beats ".join([*circle["teams"], circle["teams"][0]])


def _add_standings(page: Report, summary: dict[str, Any]) -> None:
    standings = summary["standings"]
    rated = {each["team"]: with_interval({**each, "mean": each["rating"]}, ".0f") for each in summary["ratings"]}
    page.table(
        "Standings" if summary["equal_games"] else "Standings, over unequal games",
        ["team", "points", "played", "won", "drawn", "lost", "goals for", "against", "rating (95% interval)"],
        ([*(each[name] for name in ("team", "points", *COLUMNS)), rated[each["team"]]] for each in standings),
        note=f"A win gives 3 points and a draw 1. Ratings are on Elo's scale, where these teams average {AVERAGE:.0f} "
        "and a team that is 200 ahead wins three games in four.",
    )
    page.table(
        "Per game",
        ["team", *(name.replace("_", " ") for name in PER_GAME)],
        ([each["team"], *(_mean(*figure) for figure in each["per_game"].items())] for each in standings),
        note="Passes are those completed. Possession is the share of time in which the team touched the ball last.",
    )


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


def _pair_axes(figure: Figure, pairs: list[dict[str, Any]], level: float, meaning: str) -> tuple[Any, Any]:
    """The axes, and each pair with its row's height on them. Each team is named on the side that favours it."""
    names = [[wrapped(team, 0.45 * figure.get_figwidth()) for team in pair["teams"]] for pair in pairs]
    lines = max(name.count("\n") + 1 for both in names for name in both)
    spacing = ROW_HEIGHT + LINE * lines  # Inches from row to row.
    figure.set_figheight(0.9 + spacing * len(pairs))
    axes, rows = figure.subplots(), [row * spacing for row in range(len(pairs))]
    axes.set(xlabel=meaning, yticks=[], ylim=(rows[-1] + ROW_HEIGHT / 2, ROW_HEIGHT / 2 - spacing))
    axes.spines["left"].set_visible(False)
    axes.axvline(level, color=NEITHER, linewidth=1, zorder=0)
    for row, both in zip(rows, names, strict=True):
        axes.axhline(row + ROW_HEIGHT / 2, color="#d8dee4", linewidth=0.8, zorder=0)
        for name, x, edge in zip(both, (1, 0), ("right", "left"), strict=True):
            axes.text(x, row - ROW_HEIGHT / 2.5, name, ha=edge, va="bottom", transform=axes.get_yaxis_transform())
    return axes, zip(rows, pairs, strict=True)


def _colour(lead: float) -> str:
    return FIRST if lead > 0 else SECOND if lead < 0 else NEITHER


def _draw_shares(pairs: list[dict[str, Any]], figure: Figure) -> None:
    axes, rows = _pair_axes(figure, pairs, 50, "games won by the team on the right, of those not drawn (%)")
    axes.set_xlim(-2, 102)
    for row, pair in rows:
        colour = _colour(pair["wins"][0] - pair["wins"][1] if pair["better"] else 0)
        axes.plot([100 * end for end in pair["win_share_interval"]], [row, row], color=colour, linewidth=2)
        if pair["win_share"] is not None:
            axes.plot(100 * pair["win_share"], row, "o", color=colour)


def _draw_margins(pairs: list[dict[str, Any]], figure: Figure) -> None:
    axes, rows = _pair_axes(figure, pairs, 0, "lead of the team on the right, in goals")
    widest = 1 + max((abs(margin) for pair in pairs for margin, _ in pair["margins"]), default=0)
    axes.set_xlim(-widest, widest)
    axes.locator_params("x", integer=True)
    for row, pair in rows:
        if not pair["margins"]:
            continue
        floor, (margins, times) = row + 0.35 * ROW_HEIGHT, zip(*pair["margins"], strict=True)
        heights = [-0.7 * ROW_HEIGHT * each / max(times) for each in times]
        axes.bar(margins, heights, 0.85, floor, color=[_colour(margin) for margin in margins], alpha=0.5)
        axes.plot(pair["margin_interval"] or [pair["margin"]] * 2, [floor] * 2, color="black", linewidth=2)
        axes.plot(pair["margin"], floor, "o", color="black", markersize=4)
