"""All the base stations of a hardware file."""

import hashlib
import ipaddress
import math
import os
from collections.abc import Iterable, Mapping
from functools import partial

from soccer_brains.errors import BadInput
from soccer_brains.observation import Command
from soccer_bringup.backends.hardware.description import Hardware, Robot
from soccer_bringup.backends.hardware.limits import DISARM_AFTER
from soccer_bringup.backends.hardware.radio.packet import Receiver
from soccer_bringup.backends.hardware.radio.ports import SerialPort, UdpPort, udp_address
from soccer_bringup.backends.hardware.radio.station import Station


class Radios:
    """Call `send` in every frame and `faults` ten times a second. `option` is what the user calls `network`."""

    def __init__(self, hardware: Hardware, robots: Iterable[Robot], network: bool, option: str) -> None:
        chosen = {robot.address: robot for robot in robots if robot.address}
        self._stations, self._checked_at = [_station(hardware, robot) for robot in chosen.values()], -math.inf
        check_network(chosen.values(), network, option)

    def faults(self, now: float) -> dict[int, str]:
        """What is wrong with each robot's connection, or "". After a stall every connection is new."""
        stalled, self._checked_at, faults = now - self._checked_at > DISARM_AFTER, now, dict[int, str]()
        for station in self._stations:
            if stalled:
                station.distrust(now)
            faults |= dict.fromkeys(station.receivers, station.fault(now))
        return faults

    def send(self, commands: Mapping[int, Command], now: float) -> None:
        for station in self._stations:
            station.send(commands, now)

    def halt(self, now: float) -> None:
        for station in self._stations:
            station.halt(now)

    def close(self, now: float) -> None:
        self.halt(now)
        for station in self._stations:
            station.close()


def check_network(robots: Iterable[Robot], network: bool, option: str) -> None:
    """Nothing leaves this machine unless the user has asked for that."""
    for robot in robots:
        if robot.drive == "udp" and robot.address and not network:
            host, _ = udp_address(robot.address)
            if not ipaddress.IPv4Address(host).is_loopback:
                raise BadInput(f"{robot.name}: {host} is on the network; add {option} to reach it")


def station_ids(hardware: Hardware) -> set[str]:
    """Names for the stations that suit a file or a topic. A device that is given by a link has its own name too."""
    places = {robot.address for robot in hardware.driven if robot.address}
    places |= {os.path.realpath(place) for place in places if os.path.isabs(place)}
    return {f"radio_{hashlib.sha256(place.encode()).hexdigest()[:16]}" for place in places}


def _station(hardware: Hardware, robot: Robot) -> Station:
    """The station of that robot, which reaches every robot with its address."""
    assert hardware.packet
    address, robots = robot.address, hardware.driven
    receivers = {each.index: Receiver(each.radio_id, each.drive_axle) for each in robots if each.address == address}
    if robot.drive == "udp":
        return Station(address, partial(UdpPort, address), hardware.packet, receivers)
    return Station(address, partial(SerialPort, address, hardware.baud), hardware.packet, receivers)
