"""The folders in which compiled code is kept.

The key covers the bytecode, global values and record layouts that a function uses. A damaged entry is compiled again,
processes that start together compile once, and entries unused for 30 days are dropped.
"""

import atexit
import hashlib
import logging
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

CACHE_DAYS = 30  # Code that has not run for this long is dropped from the cache.

log = logging.getLogger(__name__)


@contextmanager
def checked_folder(name: str) -> Iterator[Path]:
    """Lock a cache entry and give its folder. A folder that fails its checksum is deleted first."""
    entry = _cache_root() / name
    entry.mkdir(parents=True, exist_ok=True)
    os.utime(entry)
    folder, record = entry / "code", entry / "checksum"
    with FileLock(entry / "lock"):  # Of the processes that start together, one compiles.
        found = _checksum(folder)
        if folder.exists() and not (record.exists() and record.read_bytes() == found):
            shutil.rmtree(folder)
        if not folder.exists():
            found = b""
            _prune(entry.parent)
        yield folder
        if (left := _checksum(folder)) != found:
            record.write_bytes(left)


def _checksum(folder: Path) -> bytes:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(os.fsencode(file.name) + file.read_bytes() for file in files)).digest()


@cache
def _cache_root() -> Path:
    root = user_cache_path("swarm_soccer")
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError as error:
        log.warning("%s: %s, so nothing compiled is kept; set XDG_CACHE_HOME", root, error.strerror)
        root = Path(tempfile.mkdtemp(prefix="swarm_soccer-"))
        atexit.register(shutil.rmtree, root, ignore_errors=True)
    return root


def _prune(root: Path) -> None:
    for folder in root.glob("*-*/"):
        with suppress(FileNotFoundError):  # A process that compiles something else prunes too.
            if folder.stat().st_mtime < time.time() - CACHE_DAYS * 86400:
                shutil.rmtree(folder, ignore_errors=True)
