"""Imperfect senses: their settings, the measurements that a player gets, and the reports that players share.

All is in the pitch's frame, and robots are numbered as in an observation.
"""

import math
from typing import NamedTuple

from soccer_brains.geometry import Vec
from soccer_brains.native import Record, Slots, setting, slots, value
from soccer_brains.observation import NOBODY, Ball, Command, Game
from soccer_brains.pitch import MAX_PLAYERS

MAX_BALLS = 8  # In one picture.
MAX_DELAY = 31  # Frames.


class Senses(Record):
    """The defaults are a faultless overhead camera."""

    exact: bool = setting(0, 1, "players get the true state, and nothing else here counts", False)
    onboard: bool = setting(0, 1, "each robot has a camera of its own, and there is none overhead", False)
    camera_height: float = setting(2.5, 1000, "height of the overhead camera above the centre spot", 5.0)
    sight: float = setting(0.1, 200, "how far an onboard camera sees", 200.0)
    field_of_view: float = setting(0.1, 6.2832, "the whole angle that an onboard camera sees", math.tau)
    delay: float = setting(0, 0.5, "age of a picture when it arrives", 0.0)
    jitter: float = setting(0, 0.02, "standard deviation of when a picture is really taken", 0.0)
    position_noise: float = setting(0, 0.2, "standard deviation of each coordinate", 0.0)
    distance_noise: float = setting(0, 0.1, "what each metre from an onboard camera adds to that", 0.0)
    heading_noise: float = setting(0, 0.5, "standard deviation of a heading or a lean", 0.0)
    dropped_frames: float = setting(0, 1, "share of the pictures that never arrive", 0.0)
    false_balls: float = setting(0, 1, "share of the pictures with a ball that is not there", 0.0)
    misread_markers: float = setting(0, 1, "share of the pictures with two ids swapped or a heading turned", 0.0)
    model_error: float = setting(0, 0.5, "most that acceleration, top speed and ball drag are off, as a share", 0.0)
    wheel_error: float = setting(0, 0.2, "most that a robot's two wheels differ in speed, as a share", 0.0)
    hidden_ball: bool = setting(0, 1, "robots hide a ball that is behind them", False)
    lost_signals: float = setting(0, 1, "share of its teammates' signals that a player misses", 0.0)
    memory: float = setting(0.1, 60, "time in which confidence in something unseen fades to 0", 2.0)


@value
class BallBlob(NamedTuple):
    """Something in a picture that looks like the ball."""

    position: Vec
    height: float
    noise: float  # The standard deviation of each coordinate.


@value
class RobotBlob(NamedTuple):
    robot: int
    position: Vec
    heading: float
    height: float
    lean: float


class Picture(Record):
    stamp: float  # The camera's timestamp, which is used only to detect a repeat. It is zero if there is none.
    balls: Slots[BallBlob] = slots(MAX_BALLS)
    robots: Slots[RobotBlob] = slots(2 * MAX_PLAYERS)


class Status(Record):
    """What arrives without latency or noise: the referee's state, and our own robots' dribbler and kicker sensors."""

    game: Game  # `holder` is one of the `sensed` robots or NOBODY, and `last_touch` is NOBODY.
    spot: Vec  # Where the referee last put the ball down.
    active: int  # Bit masks of the robots that may play,
    sensed: int  # of those whose onboard sensors this player receives,
    busy: int  # and of those among them that are busy.


class Percept(Record):
    """All that reaches a player in one frame, but for the signals themselves."""

    status: Status
    picture: Picture
    heard: int  # A bit mask of the shirts whose signals have arrived. The next bit is the coach's.


class BallTrack(Ball):
    holder: int
    seen_at: int  # The frame.
    seen_in: Vec  # Where it was then.
    variance: float  # Of each coordinate,
    covariance: float  # between that and its speed,
    speed_variance: float  # and of its speed.


@value
class Sighting(NamedTuple):
    """Where someone believes a robot to be."""

    robot: int
    position: Vec
    heading: float
    speed: float
    spin: float
    seen_at: int


class Report(Record):
    """What a player's signal gives its teammates' trackers."""

    frame: int
    command: Command
    ball: BallTrack  # This and the sightings are only from a camera of its own.
    sightings: Slots[Sighting] = slots(MAX_PLAYERS + 1)  # Of itself and the opponents.


def possible(report: Report, players: int) -> bool:
    """Whether a tracker could have made a report that came from elsewhere."""
    ball, robots = report.ball, range(2 * players)
    sighted = all(each.robot in robots and each.seen_at <= report.frame for each in report.sightings)
    sizes = min(ball.height, ball.variance, ball.speed_variance) >= 0.0
    return sighted and sizes and ball.holder in (NOBODY, *robots) and ball.seen_at <= report.frame
