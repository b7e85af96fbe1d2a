"""Finding Webots, and connecting to it."""

import os
import shutil
import sys
import time
from pathlib import Path
from typing import Any

from soccer_brains.errors import BadInput
from soccer_bringup.backends.webots.world import SUPERVISOR

USUAL_PORT = 1234
LIBRARY_TMPDIR = "/tmp"  # The only folder in which the controller library looks for Webots' sockets.
PYTHON_API = "lib/controller/python"


def webots_home() -> Path:
    """The folder that WEBOTS_HOME names, or else that of the `webots` on the PATH."""
    named, program = os.environ.get("WEBOTS_HOME"), shutil.which("webots")
    if not named and not program:
        raise BadInput("Webots is missing: install R2025a, and put webots on the PATH or set WEBOTS_HOME to its folder")
    home = Path(named or Path(str(program)).resolve().parent)
    for part in ("webots", f"{PYTHON_API}/controller"):
        if not (home / part).exists():
            raise BadInput(f"Webots is missing: {home} has no {part}; set WEBOTS_HOME to the folder of R2025a")
    return home


def connect(port: int) -> Any:
    """Connect as supervisor to the Webots on that port. Its library ends the process if that takes 50 s."""
    home, tmpdir = webots_home(), Path(os.getenv("WEBOTS_TMPDIR") or os.getenv("TMPDIR") or LIBRARY_TMPDIR)
    instance = tmpdir / "webots" / (os.getenv("USER") or os.getenv("USERNAME") or "default") / str(port)
    while instance.exists() and not any(instance.glob("ipc/*/extern")):
        time.sleep(0.1)  # A world that was loaded in a pause takes no controllers until it is run.
    address = "ipc://" if tmpdir == Path(LIBRARY_TMPDIR) else "tcp://127.0.0.1:"
    os.environ.update(WEBOTS_HOME=str(home), WEBOTS_CONTROLLER_URL=f"{address}{port}/{SUPERVISOR}")
    sys.path.insert(0, str(home / PYTHON_API))
    from controller import Supervisor

    return Supervisor()
