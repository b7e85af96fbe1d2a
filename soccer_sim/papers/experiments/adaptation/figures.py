"""The tables and drawings that the experiments share."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from soccer_brains.pitch import Pitch
from soccer_sim.papers.experiments.adaptation.arms import Summary
from soccer_sim.report import Report
from soccer_sim.report.significance import RISK
from soccer_sim.report.style import BLUE, GREY, ORANGE, with_interval

if TYPE_CHECKING:
    from matplotlib.figure import Figure

VERDICTS = {"helps": BLUE, "hurts": ORANGE, "not shown": GREY}


def new_report(title: str, summary: Summary, method: str) -> Report:
    page = Report(title)
    page.text(
        f"{method} Each version of {summary['team']} plays the same {summary['games']:,} games of "
        f"{summary['duration']:g} s against each opponent, with {summary['senses']} senses and seed {summary['seed']}. "
        "Each p-value is two-sided, and for its own row alone."
    )
    return page


def p_text(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def noted(record: Summary, name: str, form: str = ".0%") -> str:
    return format(record["notes"][name]["mean"], form) if name in record["notes"] else "-"


def win_share(record: Summary) -> str:
    return f"{record['wins'] / record['games']:.1%}"


def goals(record: Summary) -> str:
    return f"{record['scored']:.1f}:{record['conceded']:.1f}"


def verdict(gain: Summary) -> str:
    return "not shown" if gain["p"] >= RISK else "helps" if gain["mean"] > 0 else "hurts"


def add_effects(page: Report, caption: str, effects: Sequence[Summary]) -> None:
    """A table of the effects, and a plot."""
    rows = []
    for each in effects:
        records, gain = (each["baseline"], each["result"]), each["gain"]
        wins = [" to ".join(map(win_share, records)), p_text(each["wins_p"])]
        scores = [" to ".join(map(goals, records)), with_interval(gain), p_text(gain["p"])]
        rows.append([each["arm"], each["against"], *wins, *scores, verdict(gain)])
    page.table(caption, ["", "against", "wins", "p", "goals", "gain in goal difference", "p", "effect"], rows, labels=2)
    page.plot("Gain in goal difference, with 95% intervals", partial(_draw_gains, effects), (8, 1 + 0.3 * len(rows)))


def _draw_gains(effects: Sequence[Summary], figure: "Figure") -> None:
    axes = figure.subplots()
    axes.axvline(0, color="black", linewidth=0.8)
    for row, each in enumerate(effects):
        draw_estimate(axes, row, each["gain"], VERDICTS[verdict(each["gain"])])
    axes.set_yticks(range(len(effects)), [f"{each['arm']}, against {each['against']}" for each in effects])
    axes.set(xlabel="goals a game", ylim=(len(effects) - 0.5, -0.5))


def draw_estimate(axes: Any, row: int, figure: Summary, colour: str) -> None:
    axes.plot(figure["mean"], row, "o", color=colour)
    if figure["interval"]:
        axes.plot(figure["interval"], [row, row], color=colour)


def draw_pitch(axes: Any, pitch: Pitch) -> None:
    """Its lines, with the team attacking to the right."""
    end, side, area = pitch.length / 2, pitch.width / 2, pitch.penalty_area
    line = partial(axes.plot, color=GREY, linewidth=1, clip_on=False)
    line([0, end, end, -end, -end, 0, 0], [side, side, -side, -side, side, side, -side])
    for x, front in ((end, end - area.depth), (-end, area.depth - end)):
        line([x, front, front, x], [-area.width / 2, -area.width / 2, area.width / 2, area.width / 2])
        line([x, x], [-pitch.goal.width / 2, pitch.goal.width / 2], color="black", linewidth=3)
    axes.set(aspect="equal", xlim=(-end, end), ylim=(-side, side))
    axes.set_axis_off()
