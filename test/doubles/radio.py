"""A radio's base station, on a pseudo-terminal or a UDP port of this machine, with a decoder of its own."""

import contextlib
import os
import socket
import struct
import tty

SECTION = """
wheels_time_out: true
radio:
  packet: [0xAA, id: uint8, left: int16, right: int16, checksum: xor8]
  scale: 1000
"""
PACKET = struct.Struct("<BBhhB")


class BaseStation:
    """`address` is for the hardware file. A serial station's is a link that comes and goes, as udev's do."""

    def __init__(self, drive, place):
        self.drive, self._place, self._unread = drive, place, b""
        self.plug_in()

    @property
    def plugged_in(self):
        return bool(self._ends)

    def plug_in(self):
        if self.drive == "udp":
            listener = socket.socket(type=socket.SOCK_DGRAM)
            listener.bind(("127.0.0.1", self._place if isinstance(self._place, int) else 0))
            self._place = listener.getsockname()[1]
            self.address, self._ends = f"127.0.0.1:{self._place}", [listener.detach()]
        else:
            self.address, self._ends = str(self._place), os.openpty()
            tty.setraw(self._ends[1])
            os.symlink(os.ttyname(self._ends[1]), self.address)
        os.set_blocking(self._ends[0], False)

    def unplug(self):
        if self._ends and self.drive == "serial":
            os.unlink(self.address)
        for end in self._ends:
            os.close(end)
        self._ends, self._unread = [], b""

    def read(self):
        """The id and the rims' speeds in each packet that has come."""
        with contextlib.suppress(BlockingIOError):
            while self._ends:
                self._unread += os.read(self._ends[0], 4096)
        found = []
        while len(self._unread) >= PACKET.size:
            start, number, left, right, _ = PACKET.unpack_from(self._unread)
            check = 0
            for byte in self._unread[: PACKET.size]:
                check ^= byte
            sound = start == 0xAA and check == 0
            found += [(number, left / 1000, right / 1000)] * sound
            self._unread = self._unread[PACKET.size if sound else 1 :]
        return found
