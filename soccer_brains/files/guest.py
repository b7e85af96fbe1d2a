"""A guest: a team that an outside program drives from another process. soccer_bringup runs the program."""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from soccer_brains.custom.workspace import fingerprint
from soccer_brains.errors import BadInput
from soccer_brains.files.team_file import AIWC, VSSS, name_from
from soccer_brains.team.lineup import Team

REPLY_LIMIT = 5.0  # Seconds.
MAX_FILES = 1000
IGNORED_FILES = re.compile(r"\..*|__pycache__|.*\.(html|mcap|log|md|mp4|out)")


@dataclass(frozen=True)
class Guest(Team):
    """An AI World Cup program, unless it is a `LeagueGuest`."""

    program: str = ""
    datapath: str = ""  # Without one, each match gives it an empty folder.
    version: str = ""  # A hash of the program and of the files in its folder and its data path.

    @property
    def called(self) -> str:
        """The guest's name on the command line, with absolute paths."""
        return AIWC + "+".join(filter(None, (self.program, self.datapath)))


class LeagueGuest(Guest):
    """A program of the VSSS league."""

    @property
    def called(self) -> str:
        return VSSS + self.program


def load_guest(name: str) -> Guest:
    """Load a guest from `vsss:PATH`, `aiwc:PATH` or `aiwc:PATH+DATAPATH`.

    PATH is a .py file or an executable. For `aiwc:` it may also be the folder of one .py program.
    """
    league, given = name.startswith(VSSS), name.partition(":")[2]
    given, data = (os.path.expanduser(given), "") if league else _split_paths(given)
    if not given or not os.path.exists(given):
        raise BadInput(f"{name}: no such file or folder")
    if data and not os.path.isdir(data):
        raise BadInput(f"{name}: the data path {data} is not a folder")
    path = Path(os.path.abspath(given))
    program = _program_in(path, name) if path.is_dir() and not league else path
    if not program.is_file() or not (program.suffix == ".py" or os.access(program, os.X_OK)):
        raise BadInput(f"{name}: neither a .py file nor an executable")
    files = [program, *_modules(program.parent), *_files_in(program.parent), *(_files_in(Path(data)) if data else ())]
    version = hashlib.sha256(" ".join(fingerprint(str(file)) for file in files).encode()).hexdigest()
    title = name_from(path.name.removesuffix(".py"))
    kind = LeagueGuest if league else Guest
    return kind(title, "idle", "idle", program=str(program), datapath=data and os.path.abspath(data), version=version)


def _split_paths(name: str) -> tuple[str, str]:
    """Split PATH+DATAPATH. Either path may contain a + itself."""
    name = os.path.expanduser(name)
    if not os.path.exists(name):
        for plus in re.finditer(r"\+", name):
            if os.path.exists(name[: plus.start()]):
                return name[: plus.start()], os.path.expanduser(name[plus.end() :])
    return name, ""


def _modules(folder: Path) -> list[Path]:
    return sorted(file for file in folder.glob("*.py") if file.is_file() and os.access(file, os.R_OK))


def _files_in(folder: Path) -> list[Path]:
    """The first files at any depth that may be a program's code or data. Hidden files and outputs are left out."""
    found: list[Path] = []
    for parent, folders, files in os.walk(folder):
        if "run.json" in files:
            folders[:] = files[:] = []
        folders[:] = sorted(name for name in folders if not IGNORED_FILES.fullmatch(name))
        found += [Path(parent, name) for name in sorted(files) if not IGNORED_FILES.fullmatch(name)]
        if len(found) >= MAX_FILES:
            break
    return found[:MAX_FILES]


def _program_in(folder: Path, name: str) -> Path:
    programs = [file for file in _modules(folder) if re.search(rb"\.run\(\s*\)", file.read_bytes())]
    if len(programs) != 1:
        found = f"several programs ({', '.join(file.name for file in programs)})" if programs else "no program"
        raise BadInput(f"{name}: the folder has {found}; name the file to run")
    return programs[0]
