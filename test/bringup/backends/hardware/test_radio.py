"""Serial and UDP drives, over a pseudo-terminal and over loopback."""

import os
import signal
import subprocess
import sys
import time

import pytest
from command import environment
from doubles.radio import SECTION, BaseStation

from soccer_brains.errors import BadInput
from soccer_brains.observation import Command
from soccer_bringup.backends.hardware.file import load_hardware
from soccer_bringup.backends.hardware.limits import DISARM_AFTER
from soccer_bringup.backends.hardware.radio.checksums import CHECKSUMS
from soccer_bringup.backends.hardware.radio.packet import Receiver
from soccer_bringup.backends.hardware.radios import Radios

pytest.importorskip("serial", reason="serial drives need pyserial")

LAB = "pitch: vsss3\ncamera:\nrobots: {red_0: {id: 0, radio_id: 7}, red_1: {id: 1, radio_id: 3}}\n"
SERIAL = f"{LAB}drive: serial{SECTION}  address: /dev/ttyUSB0\n"
LAYOUT = "[0xAA, id: uint8, left: int16, right: int16, checksum: xor8]"
DRIVER = """
import sys, time
from soccer_brains.observation import Command
from soccer_bringup.backends.hardware.file import load_hardware
from soccer_bringup.backends.hardware.radios import Radios

hardware = load_hardware(sys.argv[1])
radios = Radios(hardware, hardware.driven, False, "")
radios.faults(time.monotonic())
while True:
    radios.send({0: Command(left=0.3, right=0.3)}, time.monotonic())
    time.sleep(0.02)
"""


def described(folder, text):
    (folder / "lab.yaml").write_text(text)
    return load_hardware(str(folder / "lab.yaml"))


def test_each_checksum_gives_its_catalogued_check_value():
    assert {name: function(b"123456789") for name, (function, _) in CHECKSUMS.items()} == {
        "sum8": 0xDD,
        "xor8": 0x31,
        "crc8": 0xF4,
        "crc8_maxim": 0xA1,
        "crc16_ccitt": 0x29B1,
        "crc16_xmodem": 0x31C3,
        "crc16_modbus": 0x4B37,
        "crc32": 0xCBF43926,
    }


@pytest.mark.parametrize(
    ("layout", "keys", "expected"),
    [
        (LAYOUT, "scale: 1000", ["aa03 6400 38ff 0a", "aa07 0000 0000 ad"]),
        ("[id: uint8, left: int16, right: int16]", "scale: 1000, byte_order: big", ["03 0064 ff38", "07 0000 0000"]),
        (
            "[0xFF, [left: uint8, right: uint8], checksum: sum8]",
            "scale: 100, zero: 127, checksum_from: 1",
            ["ff 896b 7f7f f2"],
        ),
        (
            "[[left_reverse: uint8, left_size: uint8, right_reverse: uint8, right_size: uint8]]",
            "scale: 200",
            ["0014 0128 0000 0000"],
        ),
        ("[[linear: int8, angular: int8]]", "scale: 100, turn_scale: 7", ["fbe2 0000"]),
        ('"<{id},{left},{right}>\\n"', "scale: 100", [b"<3,10,-20>\n".hex(), b"<7,0,0>\n".hex()]),
    ],
)
def test_packets_are_laid_out_as_the_file_says(tmp_path, layout, keys, expected):
    text = f"{LAB}drive: udp\nwheels_time_out: true\nradio: {{address: '127.0.0.1:1', packet: {layout}, {keys}}}"
    commands = [(Receiver(3, 0.07), Command(left=0.1, right=-0.2)), (Receiver(7, 0.07), Command())]
    assert described(tmp_path, text).packet.packets(commands) == list(map(bytes.fromhex, expected))


def test_a_speed_that_is_too_big_for_its_field_slows_both_wheels_and_never_wraps(tmp_path):
    layout = described(tmp_path, SERIAL.replace(": int16", ": int8").replace("1000", "200")).packet
    [packet] = layout.packets([(Receiver(3, 0.07), Command(left=2.0, right=-0.5))])
    assert packet[2:4] == bytes([127, 256 - 32])


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("wheels_time_out: true", "", "wheels_time_out: must be true with drive: serial"),
        ("left: int16", "left: uint16", "radio.packet: holds speeds up to 0 m/s"),
        ("left: int16", "left: int8", "radio.packet: holds speeds up to 0.127 m/s"),
        ("left: int16", "lft: int16", "radio.packet: .*did you mean 'left'"),
        ("left: int16", "left:int16", "radio.packet: .*needs a colon, a space and its type"),
        ("left: int16, ", "", "radio.packet: needs left, right"),
        ("xor8", "md5", "radio.packet: unknown name 'md5'"),
        ("0xAA", "0x1AA", "radio.packet: must be from 0 to 255"),
        ("id: uint8, ", "", "radio.packet: needs an id"),
        ("left: int16, right: int16", "[left: int16, right: int16]", "radio.packet: id belongs in the inner list"),
        ("radio_id: 3", "radio_id: 7", "robots.red_1: radio_id: 7 is already used for red_0"),
        ("radio_id: 3", "radio_id: 300", "robots.red_1: radio_id: 300 does not fit"),
        ("radio_id: 3", "topic: a", "robots.red_1: topic: does not go with drive: serial"),
        ("drive: serial", "drive: twist", "robots.red_0: radio_id: does not go with drive: twist"),
        ("drive: serial", "drive: udp", "robots.red_0: address: expected ADDRESS:PORT"),
        ("/dev/ttyUSB0", "COM3", "robots.red_0: address: expected a device"),
        ("scale: 1000", "scale: 1000\n  baud: 4800", "radio.baud: 4800 is too slow"),
        ("scale: 1000", "", "radio.scale: missing"),
    ],
)
def test_a_radio_that_cannot_work_is_refused_by_name(tmp_path, old, new, complaint):
    with pytest.raises(BadInput, match=f"lab.yaml: {complaint}"):
        described(tmp_path, SERIAL.replace(old, new))


def test_a_station_on_the_network_needs_the_switch(tmp_path):
    hardware = described(tmp_path, SERIAL.replace("serial", "udp").replace("/dev/ttyUSB0", "192.0.2.1:4210"))
    with pytest.raises(BadInput, match="add --network"):  # No socket is opened before `faults`.
        Radios(hardware, hardware.driven, False, "--network")


class Lab:
    def __init__(self, folder, drive):
        self.station, self.now = BaseStation(drive, folder / "radio"), 0.0
        self.hardware = described(folder, f"{LAB}drive: {drive}{SECTION}  address: {self.station.address}")
        self.opened = []

    def open(self):
        self.opened.append(Radios(self.hardware, self.hardware.driven, False, ""))
        return self.opened[-1]

    def run(self, radios, seconds):
        """Red 0's fault in each tenth of a second."""
        faults = []
        for _ in range(round(seconds / 0.1)):
            self.now += 0.1
            radios.send({0: Command(left=0.25, right=-0.5)}, self.now)
            faults.append(radios.faults(self.now)[0])
        return faults

    def hears(self, packet):
        heard, deadline = [], time.monotonic() + 60
        while packet not in heard:
            assert time.monotonic() < deadline, heard[-10:]
            time.sleep(0.01)
            heard += self.station.read()


@pytest.fixture(params=["serial", "udp"])
def lab(request, tmp_path):
    yield (lab := Lab(tmp_path, request.param))
    for radios in lab.opened:
        radios.close(lab.now)
    lab.station.unplug()


def test_a_station_that_is_unplugged_is_a_fault_for_long_enough_to_disarm_its_robots(lab):
    radios = lab.open()
    assert "has only just connected" in lab.run(radios, DISARM_AFTER + 0.3)[-1] and not lab.run(radios, 0.5)[-1]
    lab.hears((7, 0.25, -0.5))
    lab.station.unplug()
    assert all(f"cannot be reached on {lab.station.address}" in fault for fault in lab.run(radios, 0.2))
    lab.station.plug_in()
    assert all(lab.run(radios, DISARM_AFTER + 0.3)) and not lab.run(radios, 0.5)[-1]
    lab.hears((7, 0.25, -0.5))
    lab.now += 5  # The launch has been suspended.
    assert "has only just connected" in lab.run(radios, 0.1)[0]


def test_one_program_owns_a_station(lab):
    first, second = lab.open(), lab.open()
    lab.run(first, 0.1)
    assert "another launch or program holds it" in lab.run(second, 2)[-1]
    assert (7, 0.25, -0.5) not in lab.station.read()
    first.close(lab.now)
    deadline = time.monotonic() + 60
    while lab.run(second, 0.1)[0]:  # The first one's brake holds the port until it has ended.
        assert time.monotonic() < deadline


def test_a_serial_station_that_takes_no_data_is_a_fault_and_never_blocks(tmp_path):
    lab = Lab(tmp_path, "serial")
    faults = lab.run(radios := lab.open(), 1000)
    radios.close(lab.now)
    lab.station.unplug()
    assert any("takes no data" in fault for fault in faults)


@pytest.mark.parametrize("way", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "hung"])
def test_the_brake_stops_the_robots_of_a_process_group_that_is_killed_or_hangs(lab, tmp_path, way):
    command = sys.executable, "-c", DRIVER, tmp_path / "lab.yaml"
    with subprocess.Popen(command, env=environment(), start_new_session=True) as driver:
        try:
            lab.hears((7, 0.3, 0.3))
            os.killpg(driver.pid, way)
            os.waitid(os.P_PID, driver.pid, os.WEXITED | os.WSTOPPED | os.WNOWAIT)
            heard, deadline = lab.station.read(), time.monotonic() + 60
            while heard[-2:] != [(3, 0, 0), (7, 0, 0)]:
                assert time.monotonic() < deadline, heard
                time.sleep(0.01)
                heard += lab.station.read()
        finally:
            driver.kill()
