"""A report of text, tables and plots, for the terminal and as one self-contained page.

report = Report("Keepers")
report.text("1,000 shots at each keeper.")
report.table("Saves", ["keeper", "saved"], [["line", f"{0.61:.0%}"]])
report.plot("Saves by speed", lambda figure: figure.subplots().plot(speeds, rates))
report.print()
page = report.html()
"""

import base64
import io
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from matplotlib.figure import Figure
else:
    Figure = Any  # matplotlib is slow to load, so it is imported only to draw.

PLOT_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "report",  # The same results give the same page.
    "axes.spines.top": False,
    "axes.spines.right": False,
}


class Table(NamedTuple):
    caption: str
    header: list[str]
    rows: list[list[str]]
    labels: int


class Plot(NamedTuple):
    caption: str
    draw: Callable[[Figure], object]
    size: tuple[float, float]


class Report:
    def __init__(self, title: str) -> None:
        self.title = title
        self.parts: list[str | Table | Plot] = []

    def text(self, paragraph: str) -> None:
        self.parts.append(paragraph)

    def table(self, caption: str, header: Sequence[str], rows: Iterable[Sequence[Any]], labels: int = 1) -> None:
        """Cells are shown as `str` gives them. The first `labels` columns are set left, and the rest right."""
        self.parts.append(Table(caption, list(header), [[str(cell) for cell in row] for row in rows], labels))

    def plot(self, caption: str, draw: Callable[[Figure], object], size: tuple[float, float] = (8, 4)) -> None:
        """`draw` gets an empty matplotlib figure of that size in inches, and only if a page is made."""
        self.parts.append(Plot(caption, draw, size))

    def print(self) -> None:
        """Write the text and the tables to standard output. A table is never cut to fit."""
        from rich import box, console, table

        out = console.Console(markup=False, emoji=False, highlight=False, width=1000)
        for index, part in enumerate(part for part in self.parts if not isinstance(part, Plot)):
            if index:
                out.print()
            if isinstance(part, str):
                out.print(part)
                continue
            grid = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
            for column, heading in enumerate(part.header):
                grid.add_column(heading, justify="left" if column < part.labels else "right")
            for row in part.rows:
                grid.add_row(*row)
            out.print(part.caption, style="bold")
            out.print(grid)

    def html(self) -> str:
        import jinja2

        template = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
        page = jinja2.Template(template, autoescape=True, trim_blocks=True, lstrip_blocks=True)
        return page.render(title=self.title, parts=self.parts, image=_image)


def _image(plot: Plot) -> str:
    import matplotlib.figure
    from matplotlib.text import Text

    svg = io.BytesIO()
    with matplotlib.rc_context(PLOT_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The browser sets the text, in its own fonts.
        figure = matplotlib.figure.Figure(figsize=plot.size, layout="constrained")
        plot.draw(figure)
        for text in figure.findobj(Text):
            text.set_parse_math(False)  # A team's name may hold a $.
        figure.savefig(svg, format="svg", bbox_inches="tight", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"
