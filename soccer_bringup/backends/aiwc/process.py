"""Starts a guest's program as the platform would, in a temporary copy of the platform's folders."""

import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from soccer_brains.files.guest import Guest
from soccer_bringup.backends.guests.process import Process

COMMON, NUMPY_COMPAT = Path(__file__).with_name("common"), Path(__file__).with_name("numpy_compat.py")


def start_program(guest: Guest, arguments: list[str], config: dict[str, Any], echo: bool) -> Process:
    root, path = Path(tempfile.mkdtemp(prefix="swarm_soccer-aiwc-")), Path(guest.program)
    home, data = root / "controllers/supervisor", root / "data"
    home.mkdir(parents=True)
    data.mkdir()
    examples = next((folder for folder in path.parents if folder.name == "examples"), path.parent.parent)
    (root / "examples").symlink_to(examples)
    (root / "config.json").write_text(json.dumps(config))
    search = os.pathsep.join(filter(None, [str(COMMON), os.environ.get("PYTHONPATH")]))
    python: list[Any] = [sys.executable, NUMPY_COMPAT] if path.suffix == ".py" else []
    command = [*python, path, *arguments, guest.datapath or data]
    return Process(guest, command, {"PYTHONPATH": search}, echo, str(root), cwd=home)
