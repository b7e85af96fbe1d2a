"""The checksums that a radio's packet may have. Each gives its value for some bytes, and has a `struct` code."""

import binascii
import zlib
from collections.abc import Callable
from functools import partial, reduce
from operator import xor


def _crc8(data: bytes) -> int:
    crc = 0
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = (crc << 1 ^ 0x07 * (crc >> 7)) & 0xFF
    return crc


def _reflected_crc(polynomial: int, crc: int, data: bytes) -> int:
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ polynomial * (crc & 1)
    return crc


CHECKSUMS: dict[str, tuple[Callable[[bytes], int], str]] = {
    "sum8": (lambda data: sum(data) & 0xFF, "B"),
    "xor8": (lambda data: reduce(xor, data, 0), "B"),
    "crc8": (_crc8, "B"),
    "crc8_maxim": (partial(_reflected_crc, 0x8C, 0), "B"),
    "crc16_ccitt": (lambda data: binascii.crc_hqx(data, 0xFFFF), "H"),
    "crc16_xmodem": (lambda data: binascii.crc_hqx(data, 0), "H"),
    "crc16_modbus": (partial(_reflected_crc, 0xA001, 0xFFFF), "H"),
    "crc32": (zlib.crc32, "I"),
}
