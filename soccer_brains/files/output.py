"""Writing outputs so that a failed write leaves the old one whole."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from soccer_brains.errors import BadInput


def write_file(path: Path | str, content: str | bytes | Iterable[str]) -> None:
    """Write the file atomically. Text is UTF-8."""
    with replacing(Path(path)) as draft, draft.open("wb") as file:
        for piece in [content] if isinstance(content, str | bytes) else content:
            file.write(piece.encode() if isinstance(piece, str) else piece)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a path at which to write a file or a folder, and move that to `path` unless the block raises.

    A folder's files join those that are there already. A link is followed, and a device or a pipe is written directly.
    """
    if path.exists() and not path.is_file() and not path.is_dir():
        yield path
        return
    target = Path(os.path.realpath(path))
    home = target if target.is_dir() else target.parent  # A rename cannot leave its file system.
    try:
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=home) as drafts:
            draft = Path(drafts, target.name)
            yield draft
            moves = {file: target / file.relative_to(draft) for file in [draft, *draft.rglob("*")] if file.is_file()}
            for file, old in moves.items():
                with file.open("rb") as written:
                    os.fsync(written.fileno())
                old.parent.mkdir(parents=True, exist_ok=True)
                if old.exists():
                    shutil.copymode(old, file)
            for file, old in moves.items():
                file.replace(old)
    except OSError as error:
        error.filename = str(path)
        raise


@contextmanager
def writing(option: str, path: Path) -> Iterator[None]:
    """Report a full disk or a forbidden file in one line."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"{option}: {path}: {error.strerror}") from None


def own_files(folder: Path, own: str) -> list[Path]:
    """The files in the folder, at any depth, whose relative paths must all match the pattern `own`.

    Hidden files and Python's caches do not count, since other programs leave them everywhere.
    """
    found = []
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "__pycache__")
        for file in (Path(parent, name) for name in sorted(files) if not name.startswith(".")):
            place = file.relative_to(folder).as_posix()
            if not re.fullmatch(own, place):
                raise BadInput(f"{folder}: holds other files, such as {place}; choose a new or empty folder")
            found.append(file)
    return found


def same_place(one: Path, other: Path) -> bool:
    """Whether two paths, which need not exist, are the same. `Path.resolve` would raise on a symlink loop."""
    return os.path.realpath(one) == os.path.realpath(other)


def check_output(option: str, path: Path) -> None:
    """Refuse, before any work is done, a path that cannot be written."""
    if not path.parent.is_dir():
        raise BadInput(f"{option}: {path}: the folder {path.parent} does not exist")
    if not os.access(path.parent, os.W_OK):
        raise BadInput(f"{option}: {path}: the folder {path.parent} is not writable")
    if path.exists() and not os.access(path, os.W_OK):
        raise BadInput(f"{option}: {path}: is not writable")
