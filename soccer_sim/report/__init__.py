"""A report of text, tables and plots, for the terminal and as one self-contained page.

report = Report("Keepers")
report.conclude("The line keeper saves the most.")
report.played(shots="1,000 at each keeper", seed=3)
report.table("Saves", ["keeper", "saved"], [["line", f"{0.61:.0%}"]], note="Saved is a share of the shots on target.")
report.plot("Saves by speed", lambda figure: figure.subplots().plot(speeds, rates))
report.print()
page = report.html()

Whatever the order of the calls, a report shows its conclusion, then its failures, then what was played.
"""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from soccer_sim.report.plots import Figure, Plot, images

__all__ = ["Cell", "Figure", "Report"]

FAILURES_LISTED = 20


class Cell(NamedTuple):
    """A table's cell that links somewhere, or that sorts by a number other than its text."""

    text: str
    link: str = ""
    order: float | None = None


class Table(NamedTuple):
    caption: str
    header: list[str]
    rows: list[list[Cell]]
    labels: int
    note: str
    listing: bool = False


class Report:
    def __init__(self, title: str) -> None:
        self.title = title
        self.conclusion: list[str] = []
        self.failures: list[Table] = []
        self.facts: dict[str, str] = {}
        self.parts: list[str | Table | Plot] = []

    def conclude(self, sentence: str) -> None:
        """Add to the answer with which the report opens."""
        self.conclusion.append(sentence)

    def played(self, **facts: Any) -> None:
        """State what was played, such as the pitch and the seed. A fact that is stated twice keeps its first value."""
        for name, fact in facts.items():
            self.facts.setdefault(name.replace("_", " "), str(fact))

    def failed(self, rows: Sequence[tuple[Any, str]]) -> None:
        """List the tasks that failed, each with its error."""
        caption = f"Failed, and left out of these results: {len(rows):,}"
        note = f"These are the first {FAILURES_LISTED}." if len(rows) > FAILURES_LISTED else ""
        self.failures = [Table(caption, ["task", "error"], _cells(rows[:FAILURES_LISTED]), 2, note)] if rows else []

    def text(self, paragraph: str) -> None:
        self.parts.append(paragraph)

    def table(
        self,
        caption: str,
        header: Sequence[str],
        rows: Iterable[Sequence[Any]],
        labels: int = 1,
        note: str = "",
        listing: bool = False,
    ) -> None:
        """The first `labels` columns are set left, and the rest right. The `note` explains the table's terms.

        A `listing` is a long table: readers can sort it, and the terminal leaves it out.
        """
        self.parts.append(Table(caption, list(header), _cells(rows), labels, note, listing))

    def plot(
        self, caption: str, draw: Callable[[Figure], object], size: tuple[float, float] = (8, 4), note: str = ""
    ) -> None:
        """`draw` gets an empty matplotlib figure of that size in inches, and then a narrow one for phones.

        It is called only if a page is made. `plots.panels` gives axes that suit either figure.
        """
        self.parts.append(Plot(caption, draw, size, note))

    def print(self) -> None:
        """Write the text and the tables to standard output. A table is never cut to fit."""
        from rich.console import Console

        out = Console(markup=False, emoji=False, highlight=False, width=1000)
        facts = "; ".join(f"{name} {fact}" for name, fact in self.facts.items())
        opening = [" ".join(self.conclusion), *self.failures, facts and f"Played: {facts}."]
        printed = [part for part in (*opening, *self.parts) if isinstance(part, str | Table) and part]
        for index, part in enumerate(part for part in printed if isinstance(part, str) or not part.listing):
            if index:
                out.print()
            if isinstance(part, str):
                out.print(part)
            else:
                _print_table(out, part)

    def html(self) -> str:
        import jinja2

        loader = jinja2.FileSystemLoader(Path(__file__).parent)
        templates = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
        return templates.get_template("report.html").render(report=self, images=images)


def _cells(rows: Iterable[Sequence[Any]]) -> list[list[Cell]]:
    return [[cell if isinstance(cell, Cell) else Cell(str(cell)) for cell in row] for row in rows]


def _print_table(out: Any, part: Table) -> None:
    from rich import box, table

    grid = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, heading in enumerate(part.header):
        grid.add_column(heading, justify="left" if column < part.labels else "right")
    for row in part.rows:
        grid.add_row(*(cell.text for cell in row))
    out.print(part.caption, style="bold")
    out.print(grid)
    if part.note:
        out.print(part.note)
