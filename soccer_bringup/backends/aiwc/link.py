"""The platform's end of the connection to one guest: calls come in, and JSON goes out."""

import json
import logging
import math
import random
import re
import reprlib
import selectors
import socket
import string
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

from soccer_brains.files.guest import Guest
from soccer_bringup.backends.aiwc.process import start_program

LOOPBACK = "127.0.0.1"
READY_TIME = 30.0  # The platform's limit for `ready`, in s.
REAL_TIME = 0.05  # The platform's limit for answering a frame, in s.
POLL_PERIOD = 0.1  # Seconds between checks of whether the program still runs.
TRIAL_FRAMES = 3
LONGEST_CALL = 1 << 16
PREFIX = b"aiwc."
CALL = re.compile(rb'aiwc\.(\w+)\(\s*"([^"]*)"\s*(?:,(.*))?\)\s*', re.DOTALL)
UNUSED = {"cont_num", "default_formation", "team_color", "commentate", "report"}

log = logging.getLogger(__name__)


class Fault(Exception):
    """What the program did wrong."""


class Link(ExitStack):
    """Starts the program. Closing the link ends it."""

    def __init__(self, guest: Guest, config: dict[str, Any], limit: float, echo: bool) -> None:
        super().__init__()
        self.key = "".join(random.SystemRandom().choices(string.ascii_letters, k=10))
        self._name, self._limit = guest.name, limit
        self._info: dict[str, Any] = {}
        self._peer: Any = None
        self._ready = self._disconnected = False
        self._unread, self._unsent, self._unknown = b"", b"", set(UNUSED)
        self._speeds: list[list[float]] = []
        self._pending = 0  # The number of answers that are due.
        self._counts: list[int] = []  # The number of answers to each of the first frames.
        self._timeout, self._latency, self._silence = limit, 0.0, 0.0
        with ExitStack() as stack:
            self._selector = stack.enter_context(selectors.DefaultSelector())
            self._listener = stack.enter_context(socket.create_server((LOOPBACK, 0)))
            self.process = start_program(
                guest, [LOOPBACK, str(self._listener.getsockname()[1]), self.key], config, echo
            )
            stack.callback(self.process.close)
            self._selector.register(self._listener, selectors.EVENT_READ, self._accept)
            self._selector.register(self.process.output, selectors.EVENT_READ, self._read_output)
            self.push(stack.pop_all())

    def handshake(self, info: dict[str, Any]) -> None:
        """Answer `get_info`, and wait for `ready`."""
        self._info, limit = info, READY_TIME + self._limit
        if not self._poll_until(lambda: self._ready, limit):
            raise Fault(f"it {'was not ready' if self._peer else 'did not connect'} within {limit:g} s")

    def send_frame(self, frame: dict[str, Any]) -> None:
        self._pending = max(self._pending, 0) + max(min(self._counts, default=1), 1)
        self._send(frame)

    def receive_speeds(self) -> list[list[float]]:
        """Wait for the answer to the last frame, and give the numbers of each `set_speeds` since the one before.

        A program need not answer every frame. So each silence cuts the wait to a tenth, down to a few times its usual
        answer, but never to less than the platform would give it. It can thus sit out a whole set piece.
        """
        start, pending = time.monotonic(), self._pending
        pause = min(max(REAL_TIME, 3 * self._latency), self._limit)
        if self._poll_until(lambda: self._pending < pending, max(self._timeout, pause)):
            self._latency, self._silence = max(time.monotonic() - start, 0.9 * self._latency), 0.0
            if len(self._counts) < TRIAL_FRAMES:  # Some answer each frame several times, say once for each robot.
                self._poll_until(lambda: False, REAL_TIME)
                self._counts.append(pending - self._pending)
            self._poll_until(lambda: self._pending <= 0, pause)
            self._pending = 0
        else:
            self._timeout, self._silence = self._timeout / 10, self._silence + max(self._timeout, pause)
            if self._silence >= 2 * self._limit:
                raise Fault(f"it has not answered for {2 * self._limit:g} s; raise --reply-limit if it is only slow")
        speeds, self._speeds = self._speeds, []
        return speeds

    def finish(self, last_frame: dict[str, Any]) -> None:
        """Send the last frame, and give the program time to save what it has learnt."""
        with suppress(Fault, OSError):
            self._send(last_frame)
            self._poll_until(lambda: not self._unsent, self._limit)
            self._peer.shutdown(socket.SHUT_WR)
        self._await_end(self._limit)

    def _poll_until(self, done: Callable[[], bool], limit: float) -> bool:
        deadline = time.monotonic() + limit
        while not done():
            if self._disconnected or self.process.ending():
                raise Fault(self._await_end(self._limit) or "it closed the connection")
            left = deadline - time.monotonic()
            self._poll(min(left, POLL_PERIOD))
            if left <= 0.0:
                return done()
        return True

    def _await_end(self, limit: float) -> str | None:
        deadline = time.monotonic() + limit
        while not self.process.ending() and time.monotonic() < deadline:
            with suppress(Fault):
                self._poll(0.01)
        return self.process.ending()

    def _poll(self, limit: float) -> None:
        self._flush()
        for source, _ in self._selector.select(limit):
            source.data()

    def _accept(self) -> None:
        self._peer = self.enter_context(self._listener.accept()[0])
        self._peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._peer.setblocking(False)
        self._selector.unregister(self._listener)
        self._selector.register(self._peer, selectors.EVENT_READ, self._read_calls)

    def _read_output(self) -> None:
        if not self.process.read_output():
            self._selector.unregister(self.process.output)

    def _send(self, message: dict[str, Any]) -> None:
        self._unsent += json.dumps(message).encode()  # With nothing after it: stock clients look for "}{".
        self._flush()

    def _flush(self) -> None:
        if self._unsent:
            with suppress(OSError):  # The program is not reading, or has gone. The reading side finds out.
                self._unsent = self._unsent[self._peer.send(self._unsent) :]

    def _read_calls(self) -> None:
        data = b""
        with suppress(ConnectionError):
            data = self._peer.recv(LONGEST_CALL)
        if not data:
            self._disconnected = True
            self._selector.unregister(self._peer)
        self._unread = (self._unread + data).lstrip()
        while call := self._next_call():
            self._handle(call)

    def _next_call(self) -> bytes:
        """Calls have no framing. One ends where the next begins, or at a last bracket."""
        text = self._unread
        if not PREFIX.startswith(text[: len(PREFIX)]):
            raise Fault(f"it sent {reprlib.repr(text)}, where a call such as aiwc.set_speeds(...) was due")
        end = text.find(PREFIX, 1)
        if end < 0:
            end = len(text) if text.rstrip().endswith(b")") else 0
        if not end and len(text) > LONGEST_CALL:
            raise Fault(f"it sent a call longer than {LONGEST_CALL} bytes")
        self._unread = text[end:]
        return text[:end]

    def _handle(self, text: bytes) -> None:
        call = CALL.fullmatch(text)
        if not call or call[2] != self.key.encode():
            raise Fault(f"it sent {reprlib.repr(text)}, which {'has the wrong key' if call else 'is no call'}")
        name = call[1].decode()
        if name == "get_info":
            self._send(self._info)
        elif name == "ready":
            self._ready = True
        elif name == "set_speeds":
            self._pending -= 1
            self._speeds = [*self._speeds[-15:], _numbers(call[3] or b"")]
        elif name == "carry_on":
            self._pending -= 1
        elif name not in self._unknown and len(self._unknown) < 2 * len(UNUSED):
            self._unknown.add(name)
            log.warning("%s: the unknown call aiwc.%.40s is ignored", self._name, name)


def _numbers(text: bytes) -> list[float]:
    numbers = []
    for word in text.split(b","):
        try:
            number = float(word)
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise Fault(f"its set_speeds has {reprlib.repr(word.strip().decode(errors='replace'))} for a number")
        numbers.append(number)
    return numbers
