"""Starts a league program where no other game can hear it, since its ports are fixed."""

import socket
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from soccer_brains.errors import BadInput
from soccer_brains.files.guest import Guest
from soccer_bringup.backends.guests.process import Process

NAMESPACE = Path(__file__).with_name("namespace.py")


class Program(ExitStack):
    """Open the sockets for it with `new_socket`, and then call `start`. Closing this ends the program."""

    def __init__(self, guest: Guest, colour: str, echo: bool) -> None:
        super().__init__()
        self._guest, path = guest, Path(guest.program)
        command = [sys.executable, path] if path.suffix == ".py" else [path]
        self._channel, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self.enter_context(self._channel)
        with theirs:
            wrapper = [sys.executable, "-I", "-S", NAMESPACE, str(theirs.fileno())]
            self.process = Process(
                guest, [*wrapper, *command, colour], {}, echo, cwd=path.parent, pass_fds=[theirs.fileno()]
            )
        self.callback(self.process.close)

    def new_socket(self) -> socket.socket:
        """A UDP socket in the program's namespace."""
        self._channel.send(b"s")
        cause, made, _, _ = socket.recv_fds(self._channel, 1000, 1)
        if not made:
            raise BadInput(
                f"{self._guest.called}: cannot make a network namespace for it: {cause.decode()}. Allow unprivileged "
                "user namespaces (on Ubuntu, sysctl kernel.apparmor_restrict_unprivileged_userns=0; in Docker, "
                "--security-opt seccomp=unconfined), or start the program yourself beside `soccer vsss host`"
            )
        return socket.socket(fileno=made[0])

    def start(self) -> None:
        self._channel.send(b"x")
        if cause := self._channel.recv(1000):
            raise BadInput(f"{self._guest.called}: cannot be started: {cause.decode()}")

    def listens_on(self, port: int) -> bool:
        """Whether anything in its namespace has bound that UDP port."""
        with suppress(OSError):  # It may have just ended.
            tables = Path(f"/proc/{self.process.pid}/net").glob("udp*")
            return any(f":{port:04X} " in table.read_text() for table in tables)
        return False
