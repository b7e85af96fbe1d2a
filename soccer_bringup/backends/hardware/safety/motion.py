"""Compares how robots move with how they were told to, to find stalls, crossed wires and a delay that has drifted.

Each robot's travel over a short window is compared with what its commands should give, and with what each known fault
would give. A fault is named once it has explained several windows much better than the commands do. So a pitch file
that is merely inexact raises no alarm. A window in which the robot may have touched anything counts for nothing,
except that a robot should at least be able to drive away from what it touches.
"""

from collections import Counter
from collections.abc import Container, Mapping
from typing import Any

import numpy as np

from soccer_brains.geometry import ORIGIN, Vec, distance, dot, polar
from soccer_brains.observation import Command
from soccer_bringup.backends.hardware.description import Hardware, Robot
from soccer_bringup.backends.hardware.safety.clearance import is_clear
from soccer_bringup.backends.hardware.safety.travel import ExpectedTravel, stride
from soccer_bringup.backends.hardware.vision.sightings import Sighting, Vision

WINDOW = 0.2  # In s.
DISTINCT = 0.03  # Travels must differ by this much, in m, and by so many times the camera's noise, to be told apart.
NOISES = 12.0
BETTER = 0.5  # A fault explains a window if it leaves this share of the error that the commands leave.
EVIDENCE = 4  # The windows that it must explain. One that it does not explain takes back two.
STEP = 0.005
DELAYS = np.arange(0.0, 0.7, STEP)
LATE = (0.3, 0.4)  # Extra delays that halt a robot, in s. Weak motors can pass for a shorter one.
MEMORY = 40.0  # The delay is estimated from about this many telling windows.
DRIFT = 0.03  # A delay that is further from the file's is reported, in s.

STALLED = "does not move as it is told to: it has stalled or fallen over, or its battery is flat"
UNEXPLAINED = "moves unlike its commands: check its id with soccer check"
WIRING = {  # How each fault turns the wheels' expected travel into the real one.
    STALLED: ((0, 0), (0, 0)),
    "turns the wrong way: its wheels are swapped": ((0, 1), (1, 0)),
    "drives backwards: both wheels are reversed": ((-1, 0), (0, -1)),
    "drives backwards: its marker is turned round, or its wheels are swapped and reversed": ((0, -1), (-1, 0)),
    "moves as if its left wheel were reversed": ((-1, 0), (0, 1)),
    "moves as if its right wheel were reversed": ((1, 0), (0, -1)),
    "moves as if its left wheel were dead": ((0, 0), (0, 1)),
    "moves as if its right wheel were dead": ((1, 0), (0, 0)),
}


class DelayEstimate:
    """The delay at which the expected and the seen travel correlate best, with old windows forgotten."""

    def __init__(self) -> None:
        self._products, self._squares, self._weight = np.zeros(len(DELAYS)), np.full(len(DELAYS), 1e-12), 0.0
        self.value: float | None = None

    def add(self, seen: Vec, expected: Any, distinct: float) -> None:
        """A window tells of the delay only as far as the commands changed near it."""
        weight = min(float(np.ptp(expected, axis=0).max()) / (2 * distinct), 1.0) ** 2
        kept = 1.0 - weight / MEMORY
        self._products = self._products * kept + weight * (expected @ seen)
        self._squares = self._squares * kept + weight * (expected**2).sum(axis=1)
        self._weight = self._weight * kept + weight
        if self._weight > MEMORY / 2:
            self.value = float(DELAYS[np.argmax(self._products / np.sqrt(self._squares))])


class WatchedRobot:
    def __init__(self, robot: Robot) -> None:
        self.robot, self.size, self.expected = robot, robot.build.size, ExpectedTravel(robot.build)
        self.evidence = Counter[str]()  # By fault.
        self.last: Sighting | None = None
        self.open_window(0.0)

    def open_window(self, at: float) -> None:
        self.began, self.travel, self.touched = at, ORIGIN, False


class MotionMonitor:
    """Call `send` with every command, and `watch` in every frame. A fault stays until `forgive`."""

    def __init__(self, hardware: Hardware, vision: Vision) -> None:
        self._hardware, self._vision = hardware, vision
        self._robots = {robot.index: WatchedRobot(robot) for robot in hardware.driven}
        self._distinct = max(DISTINCT, NOISES * hardware.position_noise)
        self._estimate = DelayEstimate()
        self.faults: dict[int, str] = {}

    @property
    def delay(self) -> float | None:
        """From a command to the picture that shows it, once the robots have moved enough to tell."""
        return self._estimate.value

    @property
    def drift(self) -> str:
        if self.delay is None or abs(self.delay - self._hardware.delay) < DRIFT:
            return ""
        return f"the delay is {self.delay:.3f} s, and the hardware file's is {self._hardware.delay:g}"

    def forgive(self) -> None:
        self.faults.clear()
        for watched in self._robots.values():
            watched.evidence.clear()

    def send(self, commands: Mapping[int, Command], now: float) -> None:
        for index, command in commands.items():
            self._robots[index].expected.send(command, now)

    def watch(self, judged: Container[int], ball: Vec) -> None:
        """`judged` are the robots that are armed, and whose sightings are believed."""
        for index, watched in self._robots.items():
            seen, last = self._vision.markers.get(watched.robot.marker), watched.last
            if seen is None or (last and seen.at <= last.at):
                continue
            watched.last = seen
            if not (last and index in judged and (step := stride(last, seen, watched.size))):
                watched.open_window(seen.at)
                continue
            swing = step.turn * watched.robot.build.axle / 2
            watched.travel += Vec(step.ahead - swing, step.ahead + swing)
            watched.touched = watched.touched or not self._is_clear(watched, seen.position, ball)
            if seen.at - watched.began > WINDOW - STEP:
                self._judge(watched, seen, ball)
                watched.open_window(seen.at)

    def _is_clear(self, watched: WatchedRobot, at: Vec, ball: Vec) -> bool:
        assert watched.last
        since, own = watched.last.at - 1.0, watched.robot.marker
        others = (seen.position for marker, seen in self._vision.markers.items() if marker != own and seen.at > since)
        return is_clear(self._hardware.pitch, at, watched.size, others, [ball])

    def _judge(self, watched: WatchedRobot, seen: Sighting, ball: Vec) -> None:
        by_delay, travel = watched.expected.between(watched.began, seen.at, DELAYS), watched.travel
        likely = (self._hardware.delay, self._hardware.delay if self.delay is None else self.delay)
        delay = min(likely, key=lambda each: distance(_after(by_delay, each), travel))
        expected = _after(by_delay, delay)
        if watched.touched:
            ahead, swing = expected.x + expected.y, expected.y - expected.x
            beyond = seen.position + polar(seen.heading) * (watched.size * (0.75 if ahead > 0.0 else -0.75))
            leaving = abs(ahead) > 2 * abs(swing) and self._is_clear(watched, beyond, ball)
            if leaving or abs(travel) > self._distinct:
                self._weigh(watched, expected, {STALLED: ORIGIN}, counts=leaving)
            return
        self._estimate.add(travel, by_delay, self._distinct)
        rivals = {fault: Vec(dot(Vec(*a), expected), dot(Vec(*b), expected)) for fault, (a, b) in WIRING.items()}
        for extra in LATE:
            rivals[f"is seen about {extra:g} s later than the hardware file's delay"] = _after(
                by_delay, likely[0] + extra
            )
        for other in self._robots.values():
            if other is not watched:
                [theirs] = other.expected.between(watched.began, seen.at, np.array([delay])).tolist()
                rivals[_obeys(other.robot)] = Vec(*theirs)
        self._weigh(watched, expected, rivals)
        if (most := max(abs(expected), abs(travel))) > 2 * self._distinct:
            self._count(watched, UNEXPLAINED, dot(expected, travel) < 0.1 * most**2, 2 * EVIDENCE)

    def _weigh(self, watched: WatchedRobot, expected: Vec, rivals: dict[str, Vec], counts: bool = True) -> None:
        """The fault that fits best is weighed first, so that it is named if several reach their evidence together."""
        error = distance(expected, watched.travel)
        for fault, rival in sorted(rivals.items(), key=lambda each: distance(each[1], watched.travel)):
            if distance(rival, expected) > self._distinct:
                self._count(watched, fault, counts and distance(rival, watched.travel) < BETTER * error, EVIDENCE)

    def _count(self, watched: WatchedRobot, fault: str, explains: bool, needed: int) -> None:
        watched.evidence[fault] = max(watched.evidence[fault] + (1 if explains else -2), 0)
        if watched.evidence[fault] >= needed and watched.robot.index not in self.faults:
            self.faults[watched.robot.index] = fault
            for index, other in self._robots.items():
                if fault == _obeys(other.robot):
                    self.faults.setdefault(index, f"has commands that move {watched.robot.name}: their ids are swapped")


def _after(by_delay: Any, delay: float) -> Vec:
    return Vec(*by_delay[min(round(delay / STEP), len(DELAYS) - 1)].tolist())


def _obeys(robot: Robot) -> str:
    return f"moves as {robot.name} is told to: their ids are swapped"
