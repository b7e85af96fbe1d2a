"""The outputs of a match that commands share: the replay page, the live page, the recording and the summary."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from soccer_brains.custom import BrainFailed
from soccer_brains.errors import BadInput
from soccer_brains.files.output import check_output, same_place, writing
from soccer_bringup.cli import options
from soccer_sim.match import Match

if TYPE_CHECKING:
    from soccer_sim.viewer import Capture, Reel
    from soccer_sim.viewer.local_server import LocalServer

html = click.option("--html", type=options.OUTPUT, metavar="F", help="Write a replay page.")
record = click.option(
    "--record", type=options.OUTPUT, metavar="F", help="Write a rosbag2: a folder, or one file F.mcap."
)
port = click.option("--port", type=options.Number(0, 65535, int), default=0, help="Port of the page (any free one).")
no_browser = click.option("--no-browser", is_flag=True, help="Print the page's address without opening it.")


def check_new(option: str, path: Path, force: bool) -> None:
    """Refuse, before any work is done, to write where something is already, unless forced."""
    check_output(option, path)
    if os.path.lexists(path) and not force:
        raise BadInput(f"{option}: {path}: already exists; add --force to replace it")


def check_page(path: Path, force: bool, recording: Path | None, option: str = "--html") -> None:
    if recording and same_place(path, recording):
        raise BadInput(f"{option}: {path}: is the recording too")
    if path.is_dir():
        raise BadInput(f"{option}: {path}: is a folder")
    check_new(option, path, force)


def check_outputs(html: Path | None, record: Path | None, force: bool) -> None:
    if html:
        check_page(html, force, record)
    if record:
        check_new("--record", record, force)


@contextmanager
def capturing(
    match: Match, html: Path | None, record: Path | None, force: bool, live: "Capture | None" = None
) -> Iterator[Callable[[], None]]:
    """Gives the function to call on each frame, for the page, the recording and a live page.

    If a brain fails, they all end at that frame, and the page shows the error.
    """
    from soccer_sim.viewer import capture_match

    capture, failure = live or (capture_match(match) if html or record else None), None
    on_frame = capture.add_frame if capture else lambda: None
    with ExitStack() as stack:
        if record:
            from soccer_bringup.recording.recorder import Recorder

            stack.enter_context(writing("--record", record))
            on_frame = stack.enter_context(Recorder(match, record, force, capture)).record_frame
        try:
            yield on_frame
        except BrainFailed as error:
            if not (capture and capture.reel.frames):
                raise
            capture.reel.fail(failure := error)
    if record:
        click.echo(f"wrote {record}", err=True)
    if html and capture:
        write_page(capture.reel, html, force)
    if failure:
        raise failure


def write_page(reel: "Reel", path: Path, force: bool) -> None:
    check_new("--html", path, force)  # Another command may have written it during the match.
    with writing("--html", path):
        reel.write(path)
    click.echo(f"wrote {path}", err=True)


def show_url(url: str, no_browser: bool) -> None:
    click.echo(f"Watch at {url} (Ctrl-C to stop)")
    if not no_browser:
        click.launch(url)


def serve(reel: "Reel", port: int, no_browser: bool, play: Callable[[], Any] | None = None) -> None:
    """Show the reel in the browser until Ctrl-C. With `play`, which fills the reel, the page is live."""
    from soccer_sim.viewer.server import Server

    keep_serving(Server(lambda: reel, port, live=bool(play)), no_browser, play)


def keep_serving(server: "LocalServer", no_browser: bool, play: Callable[[], Any] | None = None) -> None:
    with server, suppress(KeyboardInterrupt):
        show_url(server.url, no_browser)
        if play:
            play()
        threading.Event().wait()


def summary(result: dict[str, Any]) -> str:
    (red, blue), (red_goals, blue_goals), stats = result["teams"], result["score"], result["stats"]
    lines = [f"{red} {red_goals} - {blue_goals} {blue}"]
    lines += [
        f"  {name.replace('_', ' '):<11}{stats[name][0]:>4} {stats[name][1]:>4}"
        for name in ("shots", "passes", "saves", "own_goals")
    ]
    lines += [f"  {'possession':<11}{stats['possession'][0]:>4.0%} {stats['possession'][1]:>4.0%}"]
    return "\n".join([*lines, f"  {'deadlocks':<11}{stats['deadlocks']:>4}"])
