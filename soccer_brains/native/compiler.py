"""Compiles a function with all that it calls, once for each version of its sources."""

import atexit
import hashlib
import importlib.util
import inspect
import logging
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

PACKAGES = ("soccer_brains", "soccer_sim")
PROJECT = (*PACKAGES, "soccer_bringup")
STARTED = time.time()
CACHE_DAYS = 30  # Code that has not run for this long is dropped from the cache.

log = logging.getLogger(__name__)


class Routine(NamedTuple):
    """A function, ready to be called from Python and, by its address, from compiled code."""

    call: Callable[..., Any]
    address: int


@cache
def compiling() -> bool:
    """Whether numba is installed and switched on."""
    return os.environ.get("NUMBA_DISABLE_JIT", "0") == "0" and bool(importlib.util.find_spec("numba"))


def compiled(function: F) -> F:
    """The compiled form of an annotated function of records and numbers; without numba, itself."""
    return routine(function).call  # type: ignore[return-value]


@cache
def routine(function: Callable[..., Any]) -> Routine:
    if not compiling():
        return Routine(function, 0)
    from filelock import FileLock

    from soccer_brains.native import lowering

    modules = sources(sys.modules[function.__module__])
    folder = _cache_folder(function, [*modules, *sources(lowering)])
    with FileLock(folder / "lock"):  # Of the processes that start together, one compiles.
        if not any(folder.rglob("*.nbc")):
            log.info("compiling %s.%s (once)", function.__module__, function.__name__)
            _prune(folder.parent)
        return Routine(*lowering.build(function, modules, folder, function.__module__.partition(".")[0] in PACKAGES))


def sources(root: ModuleType) -> list[ModuleType]:
    """The module, and all that it imports from this project or from beside it, at any depth."""
    beside = os.path.dirname(inspect.getfile(root))
    own = (*PACKAGES, root.__name__.partition(".")[0])
    found = [root]
    for module in found:
        for imported in _imports(module):
            package, file = imported.__name__.partition(".")[0], getattr(imported, "__file__", None) or ""
            ours = (
                package in own or os.path.dirname(file) == beside or file.startswith(os.path.join(beside, package, ""))
            )
            if ours and file.endswith(".py") and imported not in found:
                found.append(imported)
    return found


@cache
def _imports(module: ModuleType) -> list[ModuleType]:
    loader: Any = SourceFileLoader(module.__name__, inspect.getfile(module))  # pytest's own gives no code.
    names = loader.get_code(module.__name__).co_names
    package = module.__name__.partition(".")[0]
    if package not in PROJECT:  # A user's package counts whole, for the sake of its relative imports.
        names += tuple(name for name in sorted(sys.modules) if name.partition(".")[0] == package)
    named = [importlib.import_module(name) for name in names if name in sys.modules]
    homes = [inspect.getmodule(thing) for name, thing in vars(module).items() if name in names]
    return named + [home for home in homes if home and home is not module]


def _cache_folder(function: Callable[..., Any], modules: list[ModuleType]) -> Path:
    """A folder named for the sources, since numba's own cache misses edits in other files."""
    digest = hashlib.sha256(f"{sys.version} {function.__module__} {inspect.getfile(function)}".encode())
    for file in sorted({inspect.getfile(module) for module in modules}):
        digest.update(Path(file).read_bytes())
        if STARTED < os.path.getmtime(file) <= time.time():  # Perhaps not the code that was imported: share nothing.
            digest.update(str(STARTED).encode())
    folder = _cache_root() / f"{function.__name__}-{digest.hexdigest()[:20]}"
    folder.mkdir(parents=True, exist_ok=True)
    os.utime(folder)
    return folder


@cache
def _cache_root() -> Path:
    from platformdirs import user_cache_path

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
