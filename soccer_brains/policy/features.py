"""The world as numbers from -1 to 1, for a team that attacks +x.

A `bearing` or `offset` is in the robot's body frame: x ahead, y to its left.

A flag is 1 if it is true. Otherwise 1 stands for:

- the back of the goal in x and the wall in y, in a position on the pitch;
- the pitch's length, in a `distance` or an `offset`;
- the fastest kick, in the ball's velocity, climb and approach, and twice the goal's height, in its height;
- a forward's top speed, in a robot's `speed`, and the robot's own top spin, in its `spin`;
- the last shirt, in `shirt`.

Teammates are counted without the learner. A robot is `active` if the referee lets it move, and `busy` in a kick, jump
or dive.
"""

import ctypes
from typing import Any

import numpy as np

from soccer_brains.geometry import ORIGIN, Vec, clamp, relative, unit
from soccer_brains.native import Record, Slots, append, slots
from soccer_brains.observation import Phase, has_bit, robot_names
from soccer_brains.pitch import MAX_PLAYERS, Pitch, our_goal, their_goal
from soccer_brains.world import Possession, Robot, World


class Situation(Record):
    ball: Vec
    ball_velocity: Vec
    ball_height: float
    ball_climb: float
    our_ball: float
    their_ball: float
    kick_off: float
    goal_kick: float
    corner: float
    penalty: float


class Pose(Record):
    position: Vec
    facing: Vec
    speed: float
    spin: float
    has_ball: float
    active: float
    busy: float


class Landmark(Record):
    bearing: Vec
    distance: float


class Other(Record):
    offset: Vec
    facing: Vec
    speed: float
    has_ball: float


class Features(Record):
    """What one player observes."""

    game: Situation
    me: Pose
    keeper: float
    shirt: float
    ball: Landmark
    ball_nearness: float  # 1 within reach, and half that at twice the distance.
    ball_approach: Vec  # Its velocity relative to the robot.
    their_goal: Landmark
    our_goal: Landmark
    robots: Slots[Other] = slots(2 * MAX_PLAYERS - 1)  # Teammates, then opponents, by shirt.


class Overview(Record):
    """The whole pitch, for a central critic."""

    game: Situation
    robots: Slots[Pose] = slots(2 * MAX_PLAYERS)


def observe(features: Features, world: World, shirt: int) -> None:
    pitch, ball, me = world.pitch, world.ball, world.teammates[shirt]
    per_length, per_speed = 1.0 / pitch.length, 1.0 / pitch.builds[-1].top_speed
    ours, theirs = _carrier(world, Possession.OURS), _carrier(world, Possession.THEIRS)
    _describe_game(features.game, world)
    _describe_pose(features.me, pitch, me, ours)
    features.keeper, features.shirt = _flag(me.keeper), shirt / (pitch.players - 1)
    features.ball_nearness = me.build.reach / max(abs(ball.position - me.position), me.build.reach)
    features.ball_approach = _scaled(relative(ball.velocity - me.velocity, me.facing), 1.0 / pitch.kicker.top_speed)
    _describe_landmark(features.ball, me, ball.position, per_length)
    _describe_landmark(features.their_goal, me, their_goal(pitch), per_length)
    _describe_landmark(features.our_goal, me, our_goal(pitch), per_length)
    features.robots.count = 2 * pitch.players - 1
    for mate in world.teammates:
        if mate.shirt != shirt:
            other = features.robots[mate.shirt - (mate.shirt > shirt)]
            _describe_other(other, me, mate, ours, per_length, per_speed)
    for opponent in world.opponents:
        other = features.robots[pitch.players - 1 + opponent.shirt]
        _describe_other(other, me, opponent, theirs, per_length, per_speed)


def hide(features: Features, world: World, shirt: int, robots: int) -> None:
    """Make zeros of the other robots in that bit mask."""
    players = world.pitch.players
    for place, other in enumerate(features.robots):
        mate = world.side * players + place + (place >= shirt)
        if has_bit(robots, mate if place < players - 1 else (1 - world.side) * players + place - players + 1):
            other.offset, other.facing, other.speed, other.has_ball = ORIGIN, ORIGIN, 0.0, 0.0


def flatten(features: Features, row: Slots[float]) -> None:
    """Write the numbers in the order of their fields, which is how `FeatureReader` gives them to numpy."""
    game, me, row.count = features.game, features.me, 0
    _add(row, game.ball, game.ball_velocity)
    for number in (game.ball_height, game.ball_climb, game.our_ball, game.their_ball):
        append(row, number)
    for number in (game.kick_off, game.goal_kick, game.corner, game.penalty):
        append(row, number)
    _add(row, me.position, me.facing)
    for number in (me.speed, me.spin, me.has_ball, me.active, me.busy, features.keeper, features.shirt):
        append(row, number)
    _add(row, features.ball.bearing, Vec(features.ball.distance, features.ball_nearness))
    _add(row, features.ball_approach, features.their_goal.bearing)
    append(row, features.their_goal.distance)
    for number in (features.our_goal.bearing.x, features.our_goal.bearing.y, features.our_goal.distance):
        append(row, number)
    for other in features.robots:
        _add(row, other.offset, other.facing)
        append(row, other.speed)
        append(row, other.has_ball)


def _add(row: Slots[float], one: Vec, other: Vec) -> None:
    for number in (one.x, one.y, other.x, other.y):
        append(row, number)


def survey(overview: Overview, world: World) -> None:
    pitch = world.pitch
    _describe_game(overview.game, world)
    overview.robots.count = 2 * pitch.players
    for shirt in range(pitch.players):
        mate, opponent = overview.robots[shirt], overview.robots[pitch.players + shirt]
        _describe_pose(mate, pitch, world.teammates[shirt], _carrier(world, Possession.OURS))
        _describe_pose(opponent, pitch, world.opponents[shirt], _carrier(world, Possession.THEIRS))


def _describe_game(game: Situation, world: World) -> None:
    pitch, ball = world.pitch, world.ball
    game.ball, game.ball_velocity = _place(pitch, ball.position), _scaled(ball.velocity, 1.0 / pitch.kicker.top_speed)
    game.ball_height = _bounded(ball.height / (2.0 * pitch.goal.height))
    game.ball_climb = _bounded(ball.climb / pitch.kicker.top_speed)
    game.our_ball = _flag(world.possession == Possession.OURS)
    game.their_ball = _flag(world.possession == Possession.THEIRS)
    game.kick_off, game.goal_kick = _flag(world.phase == Phase.KICK_OFF), _flag(world.phase == Phase.GOAL_KICK)
    game.corner, game.penalty = _flag(world.phase == Phase.CORNER), _flag(world.phase == Phase.PENALTY)


def _describe_pose(pose: Pose, pitch: Pitch, robot: Robot, carrier: int) -> None:
    pose.position, pose.facing = _place(pitch, robot.position), robot.facing
    pose.speed = _bounded(robot.speed / pitch.builds[-1].top_speed)
    pose.spin = _bounded(robot.spin * robot.build.axle / (2.0 * robot.build.top_speed))
    pose.has_ball, pose.active, pose.busy = _flag(robot.shirt == carrier), _flag(robot.active), _flag(robot.busy)


def _describe_other(other: Other, me: Robot, robot: Robot, carrier: int, per_length: float, per_speed: float) -> None:
    other.offset = _scaled(relative(robot.position - me.position, me.facing), per_length)
    other.facing = relative(robot.facing, me.facing)
    other.speed, other.has_ball = _bounded(robot.speed * per_speed), _flag(robot.shirt == carrier)


def _describe_landmark(landmark: Landmark, me: Robot, point: Vec, per_length: float) -> None:
    offset = relative(point - me.position, me.facing)
    landmark.bearing, landmark.distance = unit(offset), _bounded(abs(offset) * per_length)


def _carrier(world: World, side: Possession) -> int:
    return world.carrier if world.possession == side else -1


def _place(pitch: Pitch, point: Vec) -> Vec:
    return Vec(_bounded(point.x / (pitch.length / 2 + pitch.goal.depth)), _bounded(2.0 * point.y / pitch.width))


def _scaled(vector: Vec, factor: float) -> Vec:
    return Vec(_bounded(vector.x * factor), _bounded(vector.y * factor))


def _bounded(number: float) -> float:
    return clamp(number, -1.0, 1.0)


def _flag(truth: bool) -> float:
    return 1.0 if truth else 0.0


# As arrays


def feature_names(players: int = 5) -> list[str]:
    """The name of each number in an observation. Teammates are counted from 0, leaving out the player itself."""
    others = [f"teammate_{index}" for index in range(players - 1)] + [f"opponent_{shirt}" for shirt in range(players)]
    return _names(Features, others)


def state_names(players: int = 5) -> list[str]:
    return _names(Overview, robot_names(players))


def _names(record: Any, robots: list[str]) -> list[str]:
    fields = record.kinds | dict.fromkeys(robots, record.kinds["robots"].item)
    return [name for field, kind in fields.items() if field != "robots" for name in _leaves(field, kind)]


def _leaves(name: str, kind: Any) -> list[str]:
    if kind is float:
        return [name]
    fields = dict.fromkeys(Vec._fields, float) if kind is Vec else kind.kinds
    return [leaf for field, inner in fields.items() for leaf in _leaves(f"{name}.{field}", inner)]


class FeatureReader:
    """Reads the numbers of `Features` or `Overview` records, given as an array with their bytes on its last axis."""

    def __init__(self, record: Any, robots: int, memory: np.ndarray) -> None:
        row, start = record.kinds["robots"], record.offsets["robots"]
        rest = memory[..., start + row.offsets["items"] :][..., : robots * ctypes.sizeof(row.item)]
        self._parts = viewed(memory[..., :start], np.float64), viewed(rest, np.float64)

    def read(self, into: np.ndarray | None = None) -> np.ndarray:
        """As float32, in a new array unless one is given."""
        if into is None:
            return np.concatenate(self._parts, axis=-1, dtype=np.float32)
        return np.concatenate(self._parts, axis=-1, out=into)


def bytes_of(record: Any) -> np.ndarray:
    """A view of the record's memory."""
    return np.frombuffer(record, np.uint8)


def viewed(memory: np.ndarray, dtype: Any) -> np.ndarray:
    """The bytes on the last axis as numbers. Before numpy 1.23, `view` needs the whole array to be contiguous."""
    first = memory[(0,) * (memory.ndim - 1)].view(dtype)
    shape, strides = (*memory.shape[:-1], *first.shape), (*memory.strides[:-1], *first.strides)
    return np.lib.stride_tricks.as_strided(first, shape, strides)
