"""The drive that shows how a robot moves: turns on the spot, and dashes that get faster until the robot does not.

Each dash goes the way that has the most room, and is cut short by the distance that the last one took to stop.
"""

import math
from collections import deque
from collections.abc import Generator, Iterator

from soccer_brains.errors import BadInput
from soccer_brains.geometry import Vec, clamp, distance, dot, polar, sign, within, wrapped
from soccer_brains.observation import Command
from soccer_bringup.backends.hardware.description import Hardware, Robot
from soccer_bringup.backends.hardware.safety.clearance import is_clear
from soccer_bringup.backends.hardware.safety.guard import Guard
from soccer_bringup.backends.hardware.trim import LIMITS
from soccer_bringup.backends.hardware.vision.journal import Drive
from soccer_bringup.backends.hardware.vision.sightings import Sighting, Vision

Wheels = tuple[float, float]

RAMP = 0.1  # How fast the wheels' command rises until the robot first turns, in m/s².
STIRRED = 0.2  # That turn, in rad.
SPINS = (0.15, 0.3)  # The wheels' speeds in the turns on the spot, above that command, in m/s.
FIRST, FASTER = 0.08, 1.35  # The first dash's speed above that command, and the ratio of each dash's to the last.
DASH, SPIN, REST, AIM = 1.2, 0.5, 0.5, 6.0  # The longest that each takes, in s.
STEERING, LEARNING = 4.0, 1.0  # The proportional and integral gains that hold a dash's heading, per second.
ROOM = 6.0  # The least free run, in the robot's sizes.
DIRECTIONS = [math.tau * each / 24 for each in range(24)]
MISWIRED = "it does not go the way that it is told to; run soccer check"


class Abandoned(Exception):
    pass


class Routine:
    """Send what `command` gives, at least once a frame, until it is `done`. The commands pass through a guard."""

    def __init__(self, hardware: Hardware, robot: Robot, vision: Vision, now: float) -> None:
        self._pitch, self._robot, self._vision, self._now = hardware.pitch, robot, vision, now
        self._cap, self._size, self.faults = hardware.speed_cap, robot.build.size, list[str]()
        unlimited = robot.build.copy()
        unlimited.top_speed = self._cap  # The file's top speed is among the things in doubt.
        alone = hardware._replace(robots=(robot._replace(build=unlimited),))
        self._guard = Guard(alone, vision.markers, self.faults.append)
        self._guard.want(robot.index, Command(), now)
        try:
            self._guard.arm(now)
        except BadInput as error:
            self.faults.append(f"{error}; in view: {', '.join(sorted(vision.markers)) or 'nothing'}")
        self._script, self._wheels, self._due = self._drive(), (0.0, 0.0), now
        self._sent, self._least, self._bias = (0.0, 0.0), 0.0, 0.0
        self._ball_pictures: deque[list[Vec]] = deque(maxlen=5)
        self.done = bool(self.faults)

    def command(self, now: float) -> Command:
        if not self.done and now >= self._due:
            self._now, self._due = now, now + 0.9 * self._pitch.frame
            self._ball_pictures.append([ball for ball, _ in self._vision.balls(now - REST)])
            try:
                self._wheels = next(self._script)
            except StopIteration:
                self.done = True
            except Abandoned as cause:
                self.faults.append(str(cause))
        self._guard.want(self._robot.index, Command(left=self._wheels[0], right=self._wheels[1]), now)
        command = self._guard.allowed(self._robot.index, now)
        self.done = self.done or bool(self.faults)
        command = Command() if self.done else command
        if (wheels := (command.left, command.right)) != self._sent:
            self._sent = wheels
            self._vision.note(Drive(now, self._robot.index, *wheels, *wheels))
        return command

    @property
    def _seen(self) -> Sighting:
        return self._vision.markers[self._robot.marker]

    def _drive(self) -> Iterator[Wheels]:
        yield from self._hold((0.0, 0.0), REST)
        if self._best_way()[1] < ROOM * self._size:
            raise Abandoned(
                f"it needs a free run of {ROOM * self._size:.2g} m; put it in the open, and clear the pitch"
            )
        yield from self._stir()
        for extra in SPINS:
            for way in (1, -1):
                speed = way * (self._least + extra)
                yield from self._hold((-speed, speed), SPIN)
                yield from self._hold((0.0, 0.0), REST)
        speed, stopping, last_peak = min(self._least + FIRST, self._cap), self._size, 0.0
        while True:
            peak, coast = yield from self._dash(speed, stopping)
            faster = min(speed * FASTER, self._cap)
            stopping = coast * ((faster - self._least / 2) / (speed - self._least / 2)) ** 2
            if faster == speed or peak < 1.05 * last_peak or stopping > self._best_way()[1] * 2 / 3:
                break
            speed, last_peak = faster, peak
        for _ in range(2):
            yield from self._dash(speed, coast)

    def _until(self, seconds: float) -> Iterator[float]:
        """The time since the first call, for that long."""
        began = self._now
        while self._now < began + seconds:
            yield self._now - began

    def _hold(self, wheels: Wheels, seconds: float) -> Iterator[Wheels]:
        return (wheels for _ in self._until(seconds))

    def _stir(self) -> Iterator[Wheels]:
        """Find the least command that turns the robot at a fair rate."""
        facing = self._seen.heading
        for time in self._until(min(self._cap, LIMITS["dead_band"][1]) / RAMP):
            if abs(turn := wrapped(self._seen.heading - facing)) > STIRRED:
                if turn < 0.0:
                    raise Abandoned(MISWIRED)
                return
            self._least = RAMP * time
            yield -self._least, self._least
        raise Abandoned("it does not move; run soccer check")

    def _dash(self, speed: float, stopping: float) -> Generator[Wheels, None, tuple[float, float]]:
        """Give the greatest speed that is seen, and how far the robot is seen to go after the order to stop."""
        course, _ = self._best_way()
        way = sign(math.cos(course - self._seen.heading))
        heading = course if way > 0.0 else course + math.pi
        yield from self._aim(heading)
        start, track, stopping = self._seen.position, [self._seen], stopping + self._size / 2
        for _ in self._until(DASH):
            track.append(seen := self._seen)
            if dot(seen.position - start, polar(course)) < -self._size / 2:
                raise Abandoned(MISWIRED)
            if self._room(polar(seen.heading) * way, stopping) < stopping:
                break
            steer = STEERING * wrapped(heading - seen.heading) * self._robot.build.axle / 2
            self._bias = clamp(self._bias + LEARNING * self._pitch.frame * steer / (way * speed), -0.2, 0.2)
            turn = steer + self._bias * way * speed
            yield way * speed - turn, way * speed + turn
        cut = self._seen.position
        for time in self._until(AIM):
            track.append(self._seen)
            if time > REST and within(track[-1].position, track[-len(track[-10:])].position, self._size / 5):
                break
            yield 0.0, 0.0
        spans = [(a, b) for a, b in zip(track, track[8:], strict=False) if b.at > a.at]
        peak = max((distance(a.position, b.position) / (b.at - a.at) for a, b in spans), default=0.0)
        return peak, distance(cut, self._seen.position)

    def _aim(self, heading: float) -> Iterator[Wheels]:
        way = sign(wrapped(heading - self._seen.heading))
        for _ in self._until(AIM):
            if (error := way * wrapped(heading - self._seen.heading)) < STIRRED:
                break
            speed = way * (self._least + error * self._robot.build.axle)
            yield -speed, speed
        yield from self._hold((0.0, 0.0), REST / 2)

    def _best_way(self) -> tuple[float, float]:
        """The direction with the longest free run, counting a little against a turn, and that run's length."""
        runs = {each: self._room(polar(each), self._pitch.length, 1.3) for each in DIRECTIONS}
        best = max(runs, key=lambda each: runs[each] - self._size * abs(math.sin(each - self._seen.heading)))
        return best, runs[best]

    def _room(self, way: Vec, most: float, width: float = 1.0) -> float:
        """How far the robot can go that way, on a path that widens to `width` times its size."""
        markers, own, step = self._vision.markers, self._robot.marker, self._size / 2
        robots = [seen.position for marker, seen in markers.items() if marker != own and seen.at > self._now - REST]
        earlier = [ball for picture in self._ball_pictures for ball in picture]
        balls = [a for a in self._ball_pictures[-1] if sum(within(a, b, self._size) for b in earlier) > 2]
        for count in range(1, math.ceil(most / step) + 1):
            size = self._size * min(1.0 + count / 20, width)
            if not is_clear(self._pitch, self._seen.position + way * (count * step), size, robots, balls):
                return (count - 1) * step
        return most
