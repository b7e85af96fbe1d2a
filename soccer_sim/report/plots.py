"""Draws each plot twice, for a wide screen and for a phone, so that its text is about the same size on both."""

import base64
import io
import math
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from matplotlib.figure import Figure
else:
    Figure = Any  # matplotlib is slow to load, so it is imported only to draw.

NARROW = 3.8  # The width of a figure on a phone, in inches.
LETTERS = 11  # How many fit an inch.
LINE = 0.18  # The height of a line of text, in inches.
STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "report",  # The same results give the same page.
    "axes.spines.top": False,
    "axes.spines.right": False,
}


class Plot(NamedTuple):
    caption: str
    draw: Callable[[Figure], object]
    size: tuple[float, float]
    note: str = ""


def is_narrow(figure: Figure) -> bool:
    return figure.get_figwidth() <= NARROW


def panels(
    figure: Figure, count: int, columns: int, on_phone: int = 1, shrink: float = 1.0, **options: Any
) -> list[Any]:
    """Axes in reading order, in `columns` columns. A narrow figure has `on_phone`, with rows `shrink` times as high."""
    if is_narrow(figure):
        figure.set_figheight(shrink * figure.get_figheight() / math.ceil(count / columns) * math.ceil(count / on_phone))
        columns = on_phone
    grid = list(figure.subplots(math.ceil(count / columns), columns, squeeze=False, **options).flat)
    for spare in grid[count:]:
        spare.remove()
    return grid[:count]


def wrapped(text: str, inches: float) -> str:
    """The text in lines of at most that width. A Chinese character counts as two letters."""
    from rich.console import Console
    from rich.text import Text

    lines = Text(text).wrap(Console(), max(int(inches * LETTERS), 4))
    return "\n".join(line.plain.rstrip() for line in lines)


def images(plot: Plot) -> tuple[str, str]:
    """The wide image and the narrow one, as addresses that hold their data."""
    return _image(plot, plot.size[0]), _image(plot, NARROW)


def _image(plot: Plot, width: float) -> str:
    import matplotlib.figure
    from matplotlib.text import Text

    svg = io.BytesIO()
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The browser sets the text, in its own fonts.
        figure = matplotlib.figure.Figure(figsize=(width, plot.size[1]), layout="constrained")
        plot.draw(figure)
        for axes in figure.axes:
            _wrap_labels(figure, axes)
        for text in figure.findobj(Text):
            text.set_parse_math(False)  # A team's name may hold a $.
        figure.savefig(svg, format="svg", bbox_inches="tight", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"


def _wrap_labels(figure: Figure, axes: Any) -> None:
    """Break titles and the names of rows that would squeeze the plot, and make room for their lines."""
    width = figure.get_figwidth() * axes.get_position().width
    for place in ("left", "center"):
        if title := axes.get_title(place):
            axes.set_title(wrapped(title, width * 1.1), loc=place, fontsize="medium")
    names = [label.get_text() for label in axes.get_yticklabels()]
    short = [wrapped(name, 0.4 * figure.get_figwidth()) for name in names]
    if short != names:
        axes.set_yticks(axes.get_yticks(), short)
        lines = max(name.count("\n") for name in short) + 1.5
        figure.set_figheight(max(figure.get_figheight(), 0.8 + LINE * lines * len(short)))
        width *= 0.7
    axes.set_xlabel(wrapped(axes.get_xlabel(), width))
