"""The tables and the report that `soccer match` and `soccer replay` write."""

import importlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from soccer_brains.errors import BadInput
from soccer_brains.files.output import own_files, same_place, write_file, writing
from soccer_bringup import __version__
from soccer_bringup.cli import options, viewing
from soccer_sim.match import Match

if TYPE_CHECKING:
    from soccer_sim.data import MatchData

outputs = options.combined(
    click.option("--data", type=options.OUTPUT, metavar="DIR", help="Write the frames and the events as tables."),
    click.option("--format", "kind", type=click.Choice(["csv", "parquet"]), help="Of those tables (csv)."),
    click.option("--report", type=options.OUTPUT, metavar="F", help="Write a page of maps, possession and goals."),
)


class Wanted(NamedTuple):
    data: Path | None
    kind: str | None
    report: Path | None
    force: bool

    def __bool__(self) -> bool:
        return bool(self.data or self.report)

    def check(self, others: dict[str, Path | None]) -> None:
        """Refuse before any work is done. `others` are the command's other paths, by option."""
        paths = [each for each in {"--data": self.data, "--report": self.report, **others}.items() if each[1]]
        for (option, path), (other, its_path) in combinations(paths, 2):
            if path and its_path and same_place(path, its_path):
                raise BadInput(f"{option}: {path}: is {other} too")
        if self.kind and not self.data:
            raise BadInput("--format: needs --data")
        if self.report:
            viewing.check_page(self.report, self.force, None, "--report")
        if self.data:
            self._check_folder(self.data)
        if self.kind == "parquet":
            importlib.import_module("pyarrow")

    @contextmanager
    def logging(self, match: Match, pitch: str, senses: str) -> Iterator[Callable[[], None]]:
        """Gives the function to call on each frame, and writes what is wanted when the match is over."""
        from soccer_sim.data.log import MatchLog

        log = MatchLog(match)
        yield log.add_frame if self else lambda: None
        if self:
            self.write(log.data(), pitch, senses=senses)

    def write(self, data: "MatchData", pitch_name: str = "as recorded", **facts: str) -> None:
        """`facts` are what the report says was played."""
        from soccer_sim.data import write_tables

        if self.data:
            self._check_folder(self.data)  # Another command may have written it during the match.
            with writing("--data", self.data):
                write_tables(data, self.data, self.kind or "csv")
            click.echo(f"wrote {self.data}", err=True)
        if self.report:
            from soccer_sim.data.output import match_report

            report = match_report(data, pitch_name)
            report.played(**facts, version=f"swarm_soccer {__version__}")
            viewing.check_new("--report", self.report, self.force)
            with writing("--report", self.report):
                write_file(self.report, report.html())
            click.echo(f"wrote {self.report}", err=True)

    def _check_folder(self, folder: Path) -> None:
        if folder.exists() and not folder.is_dir():
            raise BadInput(f"--data: {folder}: expected a folder")
        try:
            tables = own_files(folder, rf"(frames|events)\.{self.kind or 'csv'}")
        except BadInput as error:
            raise BadInput(f"--data: {error}") from None
        viewing.check_new("--data", folder, self.force or not tables)
