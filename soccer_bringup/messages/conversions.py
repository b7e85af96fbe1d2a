"""Records to standard ROS messages and back, for rclpy's message classes and for any others of the same shape.

All messages of a frame carry its stamp, in nanoseconds: the state, and the answers to it.
Whatever reads a message raises BadInput for one that it cannot use.
"""

import json
import math
from array import array
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from operator import attrgetter
from typing import Any

import numpy as np
from transforms3d.euler import euler2quat, quat2euler

from soccer_brains.drawing import MAX_SHAPES, Shape
from soccer_brains.errors import BadInput, suggestion
from soccer_brains.geometry import Vec
from soccer_brains.intent import Intent
from soccer_brains.observation import NOBODY, Command, Game, Observation, RobotState, resolved, robot_names
from soccer_brains.pitch import Pitch
from soccer_brains.signals import Signal
from soccer_bringup.messages import topics
from soccer_bringup.messages.description import Description, description_text
from soccer_bringup.messages.json_records import fields, plain, restorer
from soccer_sim.physics.scene import Event

SECOND = 1_000_000_000  # In a stamp's nanoseconds.
FLAGS = [name for name, kind in RobotState.kinds.items() if kind is bool]  # They travel with the game.
NAMED = {role: f"{role}_name" for role in ("taker", "holder", "last_touch")}  # The game gives these robots' names too.
DRAWING = "drawing"  # The key of an intent's shapes.
MAX_VALUE = 1e6  # No coordinate or speed is larger.
POSE = attrgetter(*(f"translation.{axis}" for axis in "xyz"), *(f"rotation.{axis}" for axis in "xyzw"))
TWIST = attrgetter(*(f"{part}.{axis}" for part in ("linear", "angular") for axis in "xyz"))


def frame_stamp(pitch: Pitch, frame: int) -> int:
    """The first frame is one frame after zero, which in ROS means no time at all."""
    return (frame + 1) * round(pitch.frame * SECOND)


def stamp_of(message: Any) -> int:
    stamp = message.header.stamp
    return stamp.sec * SECOND + stamp.nanosec


class Writer:
    """Makes the messages of matches on one pitch. `blank("std_msgs/msg/String")` must give a new message
    of that type, with every field at its zero and arrays of numbers as `array`s or numpy's.

    Constructing messages is slow, so each frequent one is reused: publish or serialize it before the next call."""

    def __init__(self, blank: Callable[[str], Any], pitch: Pitch) -> None:
        self._blank, self._ball_radius = blank, pitch.ball.radius
        self._state = state = blank(topics.STATE.type)
        state.header.frame_id = topics.MAP
        state.joint_names = [topics.BALL, *robot_names(pitch.players)]
        state.transforms = [blank("geometry_msgs/msg/Transform") for _ in state.joint_names]
        state.twist = [blank("geometry_msgs/msg/Twist") for _ in state.joint_names]
        state.transforms[0].rotation.w = 1.0
        self._command = blank(topics.command("").type)
        self._command.name = list(Command.kinds)
        self._intent: Any = None
        self._reused: dict[str, tuple[Any, list[bytes]]] = {}  # By name: a message, and its record's fields as bytes.

    def text(self, text: str) -> Any:
        message = self._blank(topics.TEXT)
        message.data = text
        return message

    def match(self, match: Description) -> Any:
        return self.text(description_text(match))

    def clock(self, stamp: int) -> Any:
        message = self._blank(topics.CLOCK.type)
        message.clock.sec, message.clock.nanosec = divmod(stamp, SECOND)
        return message

    def state(self, stamp: int, seen: Observation) -> Any:
        """The poses and velocities of ball and robots."""
        state, ball = stamped(self._state, stamp), seen.ball
        put_vector(state.transforms[0].translation, *ball.position, ball.height + self._ball_radius)
        put_vector(state.twist[0].linear, *ball.velocity, ball.climb)
        for robot, pose, twist in zip(seen.robots, state.transforms[1:], state.twist[1:], strict=True):
            heading, speed = robot.heading, robot.speed
            put_vector(pose.translation, *robot.position, robot.height)
            set_rotation(pose.rotation, heading, robot.lean)
            put_vector(twist.linear, speed * math.cos(heading), speed * math.sin(heading), 0.0)
            twist.angular.z = robot.spin
        return state

    def game(self, stamp: int, seen: Observation) -> Any:
        robots, names = list(seen.robots), dict(enumerate(self._state.joint_names[1:]))
        message = self._updated(stamp, "game", seen.game, [*FLAGS, *NAMED.values()])
        flags = [str([int(getattr(robot, flag)) for robot in robots]) for flag in FLAGS]
        texts = flags + [names.get(getattr(seen.game, role), "") for role in NAMED]
        for pair, text in zip(message.status[0].values[-len(texts) :], texts, strict=True):
            pair.value = text
        return message

    def events(self, stamp: int, events: Iterable[Event]) -> Any:
        return self._fields(stamp, [("event", "", _by_name(event)) for event in events])

    def signal(self, stamp: int, sender: str, signal: Signal) -> Any:
        return self._updated(stamp, sender, signal)

    def intent(
        self, stamp: int, robot: str, intent: Intent, explanation: str = "", drawing: Sequence[Shape] = ()
    ) -> Any:
        """`explanation` is for a tactic that has more to say than `intent.why`."""
        self._intent = self._intent or self._fields(stamp, [("", "", _by_name(intent))])
        [status] = self._intent.status
        status.name, status.message = robot, explanation
        for pair, field in zip(status.values, intent, strict=False):
            pair.value = _field_text(field)
        del status.values[len(intent) :]
        if drawing:
            status.values.extend(self._status("", "", {DRAWING: plain(tuple(drawing))}).values)
        return stamped(self._intent, stamp)

    def command(self, stamp: int, command: Command) -> Any:
        put_numbers(self._command, [getattr(command, name) for name in Command.kinds])
        return stamped(self._command, stamp)

    def _updated(self, stamp: int, name: str, record: Any, more: Iterable[str] = ()) -> Any:
        """The message of that name, in which only the fields that have changed are written."""
        spans = _spans(record.__class__)
        if name not in self._reused:
            empty = dict.fromkeys([*record.kinds, *more], "")
            self._reused[name] = self._fields(stamp, [(name, "", empty)]), [b""] * len(spans)
        (message, written), memory = self._reused[name], bytes(record)
        for index, (pair, span) in enumerate(zip(message.status[0].values, spans, strict=False)):
            if memory[span] != written[index]:
                pair.value, written[index] = _as_text(plain(getattr(record, pair.key))), memory[span]
        return stamped(message, stamp)

    def _fields(self, stamp: int, records: Iterable[tuple[str, str, Mapping[str, Any]]]) -> Any:
        message = stamped(self._blank(topics.FIELDS), stamp)
        message.status = [self._status(*record) for record in records]
        return message

    def _status(self, name: str, text: str, data: Mapping[str, Any]) -> Any:
        status = self._blank("diagnostic_msgs/msg/DiagnosticStatus")
        status.name, status.message = name, text
        pairs = [self._blank("diagnostic_msgs/msg/KeyValue") for _ in data]
        for pair, (key, each) in zip(pairs, data.items(), strict=True):
            pair.key, pair.value = key, _as_text(each)
        status.values = pairs
        return status


def read_observation(pitch: Pitch, state: Any, game: Any) -> Observation:
    """The observation that a frame's `state` and `game` messages were made from, bit for bit."""
    poses, twists = list(map(POSE, state.transforms)), list(map(TWIST, state.twist))
    seen = Observation()
    seen.robots.count = 2 * pitch.players
    _read_game(seen, _only(game, "game"))
    if not len(poses) == len(twists) == 1 + len(seen.robots):
        raise BadInput(f"state: expected a transform and a twist for the ball and {len(seen.robots)} robots")
    if wild := [number for row in (*poses, *twists) for number in row if not -MAX_VALUE < number < MAX_VALUE]:
        raise BadInput(f"state: expected numbers under {MAX_VALUE:g}, not {wild[0]}")
    ball, (x, y, z, *_), (along, across, up, *_) = seen.ball, poses[0], twists[0]
    ball.position, ball.height = Vec(resolved(x), resolved(y)), resolved(z - pitch.ball.radius)
    ball.velocity, ball.climb = Vec(resolved(along), resolved(across)), resolved(up)
    for robot, (x, y, z, *rotation), (along, across, *_, spin) in zip(seen.robots, poses[1:], twists[1:], strict=True):
        heading, lean = heading_and_lean(*rotation)
        robot.position, robot.height = Vec(resolved(x), resolved(y)), resolved(z)
        robot.heading, robot.lean, robot.spin = resolved(heading), resolved(lean), resolved(spin)
        robot.speed = resolved(along * math.cos(heading) + across * math.sin(heading))
    return seen


def read_events(message: Any) -> list[Event]:
    return [_read(Event, status, "events") for status in message.status]


def read_signal(message: Any) -> tuple[str, Signal]:
    """Who sent it, and the signal."""
    status = _only(message, "signals")
    return status.name, _read(Signal, status, "signals")


def read_intent(message: Any) -> tuple[Intent, str]:
    """The intent, and its longer explanation if there is one."""
    status = _only(message, "intent")
    return _read(Intent, status, "intent"), status.message


def read_drawing(message: Any) -> list[Shape]:
    """What the brain drew when it chose that intent."""
    text = next((pair.value for pair in _only(message, "intent").values if pair.key == DRAWING), "")
    try:
        return list(map(restorer(Shape), json.loads(text)[:MAX_SHAPES])) if text else []
    except (ValueError, TypeError, KeyError, RecursionError):
        raise BadInput(f"intent: {DRAWING}: expected a list of [form, colour, start, end, text]") from None


def read_numbers(topic: str, message: Any, known: Collection[str]) -> Iterator[tuple[str, float]]:
    """The pairs of a message of named numbers."""
    if len(message.name) != len(message.velocity):
        raise BadInput(f"{topic}: {len(message.name)} names but {len(message.velocity)} numbers in velocity")
    for name, number in zip(message.name, message.velocity.tolist(), strict=True):
        if name not in known:
            raise BadInput(f"{topic}: {name:.40}: unknown name{suggestion(name, known)}")
        if not abs(number) < MAX_VALUE:
            raise BadInput(f"{topic}: {name}: expected a finite number under {MAX_VALUE:g}, not {number}")
        yield name, number


def read_command(message: Any) -> Command:
    """Fields that the message does not name are zero."""
    command = Command()
    for name, number in read_numbers("command", message, Command.kinds):
        try:
            setattr(command, name, number if Command.kinds[name] is float else restorer(Command.kinds[name])(number))
        except ValueError as error:
            raise BadInput(f"command: {name}: {error}") from None
    return command


def set_rotation(rotation: Any, heading: float, lean: float = 0.0) -> None:
    """Set a quaternion: the heading about z, then a roll that tips the body to its left."""
    rotation.w, rotation.x, rotation.y, rotation.z = map(float, euler2quat(-lean, 0.0, heading))


def heading_and_lean(x: float, y: float, z: float, w: float) -> tuple[float, float]:
    """Both are NaN if the quaternion is not finite, for which transforms3d gives a yaw of zero."""
    roll, _, yaw = quat2euler((w, x, y, z))
    return yaw if math.isfinite(roll) else math.nan, -roll


def stamped(message: Any, stamp: int) -> Any:
    message.header.stamp.sec, message.header.stamp.nanosec = divmod(stamp, SECOND)
    return message


def put_vector(vector: Any, x: float, y: float, z: float) -> None:
    vector.x, vector.y, vector.z = x, y, z


def put_numbers(message: Any, numbers: Iterable[float]) -> None:
    """Fill in a message of named numbers."""
    row = array("d", numbers)
    message.velocity = row if isinstance(message.velocity, array) else np.asarray(row)


def _by_name(record: Any) -> dict[str, Any]:
    return {name: plain(getattr(record, name)) for name in fields(record.__class__)}


@cache
def _spans(kind: Any) -> list[slice]:
    """Where each field lies in a record's bytes."""
    return [slice(start, end) for start, end in pairwise([*kind.offsets.values(), None])]


def _as_text(data: Any) -> str:
    """Text and enums are written without quotes, and all else as JSON."""
    return str(data) if type(data) in (str, int) else json.dumps(data)


@lru_cache(maxsize=256, typed=True)
def _field_text(field: Any) -> str:
    return _as_text(plain(field))


@lru_cache(maxsize=1024)
def _from_text(kind: Any, text: str) -> Any:
    return restorer(kind)(text if kind is str or hasattr(kind, "__members__") else json.loads(text))


def _only(message: Any, topic: str) -> Any:
    if len(message.status) != 1:
        raise BadInput(f"{topic}: expected one status, not {len(message.status)}")
    return message.status[0]


def _read(kind: Any, status: Any, topic: str) -> Any:
    kinds = fields(kind)
    try:
        return kind(
            **{pair.key: _from_text(kinds[pair.key], pair.value) for pair in status.values if pair.key in kinds}
        )
    except TypeError:
        raise BadInput(f"{topic}: expected {', '.join(kinds)}") from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{topic}: {error}") from None


def _read_game(seen: Observation, status: Any) -> None:
    seen.game = game = _read(Game, status, "game")
    robots = list(seen.robots)
    if game.half not in (1, 2) or min(game.frame, game.clock) < 0:
        raise BadInput("game: half must be 1 or 2, and frame and clock cannot be negative")
    if not all(NOBODY <= robot < len(robots) for robot in (game.taker, game.holder, game.last_touch)):
        raise BadInput(f"game: taker, holder and last_touch must be from {NOBODY} to {len(robots) - 1}")
    for pair in status.values:
        if pair.key in FLAGS:
            try:
                for robot, flag in zip(robots, json.loads(pair.value), strict=True):
                    setattr(robot, pair.key, flag)
            except (ValueError, TypeError, RecursionError):
                raise BadInput(f"game: {pair.key}: expected a list of {len(robots)} flags") from None
