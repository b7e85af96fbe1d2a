"""The `--video` output of a match."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from soccer_brains.errors import BadInput
from soccer_brains.files.output import same_place
from soccer_bringup.cli import options, viewing
from soccer_sim.match import Match

option = click.option("--video", "film", type=options.OUTPUT, metavar="F", help="Write a video: F.mp4 or F.gif.")


def check(path: Path, force: bool, others: tuple[Path | None, ...]) -> None:
    from soccer_sim.video.writer import ENCODERS

    if path.suffix.lower() not in ENCODERS or path.is_dir():
        raise BadInput(f"--video: {path}: expected a file whose name ends in {' or '.join(ENCODERS)}")
    if any(other and same_place(path, other) for other in others):
        raise BadInput(f"--video: {path}: is another output too")
    viewing.check_new("--video", path, force)


@contextmanager
def recording(match: Match, path: Path | None) -> Iterator[Callable[[], None]]:
    """Give the function to call on each frame, which does nothing without a path."""
    if path is None:
        yield lambda: None
        return

    from soccer_sim.video.painter import Painter
    from soccer_sim.video.writer import filming

    painter = Painter(match.pitch, *(team.name for team in match.teams))
    with filming(path, painter, match.simulator.observation, match.pitch.frame) as add_frame:
        yield add_frame
    click.echo(f"wrote {path}", err=True)
