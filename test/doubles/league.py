"""The VSSS league's packets, written byte by byte from its message definitions, and a small program that speaks them.

`league.py COLOUR` plays as the file `habits.json` in its folder says, and keeps what it has heard in COLOUR.jsonl.
"""

import json
import math
import os
import socket
import struct
import sys
import time

FREE_KICK, PENALTY_KICK, GOAL_KICK, FREE_BALL, KICKOFF, STOP, GAME_ON, HALT = range(8)
BLUE, YELLOW, NONE = range(3)


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def message(*fields):
    """Each field is a number and a value. Zeros are left out, as in proto3."""
    data = b""
    for number, value in fields:
        if isinstance(value, bytes):
            data += varint(number << 3 | 2) + varint(len(value)) + value
        elif isinstance(value, float) and value != 0.0:
            data += varint(number << 3 | 1) + struct.pack("<d", value)
        elif value:
            data += varint(number << 3) + varint(value)
    return data


def fields(data):
    """Every value of each field, by number."""
    found, at = {}, 0

    def take_varint():
        nonlocal at
        at += 1
        return data[at - 1] if data[at - 1] < 128 else (data[at - 1] & 127) + (take_varint() << 7)

    while at < len(data):
        number, kind = divmod(take_varint(), 8)
        size = 8 if kind == 1 else take_varint()
        value = size if kind == 0 else data[at : (at := at + size)]
        found.setdefault(number, []).append(struct.unpack("<d", value)[0] if kind == 1 else value)
    return found


def values(data, *numbers):
    found = fields(data)
    return [found.get(number, [0])[-1] for number in numbers]


def robot(shirt, *rest):
    return message((1, shirt), *enumerate(map(float, rest), 2))


def state(step, ball=(0.0, 0.0), blue=None, yellow=None, length=1.5):
    """A robot is x, y, heading, vx, vy and spin, and the ball x, y, z, vx and vy. The last may be left out."""
    blue = blue or [(-0.7, 0, 1.57), (-0.4, 0.2, 0), (-0.25, 0, 0)]
    yellow = yellow or [(-x, y, math.pi - heading) for x, y, heading, *_ in blue]
    robots = [
        (number, robot(*[shirt, *each])) for number, team in ((2, yellow), (3, blue)) for shirt, each in enumerate(team)
    ]
    frame = message((1, message(*enumerate(map(float, ball), 1))), *robots)
    return message((1, step), (2, frame), (3, message((1, 1.3), (2, length))))


def read_state(data):
    step, frame = values(data, 1, 2)
    teams = {
        name: [values(each, *range(2, 8)) for each in fields(frame)[n]] for name, n in (("yellow", 2), ("blue", 3))
    }
    return {"step": step, "ball": values(values(frame, 1)[0], 1, 2), **teams}


def call(foul, colour=NONE, quadrant=0, timestamp=0.0, half=1):
    return message((1, foul), (2, colour), (3, quadrant), (4, float(timestamp)), (5, half))


def commands(yellow, wheels):
    """`wheels` has each shirt's left and right speeds."""
    each = [message((1, shirt), (2, yellow), (6, float(a)), (7, float(b))) for shirt, (a, b) in wheels.items()]
    return message((1, message(*((1, command) for command in each))))


def read_commands(data):
    """Each robot's id, whether it is yellow, and its wheels' speeds."""
    return [values(each, 1, 2, 6, 7) for each in fields(values(data, 1)[0])[1]]


def placement(colour, spots):
    return message((1, message((1, colour), *((2, robot(shirt, *spot)) for shirt, spot in enumerate(spots)))))


def read_placement(data):
    world = values(data, 1)[0]
    return values(world, 1)[0], [values(each, 2, 3, 4) for each in fields(world)[2]]


def member(group, port):
    """A socket in that group, which is joined on the loopback interface alone."""
    listener = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    listener.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton("127.0.0.1"))
    listener.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 0)
    listener.setsockopt(
        socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(group) + socket.inet_aton("127.0.0.1")
    )
    listener.bind((group, port))
    return listener


def waiting(listener):
    try:
        while True:
            yield listener.recv(4096, socket.MSG_DONTWAIT)
    except BlockingIOError:
        return


def play(colour, habits):
    """Each robot drives at the ball. The habits are those of the league's teams, and a few faults."""
    ports = habits.get("ports", [10002, 20011, 10003, 10004])
    vision, referee = member("224.0.0.1", ports[0]), member("224.5.23.2", ports[2])
    sender, yellow, foul, played = member("224.5.23.2", 0), colour == "yellow", STOP, 0
    wheels_out = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    with open(f"{colour}.jsonl", "w", buffering=1) as log:
        print(json.dumps({"pid": os.getpid()}), file=log)
        if habits.get("skips_first"):
            vision.recv(4096)
        while True:
            seen = read_state(vision.recv(4096))
            for data in waiting(referee):
                foul, team, quadrant, half = values(data, 1, 2, 3, 5)
                print(json.dumps({"call": [foul, team, quadrant, half]}), file=log)
                if foul < STOP and "spots" in habits:
                    sender.sendto(placement(int(yellow), habits["spots"]), ("224.5.23.2", ports[3]))
            wheels = dict.fromkeys(range(len(seen[colour])), (0, 0))
            if foul == GAME_ON:
                played += 1
                print(json.dumps({"state": seen}), file=log)
                for shirt, (x, y, heading, *_) in enumerate(seen[colour]):
                    error = math.remainder(math.atan2(seen["ball"][1] - y, seen["ball"][0] - x) - heading, math.tau)
                    wheels[shirt] = (25 - 10 * error, 25 + 10 * error) if shirt else (0, 0)
                if played == habits.get("dies_at"):
                    sys.exit("out of ideas")
                time.sleep(habits.get("sleeps", 0) * (played % 20 == 0))
            elif habits.get("silent_when_stopped"):
                continue
            for part in [{shirt: each} for shirt, each in wheels.items()] if habits.get("one_by_one") else [wheels]:
                wheels_out.sendto(commands(yellow, part), ("127.0.0.1", ports[1]))
                time.sleep(0.001 * habits.get("one_by_one", 0))


if __name__ == "__main__":
    with open("habits.json") as file:
        play(sys.argv[1], json.load(file))
