"""Compiles a function with all that it calls, once for each version of its code and of the values that it reads."""

import hashlib
import importlib.util
import inspect
import logging
import os
import sys
from collections.abc import Callable
from functools import cache, partial
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

PACKAGES = ("soccer_brains", "soccer_sim")
PROJECT = (*PACKAGES, "soccer_bringup")
OLDEST_NUMBA = (0, 57)  # setup.py has the same bound, but colcon does not enforce it.

log = logging.getLogger(__name__)


class Routine(partial):
    """A function, ready to be called from Python and, by its address, from compiled code."""

    function: Callable[..., Any]
    address: int

    def __reduce__(self) -> tuple[Any, ...]:
        return routine, (self.function,)


@cache
def compiling() -> bool:
    """Whether numba is installed, switched on and usable. If it is not usable, that is logged once."""
    if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0" or not importlib.util.find_spec("numba"):
        return False
    try:
        import numba

        if numba.version_info.short < OLDEST_NUMBA:
            raise ImportError("version {} is older than {}.{}".format(numba.__version__, *OLDEST_NUMBA))
        import soccer_brains.native.lowering.build  # noqa: F401
    except Exception as error:  # A numba that does not suit numpy or llvmlite raises errors of many kinds.
        log.warning("numba cannot be used (%s), so play is uncompiled and slow; try `pip install -U numba`", error)
        return False
    return not numba.config.DISABLE_JIT


def compiled(function: F) -> F:
    """The compiled form of an annotated function of records and numbers. Without numba it runs as it is."""
    return routine(function)  # type: ignore[return-value]


@cache
def routine(function: Callable[..., Any]) -> Routine:
    call, address = _compile(function) if compiling() else (function, 0)
    made = Routine(call)
    made.function, made.address = function, address
    return made


def _compile(function: Callable[..., Any]) -> tuple[Callable[..., Any], int]:
    from soccer_brains.native.cache import checked_folder
    from soccer_brains.native.dependencies import Dependencies
    from soccer_brains.native.lowering.build import build

    name, file = f"{function.__module__}.{function.__name__}", Path(inspect.getfile(function))
    dependencies = Dependencies(function)
    into = partial(build, function, dependencies.parts, shipped=name.partition(".")[0] in PACKAGES)
    if dependencies.digest and file.is_file():
        key = hashlib.sha256(f"{_toolchain()} {dependencies.digest} {file!r}".encode() + file.read_bytes()).hexdigest()
        try:
            with checked_folder(f"{function.__name__}-{key[:20]}") as folder:
                if not folder.exists():
                    log.info("compiling %s (once)", name)
                return into(folder)
        except OSError as error:
            log.warning("the cache of compiled code cannot be used: %s", error)
    log.info("compiling %s", name)
    return into(None)


@cache
def _toolchain() -> str:
    """What else decides the compiled code: the versions of Python, numba and numpy, and this package."""
    own = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.rglob("*.py")))
    versions = [sys.modules[name].__version__ for name in ("numba", "numpy")]
    return f"{sys.version} {versions} {hashlib.sha256(own).hexdigest()}"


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
