"""A serial port and a UDP socket, each of which only one program on this machine can hold, and which never block."""

import errno
import ipaddress
import os
import socket
import termios
from collections.abc import Sequence

BITS = 10  # Of a byte on a serial line.
BACKLOG = 0.05  # A serial port is stuck if it has this many seconds of data still to send.


class Busy(OSError):
    """A packet was lost, but the port can stay open."""


def udp_address(text: str) -> tuple[str, int]:
    """Raises ValueError unless the text is an IPv4 address and a port."""
    host, _, port = text.partition(":")
    if not 0 < int(port) < 1 << 16:
        raise ValueError(port)
    return str(ipaddress.IPv4Address(host)), int(port)


def _in_use() -> OSError:
    return OSError(errno.EBUSY, "another launch or program holds it")


class SerialPort:
    def __init__(self, device: str, baud: int) -> None:
        import serial

        try:
            self._port = serial.Serial(device, baud, timeout=0, write_timeout=0, exclusive=True)
        except (serial.SerialException, termios.error, ValueError) as error:
            code = getattr(error, "errno", None)
            cause = os.strerror(code) if code else f"it is not a serial port for {baud} baud"
            raise _in_use() if code == errno.EAGAIN else OSError(code, cause) from None
        self.byte_time = BITS / baud

    def fileno(self) -> int:
        return self._port.fileno()

    def write(self, packets: Sequence[bytes]) -> None:
        """What the station says is thrown away. So are commands that it has not taken, or they would act late."""
        data = b"".join(packets)
        try:
            self._port.reset_input_buffer()
            stuck = self._port.out_waiting * self.byte_time > BACKLOG
            if stuck or os.write(self.fileno(), data) < len(data):  # pyserial's own write spins on a full port.
                raise BlockingIOError
        except BlockingIOError:
            self._port.reset_output_buffer()
            raise Busy(errno.EAGAIN, "it takes no data") from None
        except (OSError, termios.error):
            raise OSError(errno.EIO, "it has been unplugged") from None

    def close(self) -> None:
        self._port.close()


class UdpPort:
    byte_time = 0.0

    def __init__(self, address: str) -> None:
        host, port = udp_address(address)
        self._lock, self._socket = socket.socket(socket.AF_UNIX), socket.socket(type=socket.SOCK_DGRAM)
        try:
            self._lock.bind(f"\0swarm_soccer/{host}:{port}")  # Linux frees an abstract name when its process ends.
            self._socket.setblocking(False)
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
            self._socket.connect((host, port))
        except OSError as error:
            self.close()
            raise _in_use() if error.errno == errno.EADDRINUSE else error from None

    def fileno(self) -> int:
        return self._socket.fileno()

    def write(self, packets: Sequence[bytes]) -> None:
        try:
            for packet in packets:
                self._socket.send(packet)
        except OSError as error:
            raise Busy(error.errno, error.strerror) from None

    def close(self) -> None:
        self._socket.close()
        self._lock.close()
