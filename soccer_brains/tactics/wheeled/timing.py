"""What the three ideas share: where the ball is played next, how dangerous a place is, and who can cut a pass."""

from typing import NamedTuple

from soccer_brains.geometry import NEVER, TINY, Vec, dot
from soccer_brains.native import value
from soccer_brains.pitch import Pitch, on_pitch, their_goal
from soccer_brains.prediction.motion import coasted, time_to
from soccer_brains.tactics.foundation import race
from soccer_brains.tactics.wheeled.parameters import Parameters
from soccer_brains.world import Possession, Robot, World


@value
class Lane(NamedTuple):
    """The way of a pass."""

    start: Vec
    course: Vec
    length: float
    pace: float  # The ball's time for each metre.


def next_touch(play: Parameters, world: World) -> Vec:
    """Where the ball is held, or else where the first player gets to it."""
    if world.possession != Possession.LOOSE:
        return world.ball.position
    contest, ball = race(play, world), world.ball
    span = coasted(min(contest.ours, contest.theirs), world.pitch.ball.drag)
    return on_pitch(world.pitch, ball.position + ball.velocity * span, 0.0)


def danger(play: Parameters, pitch: Pitch, point: Vec) -> float:
    """From 0 to 1: how squarely the point faces their goal, and how little time a shot from it leaves the keeper."""
    way = their_goal(pitch) - point
    square = dot(way, way) + TINY
    slow = square / (play.shot_time * pitch.kicker.top_speed) ** 2
    return max(way.x, 0.0) ** 2 / (square * (1.0 + slow * slow * slow))


def pass_lane(play: Parameters, pitch: Pitch, start: Vec, end: Vec) -> Lane:
    length = abs(end - start) + TINY
    return Lane(start, (end - start) * (1.0 / length), length, 1.0 / (play.pass_speed * pitch.kicker.top_speed))


def cut(lane: Lane, opponent: Robot) -> tuple[Vec, float]:
    """Where the opponent would cut the pass, and how long after the ball it gets there. From behind it never does."""
    along = min(dot(opponent.position - lane.start, lane.course), lane.length)
    point = lane.start + lane.course * along
    return point, time_to(opponent, point) - along * lane.pace if along > 0.0 and not opponent.keeper else NEVER
