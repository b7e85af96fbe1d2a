"""Users' Python files, and the brains in them."""

import dis
import hashlib
import importlib.util
import inspect
import os
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple, get_type_hints

from soccer_brains.custom.heartbeat import watched
from soccer_brains.custom.workspace import Workspace, changed
from soccer_brains.errors import BadInput, suggestion
from soccer_brains.intent import Intent
from soccer_brains.native import Record
from soccer_brains.native.compiler import PROJECT, sources
from soccer_brains.player import Player
from soccer_brains.world import World

MAX_BYTES = 16 * 1024 * 1024
SHAPE = "a class with act(self, me, world), or a function (state: a Record, me: Player, world: World) -> Intent"


@dataclass(frozen=True)
class Source:
    """A file as it was read. Its text travels with the team, so that every game of a run plays the same code."""

    path: str
    text: str
    beside: tuple[tuple[str, str], ...] = ()  # The path and text of each module that it imports from its folder.
    read_at: int = field(default=0, repr=False)  # With this timestamp a worker reloads the file for each run.


class FileBrain(NamedTuple):
    source: Source
    name: str


class Override(Record):
    """A function with such a state leaves its shirt's own brain in place, and overrides it with any intent but NONE."""


Custom = FileBrain | Callable[..., Any]  # A brain in a file, or the class or function itself.

_loaded: dict[Source, tuple[ModuleType, Workspace]] = {}
_first_read: dict[Path, str] = {}  # The modules that brains share with the running program.


def read_source(name: str) -> Source:
    """Read the file, and run it."""
    path = Path(os.path.realpath(name))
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
    for source, (_, workspace) in _loaded.items():
        if (source.path, source.text) == (str(path), text) and not changed(workspace.files):
            return source
    module, workspace, beside = _load(str(path), text)
    source = Source(str(path), text, beside, time.time_ns())
    _loaded[source] = module, workspace
    return source


def workspace_of(brain: Custom) -> Workspace:
    """The workspace in which the brain's code runs."""
    return _module(brain.source)[1] if isinstance(brain, FileBrain) else Workspace()


def resolve(brain: Custom) -> Any:
    """The class or function, once it is known to have the shape of a brain."""
    if not isinstance(brain, FileBrain):
        if not _is_brain(brain):
            raise BadInput(f"{getattr(brain, '__name__', brain)}: expected {SHAPE}")
        return brain
    path, things = brain.source.path, vars(_module(brain.source)[0])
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


def is_override(brain: Custom) -> bool:
    return issubclass(state_of(brain), Override)


def _is_brain(thing: Any) -> bool:
    if not inspect.isfunction(thing):
        return inspect.isclass(thing) and callable(getattr(thing, "act", None))
    try:
        state, *others = get_type_hints(thing).values()
        return others == [Player, World, Intent] and issubclass(state, Record)
    except (NameError, TypeError, ValueError):
        return False


def _module(source: Source) -> tuple[ModuleType, Workspace]:
    """The file's module, with the modules that it imports in `sys.modules`. A worker loads it on first use."""
    if source not in _loaded:
        module, workspace, beside = _load(source.path, source.text)
        for place, _ in sorted(set(beside) ^ set(source.beside)):
            raise BadInput(f"{Path(source.path).parent / place}: has changed since the team was read")
        _loaded[source] = module, workspace
    module, workspace = _loaded[source]
    with workspace:
        sys.modules[module.__name__] = module
    return module, workspace


def _load(path: str, text: str) -> tuple[ModuleType, Workspace, tuple[tuple[str, str], ...]]:
    """Run the file. Each version of each file has a name of its own, so that two teams can both have a player.py."""
    name, folder = f"brain_{hashlib.sha256(os.fsencode(path) + text.encode()).hexdigest()[:16]}", Path(path).parent
    spec: Any = importlib.util.spec_from_file_location(name, path, loader=SourceFileLoader(name, path))
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    workspace = Workspace(folder)
    importlib.invalidate_caches()
    usual, sys.dont_write_bytecode = sys.dont_write_bytecode, True  # A .pyc misses a second edit within a second.
    try:
        with redirect_stdout(sys.stderr), watched(), workspace:
            code = compile(text, path, "exec")
            _check_names(code, folder, workspace)
            exec(code, vars(module))
        beside = _beside(module, workspace)
        with workspace:
            for each in beside.values():
                _check_names(compile(each, path, "exec"), folder, workspace)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        raise BadInput(f"{path}: {f'line {line}: ' if line else ''}{type(error).__name__}: {error}") from None
    finally:
        sys.dont_write_bytecode = usual
    return module, workspace, tuple(sorted(beside.items()))


def _beside(module: ModuleType, workspace: Workspace) -> dict[str, str]:
    """The text of each module that the file has imported from its folder, by relative path."""
    folder, texts = Path(inspect.getfile(module)).parent, {}
    for each in [*workspace.modules.values(), *sources(module)[1:]]:
        file = Path(getattr(each, "__file__", None) or "")
        if file.suffix == ".py" and file.is_relative_to(folder) and each.__name__.partition(".")[0] not in PROJECT:
            texts[str(file.relative_to(folder))] = text = importlib.util.decode_source(file.read_bytes())
            workspace.note(str(file))
            if each.__name__ not in workspace.modules and _first_read.setdefault(file, text) != text:
                raise ImportError(f"{file} was edited after this program imported it; start Python again")
    return texts


def _check_names(code: CodeType, folder: Path, workspace: Workspace) -> None:
    """Refuse to import another module in place of the folder's own, and note the files that the code names.

    A library written in C opens a file unseen, so its name in the code is the only sign that it is used.
    """
    for name in (each.argval.partition(".")[0] for each in dis.get_instructions(code) if each.opname == "IMPORT_NAME"):
        own = name and name not in PROJECT and PathFinder.find_spec(name, [str(folder)])
        found = own and own.origin and importlib.util.find_spec(name)
        if own and found and os.path.realpath(found.origin or "") != os.path.realpath(own.origin or ""):
            raise ImportError(f"'{name}' is already the name of {found.origin}; rename {own.origin}")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            _check_names(constant, folder, workspace)
        elif isinstance(constant, str):
            for file in filter(os.path.isfile, (constant, os.path.join(folder, constant))):
                workspace.note(file)
