"""One base station: its port, the brake that shares the port, and the robots that it reaches."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress

from soccer_brains.observation import Command
from soccer_bringup.backends.brake import Brake
from soccer_bringup.backends.hardware.limits import REPEAT, SETTLING, STALE
from soccer_bringup.backends.hardware.radio.packet import Layout, Receiver
from soccer_bringup.backends.hardware.radio.ports import Busy, SerialPort, UdpPort


class Station:
    """Call `send` in every frame and `fault` ten times a second. `receivers` are by robot index."""

    def __init__(
        self,
        name: str,
        open_port: Callable[[], SerialPort | UdpPort],
        layout: Layout,
        receivers: Mapping[int, Receiver],
    ) -> None:
        self.name, self._open_port, self._layout = name, open_port, layout
        self.receivers = dict(sorted(receivers.items(), key=lambda each: each[1].id))
        self._zeros = self._last = self._packets({})
        self._link: tuple[SerialPort | UdpPort, Brake] | None = None
        self._trouble, self._troubled_at = "", -math.inf
        self._sent_at = self._free_at = -math.inf

    def fault(self, now: float) -> str:
        """Open the port if it is closed, and say what is wrong. A fault outlasts its cause, to disarm the robots."""
        if self._link and not self._link[1].running:
            self.halt(now)
            self._disconnect()
        if not self._link:
            self._connect(now)
        return self._trouble if now - self._troubled_at < SETTLING else ""

    def distrust(self, now: float) -> None:
        """Treat the connection as a new one."""
        self._trouble, self._troubled_at = f"has only just connected to {self.name}", now

    def send(self, commands: Mapping[int, Command], now: float) -> None:
        """Send what has changed, and repeat the rest, but no faster than the line carries them."""
        if self._link and now >= self._free_at:
            packets = self._packets(commands)
            if now - self._sent_at > REPEAT:
                self._sent_at, self._last = now, [b""] * len(packets)
            self._write([new for new, old in zip(packets, self._last, strict=True) if new != old], now)
            self._last = packets

    def halt(self, now: float) -> None:
        self._last = self._zeros
        self._write(self._zeros, now)

    def close(self) -> None:
        """The brake sends zeros as it ends."""
        self._disconnect(wait=1.0)

    def _packets(self, commands: Mapping[int, Command]) -> list[bytes]:
        return self._layout.packets(
            [(each, commands.get(index) or Command()) for index, each in self.receivers.items()]
        )

    def _connect(self, now: float) -> None:
        try:
            port = self._open_port()
        except OSError as error:
            return self._note(error, now)
        self._link = port, Brake(port.fileno(), self._zeros, timeout=STALE)
        self.distrust(now)
        self.halt(now)

    def _write(self, packets: list[bytes], now: float) -> None:
        if not (self._link and packets):
            return
        port, brake = self._link
        try:
            port.write(packets)
        except OSError as error:
            self._note(error, now)
            if not isinstance(error, Busy):
                self._disconnect()
        else:
            brake.heartbeat()
            self._free_at = max(self._free_at, now) + port.byte_time * sum(map(len, packets))

    def _note(self, error: OSError, now: float) -> None:
        self._trouble, self._troubled_at = f"cannot be reached on {self.name}: {error.strerror}", now

    def _disconnect(self, wait: float = 0.0) -> None:
        if self._link:
            (port, brake), self._link = self._link, None
            brake.close(wait)
            with suppress(OSError):
                port.close()
