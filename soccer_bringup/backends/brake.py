"""A watchdog process that stops robots when the program that drives them cannot, since they hold the last command.

This file is also that process's program, so it imports only the standard library.
"""

import os
import select
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

TIMEOUT = 0.25  # Seconds without a heartbeat.
FINAL_ZEROS = 5  # The zeros are sent this often at the end, in case some are lost.


class Brake:
    """The watchdog sends `zeros` when the heartbeats stop, and when this process ends in any way, even by SIGKILL.

    `output` is the descriptor of a serial port or a socket. A socket that is not connected needs the `address`."""

    def __init__(
        self, output: int, zeros: Sequence[bytes], address: tuple[str, int] | None = None, timeout: float = TIMEOUT
    ) -> None:
        arguments = [output, timeout, ",".join(packet.hex() for packet in zeros), *(address or ())]
        reader, self._heartbeats = os.pipe()
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", __file__, *map(str, arguments)],
            stdin=reader,
            stdout=subprocess.DEVNULL,
            pass_fds=[output],
            start_new_session=True,  # The terminal's Ctrl-Z and Ctrl-\ do not reach it.
        )
        os.close(reader)
        os.set_blocking(self._heartbeats, False)

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def heartbeat(self) -> None:
        with suppress(OSError):
            os.write(self._heartbeats, b".")

    def close(self, wait: float = 4 * TIMEOUT) -> None:
        os.close(self._heartbeats)
        with suppress(subprocess.TimeoutExpired):  # A child that a brain has forked may keep the pipe open.
            self._process.wait(wait)


def _watch(send: Callable[[bytes], object], zeros: list[bytes], timeout: float) -> None:
    heard: bytes | None = os.read(0, 1)  # Robots that were never driven from here are left alone.
    while heard != b"":
        heard = os.read(0, 4096) if select.select([0], [], [], timeout)[0] else None
        for packet in [] if heard else zeros * (1 if heard is None else FINAL_ZEROS):
            with suppress(OSError):
                send(packet)


def _main(output: str, timeout: str, zeros: str, host: str = "", port: str = "") -> None:
    sender = socket.socket(fileno=int(output)) if host else None
    send = (lambda packet: sender.sendto(packet, (host, int(port)))) if sender else partial(os.write, int(output))
    _watch(send, list(map(bytes.fromhex, zeros.split(","))), float(timeout))


if __name__ == "__main__":
    _main(*sys.argv[1:])
