"""The one way in which tests run the `soccer` command."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOCCER = [sys.executable, "-m", "soccer_bringup.cli"]
UNCOMPILED = {"NUMBA_DISABLE_JIT": "1"}  # Quicker for a short match of a team that no other test compiles.


def environment(changes=None):
    """That of a process that imports this checkout, from any folder."""
    return os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path])} | (changes or {})


def soccer(line, *more, env=None, **options):
    """Run a command line, with `more` arguments as they are, such as paths. `options` are those of `subprocess.run`."""
    command = [*SOCCER, *shlex.split(line), *map(str, more)]
    return subprocess.run(command, env=environment(env), capture_output=True, text=True, **options)
