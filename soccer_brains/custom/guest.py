"""A guest: a team that an AI World Cup program drives from another process. soccer_bringup runs the program."""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from soccer_brains.custom.source import GUEST
from soccer_brains.files.reader import BadInput
from soccer_brains.files.team_file import name_from
from soccer_brains.team import Team

REPLY_LIMIT = 5.0  # Seconds.


@dataclass(frozen=True)
class Guest(Team):
    program: str = ""
    datapath: str = ""  # Without one, each match gives it an empty folder.
    version: str = ""  # A hash of the program and the Python files beside it.

    @property
    def called(self) -> str:
        """Its name on the command line, from any folder."""
        return GUEST + "+".join(filter(None, (self.program, self.datapath)))


def load_guest(name: str) -> Guest:
    """From `aiwc:PATH` or `aiwc:PATH+DATAPATH`. PATH is a .py file, an executable, or the folder of one .py program."""
    given, data = _parted(name.removeprefix(GUEST))
    if not given or not os.path.exists(given):
        raise BadInput(f"{name}: no such file or folder")
    if data and not os.path.isdir(data):
        raise BadInput(f"{name}: the data path {data} is not a folder")
    path = Path(os.path.abspath(given))
    program = _program_in(path, name) if path.is_dir() else path
    if not program.is_file() or not (program.suffix == ".py" or os.access(program, os.X_OK)):
        raise BadInput(f"{name}: neither a .py file nor an executable")
    version = hashlib.sha256(b"".join(file.read_bytes() for file in [program, *_modules(program.parent)])).hexdigest()
    title = name_from(path.name.removesuffix(".py"))
    return Guest(title, "idle", "idle", program=str(program), datapath=data and os.path.abspath(data), version=version)


def _parted(name: str) -> tuple[str, str]:
    """Either path may have a + of its own."""
    name = os.path.expanduser(name)
    if not os.path.exists(name):
        for plus in re.finditer(r"\+", name):
            if os.path.exists(name[: plus.start()]):
                return name[: plus.start()], os.path.expanduser(name[plus.end() :])
    return name, ""


def _modules(folder: Path) -> list[Path]:
    return sorted(file for file in folder.glob("*.py") if file.is_file() and os.access(file, os.R_OK))


def _program_in(folder: Path, name: str) -> Path:
    programs = [file for file in _modules(folder) if re.search(rb"\.run\(\s*\)", file.read_bytes())]
    if len(programs) != 1:
        found = f"several programs ({', '.join(file.name for file in programs)})" if programs else "no program"
        raise BadInput(f"{name}: the folder has {found}; name the file to run")
    return programs[0]
