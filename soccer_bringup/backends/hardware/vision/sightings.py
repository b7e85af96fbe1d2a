"""What the cameras or the pose topics last showed, in the pitch's frame.

A sighting's time is that of its arrival. Stamps are often zero or on another clock, and serve only to tell
what is repeated or late.

A malformed packet, a NaN, a robot with no id or orientation and a ball off the pitch are ignored. Pictures whose
stamps are zero, jittered or repeated are used. A geometry packet of another size than the pitch is logged.
"""

import math
import statistics
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from soccer_brains.geometry import Vec, distance, polar, relative, within, wrapped
from soccer_brains.pitch import Pitch
from soccer_brains.senses import MAX_BALLS
from soccer_bringup.backends.hardware.description import COLOURS, MAX_ID, Hardware
from soccer_bringup.backends.hardware.vision.journal import Entry, Packet, Pose
from soccer_bringup.backends.hardware.vision.ssl_vision import MILLIMETRE, read_packet

HANDOVER = 0.05  # Where cameras overlap, one keeps a marker until it has missed it for this many seconds.
LATE = 0.1  # A message is dropped if its latency is this many seconds above its source's lowest.
WINDOW = 201  # The number of messages in the median that gives that lowest latency.
DRIFT = 0.002  # The share by which a source's clock may run slow.
MAX_CAMERAS = 64
SENDER_TIMEOUT = 1.0  # A program that sends a camera's packets has gone after this many seconds of silence.
RATE_WINDOW = 1.0  # Seconds over which pictures are counted.
FARTHEST = 1e4


class Sighting(NamedTuple):
    position: Vec
    heading: float
    at: float
    source: object
    changed_at: float  # When the pose last differed from the one before.
    finest_step: float = math.inf  # The smallest change so far in its position,
    finest_turn: float = math.inf  # and in its heading, as the travel of a wheel.

    @property
    def resolution(self) -> float:
        """The least movement that the source has shown. It is near zero with noise, and a pixel without."""
        return self.finest_step if self.finest_step < math.inf else self.finest_turn


class Source:
    """One camera or topic."""

    def __init__(self) -> None:
        self.stamp, self.content = 0.0, object()
        self.transits: deque[float] = deque(maxlen=WINDOW)  # Arrival minus stamp, which includes the clocks' offset.
        self.best = math.inf
        self.senders: deque[str] = deque(maxlen=8)  # A sender is added whenever it differs from the last.
        self.shared_at = -math.inf  # When two senders last took turns.
        self.arrivals: deque[float] = deque(maxlen=1000)  # Of the messages that were used.

    def note_sender(self, sender: str, at: float) -> None:
        if not self.senders or sender != self.senders[-1]:
            self.shared_at = at if sender in self.senders else self.shared_at
            self.senders.append(sender)

    def late(self, stamp: float, at: float) -> bool:
        """Take the next stamp. A source that falls behind, however slowly, stays late until it catches up."""
        step, self.stamp = stamp - self.stamp, stamp
        if step < -LATE:  # The message is out of order, or the clock has been set back.
            self.transits.clear()
            self.best = math.inf
            return True
        self.transits.append(at - stamp)
        self.best = min(self.best + DRIFT * step, statistics.median(self.transits))
        return at - stamp > self.best + LATE


def on_the_pitch(pitch: Pitch, point: Vec, margin: float = 0.0) -> bool:
    """Whether the point is between the walls or in a goal."""
    depth = pitch.goal.depth if abs(point.y) < pitch.goal.width / 2 + margin else 0.0
    return abs(point.x) < pitch.length / 2 + depth + margin and abs(point.y) < pitch.width / 2 + margin


class Vision:
    """The latest sighting of each marker and ball. `warn` is called once for each kind of fault."""

    def __init__(self, hardware: Hardware, warn: Callable[[str], None]) -> None:
        self.markers: dict[str, Sighting] = {}  # Of every robot in view, ours or not.
        self._pitch, self._origin, self._warn = hardware.pitch, hardware.origin, warn
        self._robots = hardware.robots
        self._turned = {robot.marker: robot.turned for robot in hardware.robots}
        self._balls: dict[Any, tuple[float, list[Vec]]] = {}  # By source: when, and where.
        self._sources: dict[object, Source] = {}
        self._warned: set[str] = set()
        self.journal: list[Entry] | None = None  # If there is one, all that arrives is added to it.

    def add_packet(self, data: bytes, at: float, sender: str = "") -> None:
        self.note(Packet(at, sender, data))
        packet = read_packet(data)
        if packet is None or packet.detection.camera_id >= MAX_CAMERAS:
            return self._warn_once("ignoring packets that are cut short, or are not SSL-Vision's")
        if packet.geometry.HasField("field"):
            self._compare(packet.geometry.field)
        frame, camera = packet.detection, packet.detection.camera_id
        if not packet.HasField("detection") or not self._accept(camera, frame.t_capture, data, at, sender):
            return
        self._sources[camera].arrivals.append(at)
        if len(self._sources) > 1:
            self._warn_once("merging the pictures of several cameras")
        found: dict[str, list[tuple[Vec, float]]] = {}
        for colour, robots in zip(COLOURS, (frame.robots_yellow, frame.robots_blue), strict=True):
            for robot in robots:
                if all(map(robot.HasField, ("robot_id", "x", "y", "orientation"))) and robot.robot_id <= MAX_ID:
                    pose = Vec(robot.x, robot.y) * MILLIMETRE, robot.orientation
                    found.setdefault(f"{colour} {robot.robot_id}", []).append(pose)
                else:
                    self._warn_once("ignoring robots that have no id, position or orientation")
        for marker, poses in found.items():
            self._see_robot(marker, poses, camera, at)
        balls = sorted(frame.balls, key=lambda ball: -ball.confidence)
        whole = (ball for ball in balls if ball.HasField("x") and ball.HasField("y"))
        self._see_balls([Vec(ball.x, ball.y) * MILLIMETRE for ball in whole], camera, at)

    def add_pose(self, topic: str, position: Vec, heading: float, stamp: float, at: float) -> None:
        """A robot's pose, or on any other topic the ball's."""
        self.note(Pose(at, topic, *position, heading, stamp))
        if not self._accept(topic, stamp, (position, heading), at):
            return
        self._sources[topic].arrivals.append(at)
        if topic in self._turned:
            self._see_robot(topic, [(position, heading)], topic, at)
        else:
            self._see_balls([position], topic, at)

    def note(self, entry: Entry) -> None:
        if self.journal is not None:
            self.journal.append(entry)

    def replay(self, entry: Entry) -> None:
        """Take a journal's entry again, if it is a packet or a pose."""
        if isinstance(entry, Packet):
            self.add_packet(entry.data, entry.at, entry.sender)
        elif isinstance(entry, Pose):
            self.add_pose(entry.topic, Vec(entry.x, entry.y), entry.heading, entry.stamp, entry.at)

    def rate(self, now: float) -> float:
        """Pictures a second, from the slowest source that has lately sent any."""
        counts = (sum(at > now - RATE_WINDOW for at in source.arrivals) for source in self._sources.values())
        return min(filter(None, counts), default=0) / RATE_WINDOW

    def conflicts(self, now: float) -> list[str]:
        """A fault for each camera whose packets two programs send, such as a log player beside the vision system."""
        return [
            f"camera {name} has more than one sender: {' and '.join(sorted(set(source.senders)))}"
            for name, source in self._sources.items()
            if now - source.shared_at < SENDER_TIMEOUT
        ]

    def robots(self, since: float) -> list[tuple[int, Sighting]]:
        """The listed robots that have been seen since then, by number."""
        sightings = ((robot.index, self.markers.get(robot.marker)) for robot in self._robots)
        return [(index, seen) for index, seen in sightings if seen and seen.at > since]

    def balls(self, since: float) -> list[tuple[Vec, float]]:
        """The ball detections since then, with their times. Where two cameras see one ball, the first counts."""
        newest = max((at for at, _ in self._balls.values()), default=0.0)
        fresh: list[tuple[Vec, float]] = []
        covered: list[Vec] = []
        for _, (at, points) in sorted(self._balls.items()):
            if at > newest - HANDOVER:
                apart = [p for p in points if not any(within(p, q, 2 * self._pitch.builds[0].size) for q in covered)]
                fresh += [(point, at) for point in apart if at > since]
                covered += points
        return fresh[:MAX_BALLS]

    def _accept(self, name: object, stamp: float, content: object, at: float, sender: str = "") -> bool:
        source = self._sources.setdefault(name, Source())
        same, source.content = content == source.content, content
        if not same:  # One program's packet may come by two routes.
            source.note_sender(sender, at)
        if stamp == 0.0 or not math.isfinite(stamp):
            self._warn_once("there are no timestamps: going by the time of arrival")
            return True
        if stamp == source.stamp:
            self._warn_once("ignoring repeated messages" if same else "timestamps repeat: going by the time of arrival")
            return not same
        if source.late(stamp, at):
            self._warn_once(f"ignoring messages that come more than {LATE} s late")
            return False
        return True

    def _see_robot(self, marker: str, poses: Iterable[tuple[Vec, float]], source: object, at: float) -> None:
        last = self.markers.get(marker)
        valid = [(self._in_pitch_frame(point), heading) for point, heading in poses if self._valid(*point, heading)]
        if not valid or (last and last.source != source and at - last.at < HANDOVER):
            return
        if len(valid) > 1:
            self._warn_once(f"{marker} is seen twice in one picture: following the nearer")
        position, heading = min(valid, key=lambda pose: distance(pose[0], last.position) if last else 0.0)
        heading = wrapped(heading - self._origin.heading - self._turned.get(marker, 0.0))
        seen = Sighting(position, heading, at, source, at)
        self.markers[marker] = self._after(last, seen) if last else seen

    def _after(self, last: Sighting, seen: Sighting) -> Sighting:
        step, turn = distance(seen.position, last.position), abs(seen.heading - last.heading)
        return seen._replace(
            changed_at=seen.at if step or turn else last.changed_at,
            finest_step=min(last.finest_step, step or math.inf),
            finest_turn=min(last.finest_turn, turn * self._pitch.builds[0].axle / 2 or math.inf),
        )

    def _see_balls(self, points: list[Vec], source: object, at: float) -> None:
        placed = (self._in_pitch_frame(point) for point in points if self._valid(*point))
        balls = [point for point in placed if on_the_pitch(self._pitch, point, self._pitch.ball.radius)]
        if len(balls) > 1:
            self._warn_once("there is more than one ball in a picture: following the nearest")
        self._balls[source] = at, balls[:MAX_BALLS]

    def _in_pitch_frame(self, point: Vec) -> Vec:
        return relative(point - self._origin.position, polar(self._origin.heading))

    def _valid(self, *numbers: float) -> bool:
        valid = all(abs(number) < FARTHEST for number in numbers)
        if not valid:
            self._warn_once("ignoring positions and headings that are NaN or huge")
        return valid

    def _compare(self, field: Any) -> None:
        pitch, theirs = self._pitch, sorted((field.field_length * MILLIMETRE, field.field_width * MILLIMETRE))
        if not all(abs(a - b) < 0.05 * b for a, b in zip(theirs, sorted((pitch.length, pitch.width)), strict=True)):
            text = (
                f"the camera's pitch is {theirs[1]:g} by {theirs[0]:g} m, and ours {pitch.length:g} by {pitch.width:g}"
            )
            self._warn_once(text, about="geometry")

    def _warn_once(self, text: str, about: str = "") -> None:
        if (about or text) not in self._warned:
            self._warned.add(about or text)
            self._warn(f"vision: {text}")
