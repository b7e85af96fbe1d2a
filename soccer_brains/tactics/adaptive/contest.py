"""Who will have the ball next, and where."""

from typing import NamedTuple

from soccer_brains.geometry import NEVER, Vec
from soccer_brains.native import value
from soccer_brains.observation import NOBODY, has_bit
from soccer_brains.prediction.loose_ball import Forecast, forecast, meet
from soccer_brains.prediction.motion import time_to
from soccer_brains.signals import Duty
from soccer_brains.tactics.adaptive.parameters import Parameters
from soccer_brains.world import Possession, World

CALLED = 3.0  # The receiver of a pass gets this many times `ball_loyalty` as a further head start.


@value
class Arrival(NamedTuple):
    shirt: int
    time: float
    point: Vec


@value
class Contest(NamedTuple):
    first: int  # Our player who has the ball or is to go for it,
    rival: int  # and theirs.
    ball: Vec  # Where it will next be played.
    attacking: bool


def contest_of(params: Parameters, world: World, present: int) -> Contest:
    if world.possession == Possession.OURS:
        return Contest(world.carrier, NOBODY, world.ball.position, True)
    ahead = forecast(world)
    ours = _our_arrival(params, world, ahead, present)
    if world.possession == Possession.THEIRS:
        return Contest(ours.shirt, world.carrier, world.ball.position, False)
    theirs = _their_arrival(world, ahead)
    ball = ours.point if ours.time < theirs.time else theirs.point
    return Contest(ours.shirt, theirs.shirt, ball, ours.time < theirs.time + params.boldness)


def joins_tackle(params: Parameters, world: World, contest: Contest, shirt: int) -> bool:
    """Whether a player who is not first to their ball challenges too: it is goal side of the ball, and close."""
    robot = world.teammates[shirt]
    if contest.attacking or robot.position.x > contest.ball.x:
        return False
    return time_to(robot, contest.ball) < params.second_tackle


def _our_arrival(params: Parameters, world: World, ahead: Forecast, present: int) -> Arrival:
    arrival, best = Arrival(NOBODY, NEVER, world.ball.position), NEVER
    for mate in world.teammates:
        signal = world.signals[mate.shirt]
        if has_bit(present, mate.shirt) or (mate.keeper and signal.claim):
            meeting = meet(mate, ahead)
            head_start = params.ball_loyalty * (signal.claim + CALLED * (signal.duty == Duty.RECEIVE))
            ranked = meeting.time - head_start + world.pitch.kicker.duration * mate.busy
            if ranked < best:
                arrival, best = Arrival(mate.shirt, meeting.time, meeting.point), ranked
    return arrival


def _their_arrival(world: World, ahead: Forecast) -> Arrival:
    arrival = Arrival(NOBODY, NEVER, world.ball.position)
    for opponent in world.opponents:
        if not opponent.keeper and not opponent.busy:
            meeting = meet(opponent, ahead)
            if meeting.time < arrival.time:
                arrival = Arrival(opponent.shirt, meeting.time, meeting.point)
    return arrival
