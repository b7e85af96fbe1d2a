"""SSL-Vision's packets: the fields that are used here, and the socket that receives them."""

import ipaddress
import socket
import struct
import time
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from soccer_brains.errors import BadInput
from soccer_bringup.backends.hardware.description import Camera
from soccer_bringup.backends.protobuf import Schema, message_classes, parsed

MILLIMETRE = 0.001
MAX_BURST = 100  # Packets read in one go, so that a flood cannot keep the guard waiting.
SO_TIMESTAMP = 29  # Linux's, which the socket module lacks.
TIMEVAL = struct.Struct("@ll")

MESSAGES: Schema = {
    "Ball": {"confidence": (1, "float"), "x": (3, "float"), "y": (4, "float")},
    "Robot": {
        "confidence": (1, "float"),
        "robot_id": (2, "uint32"),
        "x": (3, "float"),
        "y": (4, "float"),
        "orientation": (5, "float"),
    },
    "Detection": {
        "frame_number": (1, "uint32"),
        "t_capture": (2, "double"),
        "camera_id": (4, "uint32"),
        "balls": (5, ["Ball"]),
        "robots_yellow": (6, ["Robot"]),
        "robots_blue": (7, ["Robot"]),
    },
    "Field": {"field_length": (1, "int32"), "field_width": (2, "int32")},
    "Geometry": {"field": (1, "Field")},
    "Packet": {"detection": (1, "Detection"), "geometry": (2, "Geometry")},
}


@cache
def packet_class() -> Any:
    return message_classes("swarm_soccer_vision", MESSAGES)["Packet"]


def read_packet(data: bytes) -> Any:
    """The packet, or None if the bytes are not one."""
    packet = parsed(packet_class(), data)
    return packet if packet and (packet.HasField("detection") or packet.HasField("geometry")) else None


class Receiver:
    """Listens to a multicast group, or on one of this machine's addresses. It never sends."""

    def __init__(self, camera: Camera) -> None:
        packet_class()
        self._socket = listener = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            if ipaddress.IPv4Address(camera.address).is_multicast:
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)  # Other programs listen too.
                group = socket.inet_aton(camera.address) + socket.inet_aton(camera.interface)
                listener.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
            listener.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMP, 1)
            listener.bind((camera.address, camera.port))
        except OSError as error:
            listener.close()
            raise BadInput(
                f"camera: cannot listen on {camera.address}:{camera.port}: {error.strerror}; "
                "check the hardware file's camera.address, port and interface"
            ) from None
        listener.setblocking(False)

    def packets(self) -> Iterator[tuple[bytes, float, str]]:
        """Each queued packet with its age and sender. The kernel gives the age, so one from before a stall is stale."""
        for _ in range(MAX_BURST):
            try:
                data, notes, _flags, (host, port) = self._socket.recvmsg(65535, socket.CMSG_SPACE(TIMEVAL.size))
            except BlockingIOError:
                return
            seconds, microseconds = TIMEVAL.unpack(notes[0][2])
            yield data, max(time.time() - seconds - microseconds * 1e-6, 0.0), f"{host}:{port}"

    def feed(self, add_packet: Callable[[bytes, float, str], None], clock: Callable[[], float]) -> None:
        """Pass on each queued packet, with the time of its arrival on that clock."""
        for data, waited, sender in self.packets():
            add_packet(data, clock() - waited, sender)

    def close(self) -> None:
        self._socket.close()
