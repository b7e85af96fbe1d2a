"""The wiring check: one robot turns each wheel forwards and back, and what is seen is compared with what was asked.

It reports swapped, reversed and dead wheels, a wheel's travel that is over 25% off, another id that moved, a heading
over 10° off and a `delay` over 20 ms off. Swapped wheels that are both reversed are reported as a marker turned by
180°.
"""

import math
import statistics
from itertools import pairwise
from typing import NamedTuple

from soccer_brains.errors import BadInput
from soccer_brains.geometry import ORIGIN, Vec, dot, polar, relative, wrapped
from soccer_brains.observation import Command
from soccer_bringup.backends.hardware.description import Hardware, Robot
from soccer_bringup.backends.hardware.safety.guard import Guard
from soccer_bringup.backends.hardware.vision.sightings import Sighting, Vision

WHEELS = ("left", "right")
# Each pulse pivots the robot by a radian, and the next one undoes that.
PULSES = (("left", 1), ("left", -1), ("right", 1), ("right", -1))
SPEED = 0.15  # The speed of the wheel's rim, in m/s.
REST = 0.8  # Seconds at rest before and after each pulse.
STILL = 0.3  # The last seconds of a rest, which show where the robot stands.
MOVED = 0.3  # The least turn that counts, in rad.
HEADING_TOLERANCE = math.radians(10)
SCALE = 0.25  # The share by which a wheel's travel may be off.
LAG = 0.02  # Seconds by which the hardware file's delay may be off.


class Report(NamedTuple):
    faults: list[str]
    delay: float | None = None


class Move(NamedTuple):
    """What one pulse did to a marker."""

    turn: float
    shift: Vec  # In the marker's frame, half-way through.
    delay: float


class Check:
    """Send what `command` gives, as often as a match would, until it is `done`. The commands pass through a guard."""

    def __init__(self, hardware: Hardware, robot: Robot, vision: Vision, now: float) -> None:
        self._hardware, self._robot, self._vision = hardware, robot, vision
        self._speed = min(SPEED, hardware.speed_cap, robot.build.top_speed)
        self._pulse = robot.build.axle / self._speed
        self._began, self._halts = now, list[str]()
        self._guard = Guard(hardware._replace(robots=(robot,)), vision.markers, self._halts.append)
        self._guard.want(robot.index, Command(), now)
        try:
            self._guard.arm(now)
        except BadInput as error:
            self._halts.append(f"{error}; in view: {', '.join(sorted(vision.markers)) or 'nothing'}")
        self._tracks: dict[str, list[Sighting]] = {}
        self._edges: list[float] = []  # When each pulse was really begun and ended.
        self.done = bool(self._halts)

    def command(self, now: float) -> Command:
        for marker, seen in self._vision.markers.items():
            track = self._tracks.setdefault(marker, [])
            track += [seen] if not track or seen.at > track[-1].at else []
        step, into = divmod(now - self._began, REST + self._pulse)
        pushing = into >= REST and step < len(PULSES)
        if pushing != len(self._edges) % 2:
            self._edges.append(now)
        wheel, way = PULSES[int(step)] if pushing else (WHEELS[0], 0)
        self._guard.want(self._robot.index, Command(**{wheel: way * self._speed}), now)
        command = self._guard.allowed(self._robot.index, now)
        self.done = self.done or bool(self._halts) or (step >= len(PULSES) and into >= REST) or step > len(PULSES)
        return Command() if self.done else self._robot.trim.corrected(command)

    def report(self) -> Report:
        robot = self._robot
        movers = [marker for marker, track in self._tracks.items() if _heading_range(track) > MOVED]
        if movers and robot.marker not in movers:
            return Report([f"wrong id: {', '.join(movers)} moved, and {robot.marker} did not"])
        if self._halts:
            return Report(self._halts[:1])
        gaps = (after.at - before.at for before, after in pairwise(self._tracks[robot.marker]))
        if len(self._edges) < 2 * len(PULSES) or max(gaps) > STILL / 2:
            return Report(["this machine stalled during the check; run it again"])
        if not movers:
            return Report([f"nothing moved: check {robot.topic or robot.address}, the controller and the battery"])
        moves = [self._move(start, end) for start, end in zip(self._edges[::2], self._edges[1::2], strict=True)]
        faults = self._wiring(moves)
        faults += [
            f"{marker} moved too: does it listen to {robot.topic or 'that radio id'}?"
            for marker in movers
            if marker != robot.marker
        ]
        delays = [move.delay for move in moves if abs(move.turn) > MOVED]
        delay = round(max(statistics.median(delays), 0.0), 3) if delays else None
        if delay is not None and abs(delay - self._hardware.delay) > LAG:
            faults.append(f"the hardware file says delay: {self._hardware.delay:g}; make it {delay:g}")
        return Report(faults, delay)

    def _move(self, start: float, end: float) -> Move:
        track = _unwrapped([each for each in self._tracks[self._robot.marker] if start - STILL < each.at < end + REST])
        (here, facing), (there, faced) = (
            _mean(track, start - STILL, start),
            _mean(track, end + REST - STILL, end + REST),
        )
        turn = faced - facing
        shift = relative(there - here, polar((facing + faced) / 2))
        if abs(turn) < MOVED:
            return Move(turn, shift, 0.0)
        # The latency is from the middle of the pulse to the centroid of the measured turn.
        to_go = sum((b.at - a.at) * (faced - (a.heading + b.heading) / 2) / turn for a, b in pairwise(track))
        ramp = self._speed / (2 * self._robot.build.acceleration)  # The tracker allows for this itself.
        return Move(turn, shift, track[0].at + to_go - (start + end) / 2 - ramp)

    def _wiring(self, moves: list[Move]) -> list[str]:
        """A robot moves along its own axis, which gives the marker's angle but for half a turn. Of the two
        readings, the one with fewer faults is taken."""
        angles = [(2 * math.atan2(move.shift.y, move.shift.x), abs(move.shift)) for move in moves]
        axis = sum((polar(angle) * weight for angle, weight in angles), ORIGIN)
        front = math.atan2(axis.y, axis.x) / 2
        return min((self._faults(moves, each) for each in (front, wrapped(front + math.pi))), key=len)

    def _faults(self, moves: list[Move], front: float) -> list[str]:
        """Give the faults, supposing that the robot's front is at that angle from the heading that is seen."""
        faults, crossed, axle = [], [], self._robot.build.axle
        for place, asked in enumerate(WHEELS):
            out, back = moves[2 * place : 2 * place + 2]
            ahead, swing = dot(out.shift - back.shift, polar(front)) / 2, (out.turn - back.turn) * axle / 4
            travel, wheel = max(((ahead - swing, "left"), (ahead + swing, "right")), key=lambda each: abs(each[0]))
            if abs(travel) < MOVED * axle:
                faults.append(f"nothing moves when the {asked} wheel should")
                continue
            crossed.append(wheel != asked)
            if travel < 0.0:
                faults.append(f"the {wheel} wheel is reversed")
            if abs(abs(travel) / axle - 1) > SCALE:
                faults.append(
                    f"the {wheel} wheel goes {abs(travel) / axle:.0%} of the way: check its radius and the axle"
                )
        if any(crossed):
            faults.insert(0, "the wheels are swapped" if all(crossed) else "both commands drive the same wheel")
        if abs(front) > HEADING_TOLERANCE:
            turned = round(math.degrees(wrapped(self._robot.turned - front)))
            faults.append(f"wrong heading, by {abs(math.degrees(front)):.0f}°: give this robot turned: {turned}")
        return faults


def _unwrapped(track: list[Sighting]) -> list[Sighting]:
    result = track[:1]
    for seen in track[1:]:
        result.append(seen._replace(heading=result[-1].heading + wrapped(seen.heading - result[-1].heading)))
    return result


def _heading_range(track: list[Sighting]) -> float:
    """The range of the track's headings, from the 5th to the 95th percentile."""
    headings = sorted(wrapped(seen.heading - track[0].heading) for seen in track)
    return headings[-1 - len(track) // 20] - headings[len(track) // 20]


def _mean(track: list[Sighting], start: float, end: float) -> tuple[Vec, float]:
    part = [seen for seen in track if start <= seen.at <= end]
    position = sum((seen.position for seen in part), ORIGIN) * (1 / len(part))
    return position, statistics.fmean(seen.heading for seen in part)
