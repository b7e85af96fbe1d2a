"""Who will have the ball next, and where."""

from typing import NamedTuple

from soccer_brains.geometry import NEVER, Vec
from soccer_brains.native import value
from soccer_brains.observation import NOBODY, has_bit
from soccer_brains.prediction.loose_ball import Forecast, forecast, meet
from soccer_brains.signals import Duty
from soccer_brains.tactics.adaptive.parameters import Parameters
from soccer_brains.world import Possession, World

CALLED = 3.0  # A pass's receiver has this many more head starts than a player that has claimed the ball.


@value
class Entry(NamedTuple):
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
    ours = _our_entry(params, world, ahead, present)
    if world.possession == Possession.THEIRS:
        return Contest(ours.shirt, world.carrier, world.ball.position, False)
    theirs = _their_entry(world, ahead)
    ball = ours.point if ours.time < theirs.time else theirs.point
    return Contest(ours.shirt, theirs.shirt, ball, ours.time < theirs.time + params.boldness)


def _our_entry(params: Parameters, world: World, ahead: Forecast, present: int) -> Entry:
    entry, best = Entry(NOBODY, NEVER, world.ball.position), NEVER
    for mate in world.teammates:
        signal = world.signals[mate.shirt]
        if has_bit(present, mate.shirt) or (mate.keeper and signal.claim):
            meeting = meet(mate, ahead)
            head_start = params.ball_loyalty * (signal.claim + CALLED * (signal.duty == Duty.RECEIVE))
            ranked = meeting.time - head_start + world.pitch.kicker.duration * mate.busy
            if ranked < best:
                entry, best = Entry(mate.shirt, meeting.time, meeting.point), ranked
    return entry


def _their_entry(world: World, ahead: Forecast) -> Entry:
    entry = Entry(NOBODY, NEVER, world.ball.position)
    for opponent in world.opponents:
        if not opponent.keeper and not opponent.busy:
            meeting = meet(opponent, ahead)
            if meeting.time < entry.time:
                entry = Entry(opponent.shirt, meeting.time, meeting.point)
    return entry
