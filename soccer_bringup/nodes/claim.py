"""A node's claim to be the one player of a robot, or the one coach of a team. The oldest claim wins."""

import json
import os
import socket
import time
from typing import NamedTuple

from soccer_brains.errors import BadInput


class Claim(NamedTuple):
    since: int  # Nanoseconds on the wall clock.
    host: str
    pid: int

    @property
    def text(self) -> str:
        return json.dumps(self._asdict())

    @property
    def process(self) -> str:
        return f"process {self.pid} on {self.host}"


def new_claim() -> Claim:
    return Claim(time.time_ns(), socket.gethostname(), os.getpid())


def read_claim(text: str) -> Claim:
    try:
        data = json.loads(text)
        return Claim(int(data["since"]), str(data["host"])[:100], int(data["pid"]))
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        raise BadInput("expected JSON with since, host and pid") from None
