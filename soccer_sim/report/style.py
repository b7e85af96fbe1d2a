"""How reports write figures, and the colours of their plots."""

from collections.abc import Mapping
from typing import Any

from soccer_sim.report import Figure

BLUE, ORANGE, GREEN, PINK, GREY = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#6e7781"


def shown(number: float | None, form: str) -> str:
    return "-" if number is None else format(number, form)


def with_interval(figure: Mapping[str, Any], form: str = "+.2f") -> str:
    """Format a figure's `mean`, and its `interval` if it has one."""
    mean, interval = shown(figure["mean"], form), figure["interval"]
    return f"{mean} ({interval[0]:{form}} to {interval[1]:{form}})" if interval else mean


def legend_below(figure: Figure, *entries: Any) -> None:
    """One legend for the whole figure. `entries` are its handles and labels; by default, all that have a label."""
    figure.legend(*entries, loc="upper center", bbox_to_anchor=(0.5, 0), ncol=4, frameon=False)
