"""A watchdog process that stops the robots when the client cannot, since FIRASim holds the last command for ever.

This file is also that process's program, so it imports only the standard library.
"""

import os
import select
import socket
import subprocess
import sys
from contextlib import suppress

TIMEOUT = 0.25  # Seconds without a heartbeat.


class Brake:
    """The watchdog sends `zeros` when the heartbeats stop, and when this process ends in any way, even by SIGKILL."""

    def __init__(self, sender: socket.socket, address: tuple[str, int], zeros: bytes) -> None:
        arguments = [str(sender.fileno()), *map(str, address), zeros.hex()]
        reader, self._heartbeats = os.pipe()
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", __file__, *arguments],
            stdin=reader,
            stdout=subprocess.DEVNULL,
            pass_fds=[sender.fileno()],
            start_new_session=True,  # The terminal's Ctrl-Z and Ctrl-\ do not reach it.
        )
        os.close(reader)
        os.set_blocking(self._heartbeats, False)

    def heartbeat(self) -> None:
        with suppress(OSError):
            os.write(self._heartbeats, b".")

    def close(self) -> None:
        os.close(self._heartbeats)
        with suppress(subprocess.TimeoutExpired):  # A child that a brain has forked may keep the pipe open.
            self._process.wait(4 * TIMEOUT)


def _watch(sender: socket.socket, address: tuple[str, int], zeros: bytes) -> None:
    heard: bytes | None = os.read(0, 1)  # Robots that were never driven from here are left alone.
    while heard != b"":
        heard = os.read(0, 4096) if select.select([0], [], [], TIMEOUT)[0] else None
        if not heard:
            with suppress(OSError):
                sender.sendto(zeros, address)


if __name__ == "__main__":
    _watch(socket.socket(fileno=int(sys.argv[1])), (sys.argv[2], int(sys.argv[3])), bytes.fromhex(sys.argv[4]))
