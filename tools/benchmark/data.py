"""Reading matches and recordings: pages, tables and maps."""

from collections.abc import Iterator
from functools import partial

from soccer_bringup.recording.summary import REEL
from tools.benchmark.table import Row, Target
from tools.benchmark.timing import SEEDS, SOCCER, in_turns, run, scratch

DRAWING = """
class Plain:
    def act(self, me, world):
        return me.intercept()

class Drawing:
    def act(self, me, world):
        me.draw_line(me, world.ball)
        return me.intercept()
"""


def _compared(
    what: str, ours: tuple[object, ...], other: str, theirs: tuple[object, ...], most: float | None = None
) -> Row:
    mine, base = in_turns((partial(lambda line: run(*SOCCER, *line).cpu, line) for line in (ours, theirs)), rounds=3)
    return Row(what, f"{mine:.2f} s", f"{other} {base:.2f} s", mine / base, Target(most=most))


def recordings() -> Iterator[Row]:
    with scratch() as folder:
        match, bag, other = ("match", "--seed", next(SEEDS)), folder / "match.mcap", folder / "other.mcap"
        page, tables = ("--force", "--html", folder / "match.html"), ("--force", "--data", folder / "csv")
        run(*SOCCER, *match, "--record", bag)
        yield _compared("`soccer replay` of a whole match", ("replay", bag, *page), "`soccer match`", match, 3)
        yield _compared(
            "`soccer replay --data`", ("replay", bag, *tables), "`soccer match --data`", (*match, *tables), 1
        )
        other.write_bytes(bag.read_bytes().replace(REEL.encode(), b"x" * len(REEL)))
        slow = run(*SOCCER, "replay", other, *page).cpu
        yield Row("`soccer replay` from the messages alone", figure=slow, target=Target("{:.1f} s"))


def maps() -> Iterator[Row]:
    with scratch() as folder:
        match = ("match", "--seed", next(SEEDS), "--force")
        run(*SOCCER, *match)  # Compiles.
        parquet = (*match, "--data", folder / "parquet", "--format", "parquet")
        yield _compared("`soccer match --data`, as Parquet", parquet, "without", match)
        yield _compared("the same, ten times as long", (*parquet, "--duration", 6000), "600 s", parquet, 10)
        yield _compared("`soccer match --report`", (*match, "--report", folder / "report.html"), "without", match)
        games = ("tournament", "swarm", "coach", "--games", 20, "--jobs", 1, "--force", "--html", folder / "games.html")
        yield _compared("`soccer tournament --maps`, 20 games", (*games, "--maps"), "without", games)


def drawings() -> Iterator[Row]:
    with scratch() as folder:
        (folder / "brains.py").write_text(DRAWING)
        drawing, plain = (("match", f"{folder}/brains.py:{name}", "chaser") for name in ("Drawing", "Plain"))
        run(*SOCCER, *plain)  # Compiles.
        yield _compared("a brain that draws while nobody watches", drawing, "one that does not", plain, 1.1)
