"""Finding Webots, and connecting to it."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

from soccer_brains.files.reader import BadInput
from soccer_bringup.webots.world import SUPERVISOR

USUAL_PORT = 1234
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
    """The supervisor of the world in the Webots on that port. Webots' library ends the process after 50 s without."""
    home = webots_home()
    os.environ.update(WEBOTS_HOME=str(home), WEBOTS_CONTROLLER_URL=f"ipc://{port}/{SUPERVISOR}")
    sys.path.insert(0, str(home / PYTHON_API))
    from controller import Supervisor

    return Supervisor()
