"""Runs a guest's program, and ends it however this process ends."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from typing import IO, Any, cast

from soccer_brains.errors import BadInput
from soccer_brains.files.guest import Guest

TAIL_BYTES, TAIL_LINES = 4096, 12
# This script waits for its input to close, which happens however this process ends, even by SIGKILL.
GUARD = 'read -r _; kill -s KILL -- "-$0"; rm -rf -- "$1"'


class Process:
    """The program has its own process group. The folder `scratch` is removed when it ends. `options` are `Popen`'s."""

    def __init__(
        self, guest: Guest, command: list[Any], env: dict[str, str], echo: bool, scratch: str = "", **options: Any
    ) -> None:
        self._echo, self._tail = echo, b""
        try:
            self._program = subprocess.Popen(
                command,
                env={"OMP_NUM_THREADS": "1", **os.environ, "PYTHONDONTWRITEBYTECODE": "1", **env},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                **options,
            )
        except OSError as error:
            shutil.rmtree(scratch, ignore_errors=True)
            raise BadInput(f"{guest.called}: cannot be started: {error.strerror}") from None
        self.pid = self._program.pid
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", GUARD, str(self.pid), scratch],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self.output = cast(IO[bytes], self._program.stdout)
        os.set_blocking(self.output.fileno(), False)

    def read_output(self) -> bool:
        """Read the program's output, so that it never blocks. Return False at the end of the output."""
        with suppress(BlockingIOError):
            printed = os.read(self.output.fileno(), 1 << 16)
            self._tail = (self._tail + printed)[-TAIL_BYTES:]
            if self._echo:
                sys.stderr.write(printed.decode(errors="replace"))
            return bool(printed)
        return True

    def last_output(self) -> str:
        """The end of the program's output, indented and with no control characters."""
        self.read_output()
        lines = self._tail.decode(errors="replace").splitlines()[-TAIL_LINES:]
        return "\n".join("  " + "".join(filter(str.isprintable, line)) for line in lines)

    def ending(self) -> str | None:
        """How the program ended, or None if it is running."""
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
