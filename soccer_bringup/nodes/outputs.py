"""The files that a launch writes: the result and the recording."""

import itertools
import os
from importlib.util import find_spec
from pathlib import Path

from soccer_brains.errors import BadInput
from soccer_brains.files.output import check_output, write_file, writing
from soccer_bringup.nodes.options import user_path

READY_TO_RECORD = "recording to"  # The recorder prints this once it listens.


class ResultFile:
    def __init__(self, given: str, force: bool) -> None:
        self.path, self.force = result_path(given, force), force

    def write(self, text: str) -> Path:
        """`force` holds only once, since the next match must not overwrite this result."""
        assert self.path
        force, self.force = self.force, False
        return write_result(self.path, text, force)


def record_path(given: str, force: bool) -> Path | None:
    """Refuse, before the match, a recording that cannot be written or that exists."""
    if not given:
        return None
    if missing := [name for name in ("mcap", "rosbags") if not find_spec(name)]:
        raise BadInput(f"record: this needs the Python packages {' and '.join(missing)}; or use ros2 bag record")
    path = user_path(given)
    with writing("record", path):
        check_output("record", path)
        if os.path.lexists(path) and not force:
            raise BadInput(f"record: {path} exists; choose another name, or add force:=true")
        if path.exists():
            from soccer_bringup.recording.bag import parts_to_replace

            parts_to_replace(path)
    return path


def result_path(given: str, force: bool) -> Path | None:
    """Refuse, before the match, a file that cannot be written or that holds something."""
    if not given:
        return None
    path = user_path(given)
    try:
        check_output("result", path)
        if path.is_dir():
            raise BadInput(f"result: {path} is a folder")
        if _occupied(path) and not force:
            raise BadInput(f"result: {path} exists; choose another name, or add force:=true")
    except OSError as error:
        raise BadInput(f"result: {path}: {error.strerror}") from None
    return path


def write_result(path: Path, text: str, force: bool) -> Path:
    """Write to that file, or to NAME-2 and so on if it holds something by now. Give the file written."""
    spares = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    try:
        free = next(each for each in itertools.chain([path], spares) if force or not _occupied(each))
        if force:
            write_file(free, text + "\n")
        else:
            with free.open("a") as file:  # Of two matches that end together, neither is lost.
                file.write(text + "\n")
    except OSError as error:
        raise BadInput(f"result: {path}: {error.strerror}; the result was {text}") from None
    return free


def _occupied(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0
