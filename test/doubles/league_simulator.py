"""A stand-in for FIRASim and VSSReferee, on ports of its own and on the loopback interface, for a yellow client."""

import socket
from contextlib import ExitStack
from itertools import count

import pytest

from doubles import league


class Simulator(ExitStack):
    def __init__(self):
        super().__init__()
        self.client = None  # Its process, if it has one.
        self.commands = self.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        self.commands.bind(("127.0.0.1", 0))
        self.commands.settimeout(0.05)
        self.vision, self.referee, self.placements = (
            self.enter_context(league.member("224.5.23.2", 0)) for _ in range(3)
        )
        names = ("vision", "commands", "referee", "placements")
        self.addresses = {name: "{}:{}".format(*getattr(self, name).getsockname()) for name in names}
        self._steps = count(16, 16)

    def call(self, *command):
        self.referee.sendto(league.call(*command), self.referee.getsockname())

    def until(self, moving, states=True):
        """Go on until a command comes that moves a robot, or one that moves none."""
        for _ in range(4000):
            if states:
                self.vision.sendto(league.state(next(self._steps)), self.vision.getsockname())
            try:
                wheels = league.read_commands(self.commands.recv(4096))
            except TimeoutError:
                if self.client and self.client.poll() is not None and moving:
                    break
                continue
            assert [each[:2] for each in wheels] == [[0, 1], [1, 1], [2, 1]]
            if any(left or right for *_, left, right in wheels) == moving:
                return
        pytest.fail(f"the robots never {'moved' if moving else 'stopped'}")
