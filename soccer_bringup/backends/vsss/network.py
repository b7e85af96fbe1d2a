"""The league's addresses, and UDP sockets that keep to this machine unless they are given the network.

Multicast then goes out on the loopback interface alone, and groups are joined only there, so that not even an IGMP
report leaves. Linux delivers a group to every socket on its port once any program has joined it on that interface.
So the stock programs, which use the default route, hear these sockets and are heard by them.
"""

import ipaddress
import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import NamedTuple

import psutil

from soccer_brains.errors import BadInput, shown

LOOPBACK, ANY = "127.0.0.1", "0.0.0.0"
TRAVESIM_PORTS = {"yellow": 20012, "blue": 20013}
MAX_BURST = 500  # Packets that are read in one go, so that a flood cannot hold up the game.

log = logging.getLogger(__name__)


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"

    @property
    def multicast(self) -> bool:
        return ipaddress.IPv4Address(self.host).is_multicast


class Addresses(NamedTuple):
    """The defaults are those of FIRASim and VSSReferee."""

    vision: Address = Address("224.0.0.1", 10002)
    commands: Address = Address(LOOPBACK, 20011)
    referee: Address = Address("224.5.23.2", 10003)
    placements: Address = Address("224.5.23.2", 10004)

    def changed(self, prefix: str, **texts: str | None) -> "Addresses":
        """A copy with each given `HOST:PORT`, `HOST` or `PORT`. Errors name the option as prefix and key."""
        return self._replace(
            **{key: _address(prefix + key, text, getattr(self, key)) for key, text in texts.items() if text}
        )


def stock_addresses(colour: str, travesim: bool) -> Addresses:
    """TraveSim differs from FIRASim only in having a port for each colour's commands."""
    return Addresses(commands=Address(LOOPBACK, TRAVESIM_PORTS[colour])) if travesim else Addresses()


def _address(option: str, text: str, default: Address) -> Address:
    host, _, port = (f":{text}" if text.isdecimal() else text).partition(":")
    try:
        address = Address(str(ipaddress.IPv4Address(host or default.host)), int(port or default.port))
        if 0 < address.port < 1 << 16:
            return address
    except ValueError:
        pass
    raise BadInput(f"{option}: expected an IPv4 address, a port from 1 to 65535 or ADDRESS:PORT, got {shown(text)}")


class Problems(dict[str, int]):
    """Counts what goes wrong, by kind, and names each kind the first time."""

    def note(self, kind: str, message: str, count: int = 1) -> None:
        if kind not in self:
            log.warning("%s", message)
        self[kind] = self.get(kind, 0) + count


def _udp() -> socket.socket:
    return socket.socket(socket.AF_INET, socket.SOCK_DGRAM)


class Network(ExitStack):
    """Opens sockets, and closes them when it is closed. `option` is what the user calls the switch `shared`."""

    def __init__(
        self,
        addresses: Addresses,
        shared: bool = False,
        option: str = "--network",
        new_socket: Callable[[], socket.socket] = _udp,
    ) -> None:
        super().__init__()
        self.addresses, self.problems = addresses, Problems()
        self._shared, self._option, self._new_socket = shared, option, new_socket
        self._own = {ANY, *(each.address for interface in psutil.net_if_addrs().values() for each in interface)}
        for name, address in addresses._asdict().items():
            if not (shared or address.multicast or self._is_local(address.host)):
                raise BadInput(f"{name}: {address.host} is another machine; add {option} to reach it")

    def sender(self, name: str) -> socket.socket:
        """A socket for `send` to use for that address."""
        address, sender = getattr(self.addresses, name), self._open()
        if address.multicast and not self._shared:
            sender.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(LOOPBACK))
            sender.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 0)
            self._join(sender, address)
        return sender

    def listener(self, name: str) -> socket.socket:
        address, listener = getattr(self.addresses, name), self._open()
        try:
            if address.multicast:
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)  # Other programs listen too.
                self._join(listener, address)
            listener.bind((ANY, address.port) if self._shared and not address.multicast else address)
        except OSError as error:
            raise BadInput(f"{name}: cannot listen on {address}: {error.strerror}") from None
        return listener

    def send(self, sender: socket.socket, name: str, data: bytes) -> None:
        address = getattr(self.addresses, name)
        try:
            sender.sendto(data, address)
        except OSError as error:
            self.problems.note("unsent", f"{name}: cannot send to {address}: {error.strerror}")

    def receive(self, listener: socket.socket) -> Iterator[tuple[bytes, Address]]:
        """Each packet that is waiting, with its sender."""
        for _ in range(MAX_BURST):
            try:
                data, sender = listener.recvfrom(65535)
            except BlockingIOError:
                return
            if self._shared or self._is_local(sender[0]):
                yield data, Address(*sender)
            else:
                self.problems.note("foreign", f"packets from {sender[0]} are ignored; add {self._option} to hear them")

    def _open(self) -> socket.socket:
        opened = self.enter_context(self._new_socket())
        opened.setblocking(False)
        return opened

    def _join(self, member: socket.socket, group: Address) -> None:
        request = socket.inet_aton(group.host) + socket.inet_aton(ANY if self._shared else LOOPBACK)
        member.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, request)

    def _is_local(self, host: str) -> bool:
        return host.startswith("127.") or host in self._own
