"""Gives each user's file the modules, import path and working directory that it would have in its own process."""

import hashlib
import os
import site
import sys
import sysconfig
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar

from soccer_brains.native.compiler import PROJECT

_LIBRARIES = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
_INSTALLED = tuple(
    os.path.join(os.path.realpath(folder), "")
    for folder in (*_LIBRARIES, *(os.path.join(Path(__file__).parents[2], package) for package in PROJECT))
)
_SYSTEM = ("/dev/", "/proc/", "/sys/", "/run/", "/etc/")
_lock = threading.RLock()  # A cluster's worker may play several games at once.

Fingerprints = dict[str, str | None]  # A hash for each file. A file that a brain writes itself has None.


class Workspace:
    """Users' code runs inside `with workspace:`, which also notes the files that it reads."""

    entered: ClassVar["Workspace | None"] = None
    installed: ClassVar["Workspace | None"] = None  # The workspace whose modules are in `sys.modules`.
    used: ClassVar[Fingerprints] = {}  # The files that any brain has used since `files_used` was last called.

    def __init__(self, folder: Path | None = None) -> None:
        """A workspace without a folder shares the running program's modules, for a brain that this imported."""
        self.modules: dict[str, ModuleType] = {}
        self.files: Fingerprints = {}  # The hash of each file when it was first read.
        self._outside = set(sys.path) - {str(folder)}
        self._path = folder and [sysconfig.get_path("stdlib"), str(folder), *sys.path]
        self._directory = ""  # The code's working directory, once it has called `chdir`.
        self._saved: list[tuple[Workspace | None, list[str], int, str]] = []
        _start_auditing()

    def __enter__(self) -> None:
        _lock.acquire()
        self._install()
        self._saved.append((Workspace.entered, sys.path, len(sys.modules), self._directory and os.getcwd()))
        if self._directory:
            Workspace.entered = None
            os.chdir(self._directory)
        Workspace.entered, sys.path = self, self._path or sys.path

    def __exit__(self, *_: object) -> None:
        try:
            path, (outer, sys.path, modules, directory) = sys.path, self._saved.pop()
            Workspace.entered = None
            if directory:
                self._directory = os.getcwd()
                os.chdir(directory)
            if self._path:
                self._path = path
                if len(sys.modules) > modules:
                    self._adopt(list(sys.modules)[modules:])
            Workspace.entered = outer
            if outer:
                outer._install()
        finally:
            _lock.release()

    def _install(self) -> None:
        """Put this workspace's modules in `sys.modules`, in place of another workspace's."""
        if self._path and Workspace.installed is not self:
            for name in Workspace.installed.modules if Workspace.installed else ():
                sys.modules.pop(name, None)
            sys.modules.update(self.modules)
            Workspace.installed = self

    def note(self, file: str, written: bool = False) -> None:
        """Note a file that the code reads or writes."""
        file = os.path.realpath(file)
        if file.startswith(_INSTALLED + _SYSTEM) or "__pycache__" in file or self.files.get(file, "") is None:
            return
        if written:
            self.files[file] = Workspace.used[file] = None
        elif content := fingerprint(file):
            self.files.setdefault(file, content)
            Workspace.used[file] = content

    def _adopt(self, names: list[str]) -> None:
        """Of the modules just imported, keep those from its own folders. The others are libraries, and are shared."""
        folders = {os.path.realpath(each) for each in self._path or () if each not in self._outside}
        for name in names:
            package = name.partition(".")[0]
            top = getattr(sys.modules.get(package), "__spec__", None)
            places = (top.submodule_search_locations or [top.origin or ""]) if top else []
            own = any(os.path.realpath(os.path.dirname(place)) in folders for place in places)
            file = getattr(sys.modules[name], "__dict__", {}).get("__file__") or ""
            if own and package not in PROJECT and not (file and os.path.realpath(file).startswith(_INSTALLED)):
                self.modules[name] = sys.modules[name]
            self.note(file)


def files_used() -> Fingerprints:
    """The files that brains have read or written since the last call."""
    files, Workspace.used = Workspace.used, {}
    return files


def changed(files: Fingerprints) -> list[str]:
    """Those of the files that are different now, or gone."""
    return [file for file, content in files.items() if content and content != fingerprint(file)]


def fingerprint(file: str) -> str:
    """A hash of a regular file's content, or "" if it cannot be read."""
    entered, Workspace.entered = Workspace.entered, None
    try:
        with suppress(OSError, ValueError):
            if os.path.isfile(file):
                status = os.stat(file)
                return _hashed(file, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        return ""
    finally:
        Workspace.entered = entered


@cache
def _hashed(file: str, *_version: int) -> str:
    digest = hashlib.sha256()
    with open(file, "rb") as content:
        while block := content.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()[:16]


@cache
def _start_auditing() -> None:
    sys.addaudithook(_audit)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ("open", "os.rename", "sqlite3.connect", "os.chdir") or not (workspace := Workspace.entered):
        return
    if event == "os.chdir":
        *others, directory = workspace._saved[-1]
        workspace._saved[-1] = (*others, directory or os.getcwd())  # type: ignore[assignment]
    elif not isinstance(file := arguments[event == "os.rename"], int):
        written = event != "open" or bool(arguments[2] & (os.O_WRONLY | os.O_RDWR))
        workspace.note(os.fsdecode(file), written)
