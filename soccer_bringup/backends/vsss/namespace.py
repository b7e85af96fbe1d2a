"""Runs a program in a user and a network namespace of its own, where only the loopback interface exists.

Usage: namespace.py CHANNEL PROGRAM ARGUMENT... The channel is a Unix socket. Each `s` that arrives on it is answered
with a UDP socket of the namespace, and an `x` starts the program. A failure is answered with its cause.
This file imports only the standard library.
"""

import ctypes
import fcntl
import os
import signal
import socket
import struct
import sys

CLONE_NEWUSER, CLONE_NEWNET = 0x10000000, 0x40000000
SIOCSIFFLAGS, SIOCADDRT = 0x8914, 0x890B
IFF_UP, IFF_MULTICAST, RTF_UP = 0x1, 0x1000, 0x1


def _unshare() -> None:
    """The user keeps the same ids inside. Python has `os.unshare` only from 3.12."""
    files = {"setgroups": "deny", "uid_map": f"{os.geteuid()} " * 2 + "1", "gid_map": f"{os.getegid()} " * 2 + "1"}
    if ctypes.CDLL(None, use_errno=True).unshare(CLONE_NEWUSER | CLONE_NEWNET):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    for name, text in files.items():
        with open(f"/proc/self/{name}", "w") as file:
            file.write(text)


def _route_multicast() -> None:
    """This is `ip link set lo up multicast on` and `ip route add 224.0.0.0/4 dev lo`, with no need for iproute2."""
    name = ctypes.create_string_buffer(b"lo")
    target, gateway, mask = (
        struct.pack("HH4s8x", socket.AF_INET, 0, socket.inet_aton(each))
        for each in ("224.0.0.0", "0.0.0.0", "240.0.0.0")
    )
    route = struct.pack("L16s16s16sHhLPhP32x", 0, target, gateway, mask, RTF_UP, 0, 0, 0, 0, ctypes.addressof(name))
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as control:
        fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", name.value, IFF_UP | IFF_MULTICAST))
        fcntl.ioctl(control, SIOCADDRT, route)


def _main(channel: socket.socket, command: list[str]) -> None:
    request = channel.recv(1)
    try:
        _unshare()
        _route_multicast()
        while request == b"s":
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as made:
                socket.send_fds(channel, [b"s"], [made.fileno()])
            request = channel.recv(1)
        if request:
            channel.set_inheritable(False)
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and the program would inherit that.
            os.execv(command[0], command)
    except OSError as error:
        channel.send(str(error.strerror).encode())


if __name__ == "__main__":
    _main(socket.socket(fileno=int(sys.argv[1])), sys.argv[2:])
