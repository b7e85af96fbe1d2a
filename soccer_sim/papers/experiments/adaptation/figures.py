"""The tables and drawings that the experiments share."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from soccer_sim.papers.experiments.adaptation.variants import Summary
from soccer_sim.report import Figure, Report
from soccer_sim.report.significance import RISK
from soccer_sim.report.style import BLUE, GREY, ORANGE, P_VALUE, listed, with_interval

EFFECT_COLOURS = {"helps": BLUE, "hurts": ORANGE, "not shown": GREY}


def new_report(title: str, summary: Summary, method: str) -> Report:
    page = Report(title)
    page.conclude(_effects_in_words(summary["effects"]))
    page.played(pitch="aiwc", senses=summary["senses"])
    page.text(
        f"{method} Each version of {summary['team']} plays the same {summary['games']:,} games of "
        f"{summary['duration']:g} s against each opponent, with {summary['senses']} senses and seed {summary['seed']}. "
        "Each p-value is two-sided, and for its own row alone."
    )
    return page


def _effects_in_words(effects: Sequence[Summary]) -> str:
    found: dict[str, list[str]] = {"helps": [], "hurts": [], "not shown": []}
    for each in effects:
        found[conclusion(each["gain"])].append(f"{each['arm']} against {each['against']}")
    shown = [f"What {effect}: {listed(found[effect])}." for effect in ("helps", "hurts") if found[effect]]
    unclear = f"No effect on the goal difference is shown in {len(found['not shown'])} of {len(effects)} comparisons."
    return " ".join([*shown, unclear] if found["not shown"] or not shown else shown)


def p_text(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def noted(record: Summary, name: str, form: str) -> str:
    return format(record["notes"][name]["mean"], form) if name in record["notes"] else "-"


def goals(record: Summary) -> str:
    return f"{record['scored']:.1f}:{record['conceded']:.1f}"


def conclusion(gain: Summary) -> str:
    return "not shown" if gain["p"] >= RISK else "helps" if gain["mean"] > 0 else "hurts"


def add_table(
    page: Report,
    caption: str,
    header: Sequence[str],
    results: Sequence[Summary],
    cells: Callable[[Summary], list[Any]],
    note: str = "",
) -> None:
    """Add a table with a row for each result: the variant, its rival and the `cells`."""
    rows = ([each["arm"], each["against"], *cells(each)] for each in results)
    page.table(caption, ["", "against", *header], rows, 2, note)


def add_effects(page: Report, caption: str, effects: Sequence[Summary]) -> None:
    """Add a table and a plot of the effects."""
    header = ["wins", "p", "goals", "gain in goal difference", "p", "effect"]
    note = (
        "Wins and goals (for:against) are given before and after the change. The gain is in goals a game, with its "
        f"95% interval in brackets. {P_VALUE}"
    )
    add_table(page, caption, header, effects, _effect_cells, note)
    page.plot("Gain in goal difference, with 95% intervals", partial(_draw_gains, effects), (8, 1 + 0.3 * len(effects)))


def _effect_cells(effect: Summary) -> list[str]:
    records, gain = (effect["baseline"], effect["result"]), effect["gain"]
    wins = " to ".join(f"{each['wins'] / each['games']:.1%}" for each in records)
    scores = " to ".join(map(goals, records))
    return [wins, p_text(effect["wins_p"]), scores, with_interval(gain), p_text(gain["p"]), conclusion(gain)]


def _draw_gains(effects: Sequence[Summary], figure: Figure) -> None:
    estimates = [(each["gain"], EFFECT_COLOURS[conclusion(each["gain"])]) for each in effects]
    draw_estimates(figure, effects, estimates, 0).set(xlabel="goals a game")


def draw_estimates(
    figure: Figure, results: Sequence[Summary], estimates: Sequence[tuple[Summary, str]], level: float
) -> Any:
    """Give axes with a row for each result, which shows its estimate in its colour, and a line at `level`."""
    axes = figure.subplots()
    axes.axvline(level, color="black", linewidth=0.8)
    for row, (estimate, colour) in enumerate(estimates):
        axes.plot(estimate["mean"], row, "o", color=colour)
        if estimate["interval"]:
            axes.plot(estimate["interval"], [row, row], color=colour)
    axes.set_yticks(range(len(results)), [f"{each['arm']}, against {each['against']}" for each in results])
    axes.set_ylim(len(results) - 0.5, -0.5)
    return axes


def add_notes(page: Report, caption: str, results: Sequence[Summary], columns: Mapping[str, tuple[str, str]]) -> None:
    """Add a table of what was measured. `columns` gives each heading the name of a note and its format."""
    add_table(page, caption, [*columns], results, lambda each: [noted(each["result"], *c) for c in columns.values()])
