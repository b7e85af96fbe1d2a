"""How reports write figures, and the colours of their plots."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from soccer_brains.pitch import Pitch
from soccer_sim.report.plots import Figure, is_narrow

BLUE, ORANGE, GREEN, PINK, GREY = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#6e7781"
P_VALUE = "p is the chance of so large a difference between equals, and under 0.05 it counts as settled."
MAX_NAMED = 4


def listed(names: Sequence[str]) -> str:
    """The names as a sentence has them. A long list is cut short."""
    *others, last = (
        names if len(names) <= MAX_NAMED else [*names[: MAX_NAMED - 1], f"{len(names) - MAX_NAMED + 1} more"]
    )
    return f"{', '.join(others)} and {last}" if others else last


def pitch_text(name: str, pitch: Pitch) -> str:
    size = f"{pitch.length:g} by {pitch.width:g} m"
    return f"{name} ({pitch.players} a side, {size}, {pitch.rules.name.name.lower()} rules)"


def byte_order_mark(texts: Iterable[str]) -> str:
    """What a CSV file with those texts starts with. Without the mark, Excel does not read accents as UTF-8."""
    return "" if all(text.isascii() for text in texts) else "\ufeff"


def as_text(name: str) -> str:
    """Keep a spreadsheet from taking a name for a formula. In many countries it starts a cell at a semicolon too."""
    return re.sub(r'(^|;)(?=[\s"]*[-=+@])', r"\1'", name)


def shown(number: float | None, form: str) -> str:
    return "-" if number is None else format(number, form)


def with_interval(figure: Mapping[str, Any], form: str = "+.2f") -> str:
    """Format a figure's `mean`, and its `interval` if it has one."""
    mean, interval = shown(figure["mean"], form), figure["interval"]
    return f"{mean} ({interval[0]:{form}} to {interval[1]:{form}})" if interval else mean


def legend_below(figure: Figure, *entries: Any) -> None:
    """One legend for the whole figure. `entries` are its handles and labels; by default, all that have a label."""
    columns = 2 if is_narrow(figure) else 4
    figure.legend(*entries, loc="upper center", bbox_to_anchor=(0.5, 0), ncol=columns, frameon=False)


def constants_text(constants: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {number:g}" for name, number in constants.items())
