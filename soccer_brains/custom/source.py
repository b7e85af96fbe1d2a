"""Users' Python files, and the brains in them."""

import dis
import hashlib
import importlib.util
import inspect
import os
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple, get_type_hints

from soccer_brains.custom.vigil import keep_vigil
from soccer_brains.files.reader import BadInput, on_disk, suggestion
from soccer_brains.intent import Intent
from soccer_brains.native import Record
from soccer_brains.native.compiler import PROJECT, sources
from soccer_brains.player import Player
from soccer_brains.world import World

GUEST = "aiwc:"  # What the name of an AI World Cup program starts with.
MAX_BYTES = 16 * 1024 * 1024
SHAPE = "a class with act(self, me, world), or a function (state: a Record, me: Player, world: World) -> Intent"

_importing = threading.RLock()  # A cluster's worker may play several games at once.
_first_read: dict[Path, bytes] = {}  # The modules that brains have imported from their own folders.


class Source(NamedTuple):
    """A file as it was read. Its text travels with the team, so that every game of a run plays the same code."""

    path: str
    text: str
    beside: tuple[tuple[str, str], ...] = ()  # The modules that it imports from its folder: the place and text of each.


class Named(NamedTuple):
    source: Source
    name: str


Custom = Named | Callable[..., Any]  # A brain in a file, or the class or function itself.


def read_source(name: str) -> Source:
    """Read the file, and run it."""
    path = Path(os.path.realpath(on_disk(name)))
    if not os.path.isfile(path):
        raise BadInput(f"{name}: no such file")
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadInput(f"{name}: larger than the limit of {MAX_BYTES // 1024**2} MiB")
        text = importlib.util.decode_source(path.read_bytes())
    except OSError as error:
        raise BadInput(f"{name}: {error.strerror}") from None
    except (SyntaxError, UnicodeError):
        raise BadInput(f"{name}: a character that cannot be read; save the file as UTF-8") from None
    modules = sources(_module(str(path), text))[1:]
    files = sorted(Path(inspect.getfile(each)) for each in modules if each.__name__.split(".")[0] not in PROJECT)
    return Source(str(path), text, tuple((str(file.relative_to(path.parent)), _unedited(file)) for file in files))


def _unedited(file: Path) -> str:
    """Python imports a module once. After an edit its old code would play, and be cached as the new code."""
    content = file.read_bytes()
    if _first_read.setdefault(file, content) != content:
        raise BadInput(f"{file}: edited since this process imported it; start Python again to play the edit")
    return importlib.util.decode_source(content)


def resolve(brain: Custom) -> Any:
    """The class or function, once it is known to have the shape of a brain."""
    if not isinstance(brain, Named):
        if not _is_brain(brain):
            raise BadInput(f"{getattr(brain, '__name__', brain)}: expected {SHAPE}")
        return brain
    path, things = brain.source.path, vars(_module(brain.source.path, brain.source.text))
    if _is_brain(things.get(brain.name)):
        return things[brain.name]
    if brain.name in things:
        raise BadInput(f"{path}: {brain.name}: expected {SHAPE}")
    brains = [name for name, thing in things.items() if _is_brain(thing)]
    lack = f"has no '{brain.name}'" if brain.name else "name the brain, as in FILE.py:Name"
    raise BadInput(f"{path}: {lack}{suggestion(brain.name, brains)}")


def state_of(brain: Custom) -> type[Record]:
    """The record of a function's parameters and memory. A class has an empty one."""
    found = resolve(brain)
    return Record if inspect.isclass(found) else next(iter(get_type_hints(found).values()))


def _is_brain(thing: Any) -> bool:
    if not inspect.isfunction(thing):
        return inspect.isclass(thing) and callable(getattr(thing, "act", None))
    try:
        state, *others = get_type_hints(thing).values()
        return others == [Player, World, Intent] and issubclass(state, Record)
    except (NameError, TypeError, ValueError):
        return False


def _module(path: str, text: str) -> ModuleType:
    keep_vigil(_run.__wrapped__.__code__, _loading)
    with _importing:
        return _run(path, text)


def _loading(call: FrameType) -> str:
    return f"{call.f_locals['path']}, which is being loaded,"


@cache
def _run(path: str, text: str) -> ModuleType:
    """Each version of each file has a name of its own, so that two teams can both have a player.py."""
    name = f"brain_{hashlib.sha256(os.fsencode(path) + text.encode()).hexdigest()[:16]}"
    spec: Any = importlib.util.spec_from_file_location(name, path, loader=SourceFileLoader(name, path))
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    if str(Path(path).parent) not in sys.path:
        sys.path.append(str(Path(path).parent))
    try:
        with redirect_stdout(sys.stderr):
            code = compile(text, path, "exec")
            _check_neighbours(code, Path(path).parent)
            exec(code, vars(module))
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        raise BadInput(f"{path}: {f'line {line}: ' if line else ''}{type(error).__name__}: {error}") from None
    return module


def _check_neighbours(code: CodeType, folder: Path) -> None:
    """A process has one module of each name, so a team must not be handed another team's helpers.py."""
    for name in (each.argval.partition(".")[0] for each in dis.get_instructions(code) if each.opname == "IMPORT_NAME"):
        own = folder / f"{name}.py"
        found = own.is_file() and importlib.util.find_spec(name)
        if found and Path(found.origin or "").resolve() != own.resolve():
            raise ImportError(f"'{name}' is already the name of {found.origin}; rename {own}")
