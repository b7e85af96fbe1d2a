"""A match's frames and events as tables: for pandas, or as CSV or Parquet files."""

import csv
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from soccer_brains.files.output import replacing
from soccer_brains.observation import NOBODY, Phase, Side, robot_names
from soccer_sim.data.events import plays
from soccer_sim.data.log import MatchData, play
from soccer_sim.match import Match
from soccer_sim.report.style import as_text, byte_order_mark

Columns = dict[str, Any]  # Arrays of equal length. What does not apply is None in text, and NaN in numbers.


class Tables(NamedTuple):
    frames: Any
    events: Any


def tables(source: Match | MatchData) -> Tables:
    """Two pandas DataFrames. A match is played to its end."""
    import pandas

    return Tables(*map(pandas.DataFrame, _columns(play(source) if isinstance(source, Match) else source)))


def write_tables(data: MatchData, folder: Path, kind: str = "csv") -> None:
    """Write `frames` and `events` into the folder, as "csv" or as "parquet"."""
    with replacing(folder) as draft:
        draft.mkdir()
        for name, columns in _columns(data)._asdict().items():
            (_write_csv if kind == "csv" else _write_parquet)(columns, draft / f"{name}.{kind}")


def _columns(data: MatchData) -> Tables:
    robots = robot_names(data.pitch.players)
    phases = [Phase(number).name.lower() for number in range(len(Phase))]
    names = {"phase": phases, "holder": robots, "last_touch": robots}
    frames = data.frames | {column: _named(each, data.frames[column]) for column, each in names.items()}
    return Tables(frames, _events(data))


def _events(data: MatchData) -> Columns:
    found, frames, robots = plays(data), data.frames, robot_names(data.pitch.players)
    rows, sides = (np.array([getattr(each, field) for each in found], int) for field in ("row", "side"))
    ends = np.array([NOBODY if each.end is None else each.end for each in found], int)
    return {
        **{name: frames[name][rows] for name in ("frame", "time", "half")},
        "event": np.array([each.event for each in found], object),
        "outcome": np.array([each.outcome or None for each in found], object),
        "side": _named([side.name.lower() for side in Side], sides),
        "team": _named(list(data.teams), sides),
        "player": _named(robots, [each.robot for each in found]),
        "other": _named(robots, [each.other for each in found]),
        "x": frames["ball_x"][rows],
        "y": frames["ball_y"][rows],
        **{
            f"end_{name}": np.where(ends == NOBODY, np.nan, frames[column][ends])
            for name, column in (("x", "ball_x"), ("y", "ball_y"), ("time", "time"))
        },
        "attacks": np.select([sides == side for side in Side], [data.attacks(side)[rows] for side in Side], np.nan),
    }


def _named(names: list[str], numbers: Any) -> Any:
    """The name of each number, and None for NOBODY."""
    return np.array([*names, None], object)[np.asarray(numbers, int)]


def _write_csv(columns: Columns, path: Path) -> None:
    teams = {team for team in columns.get("team", ()) if team}
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(byte_order_mark(teams))
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows(zip(*map(_cells, columns.values()), strict=True))


def _cells(column: Any) -> Any:
    """Each distinct value is turned into text only once."""
    if column.dtype == object:
        texts = {each: each and as_text(each) for each in set(column)}
        return [texts[each] for each in column]
    distinct, places = np.unique(column, return_inverse=True)
    return np.array(["" if each != each else str(each) for each in distinct.tolist()], object)[places].tolist()


def _write_parquet(columns: Columns, path: Path) -> None:
    import pyarrow
    from pyarrow import parquet

    arrays = {
        name: pyarrow.array(each, pyarrow.string() if each.dtype == object else None, from_pandas=True)
        for name, each in columns.items()
    }
    parquet.write_table(pyarrow.table(arrays), path, compression="zstd")
