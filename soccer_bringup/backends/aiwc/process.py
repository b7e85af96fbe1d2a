"""A guest's program, started as the platform would start it, and never left behind."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast

from soccer_brains.errors import BadInput
from soccer_brains.files.guest import Guest

TAIL_BYTES, TAIL_LINES = 4096, 12
COMMON, NUMPY_COMPAT = Path(__file__).with_name("common"), Path(__file__).with_name("numpy_compat.py")
# Waits for its input to close, which happens however this process ends, even by SIGKILL.
GUARD = 'read -r _; kill -s KILL -- "-$0"; rm -rf -- "$1"'


class Process:
    """It has a process group of its own, and runs in a temporary copy of the platform's folders."""

    def __init__(self, guest: Guest, arguments: list[str], config: dict[str, Any], echo: bool) -> None:
        root, path = Path(tempfile.mkdtemp(prefix="swarm_soccer-aiwc-")), Path(guest.program)
        home, data = root / "controllers/supervisor", root / "data"
        home.mkdir(parents=True)
        data.mkdir()
        examples = next((folder for folder in path.parents if folder.name == "examples"), path.parent.parent)
        (root / "examples").symlink_to(examples)
        (root / "config.json").write_text(json.dumps(config))
        search = os.pathsep.join(filter(None, [str(COMMON), os.environ.get("PYTHONPATH")]))
        python: list[Any] = [sys.executable, NUMPY_COMPAT] if path.suffix == ".py" else []
        self._echo, self._tail = echo, b""
        try:
            self._program = subprocess.Popen(
                [*python, path, *arguments, guest.datapath or data],
                cwd=home,
                env={"OMP_NUM_THREADS": "1", **os.environ, "PYTHONPATH": search, "PYTHONDONTWRITEBYTECODE": "1"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        except OSError as error:
            shutil.rmtree(root)
            raise BadInput(f"aiwc:{path}: cannot be started: {error.strerror}") from None
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", GUARD, str(self._program.pid), root],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self.output = cast(IO[bytes], self._program.stdout)
        os.set_blocking(self.output.fileno(), False)

    def read_output(self) -> bool:
        """Take what it has printed, so that it never blocks. False once it can print no more."""
        with suppress(BlockingIOError):
            printed = os.read(self.output.fileno(), 1 << 16)
            self._tail = (self._tail + printed)[-TAIL_BYTES:]
            if self._echo:
                sys.stderr.write(printed.decode(errors="replace"))
            return bool(printed)
        return True

    def last_words(self) -> str:
        """The end of its output, indented and with no control characters."""
        self.read_output()
        lines = self._tail.decode(errors="replace").splitlines()[-TAIL_LINES:]
        return "\n".join("  " + "".join(filter(str.isprintable, line)) for line in lines)

    def ending(self) -> str | None:
        """How it ended, if it has."""
        status = self._program.poll()
        if status is None:
            return None
        return f"it exited with status {status}" if status >= 0 else f"it was killed ({signal.strsignal(-status)})"

    def close(self) -> None:
        if self._guard.returncode is None:
            self._guard.communicate()
        self._program.kill()
        self._program.wait()
        self.output.close()
