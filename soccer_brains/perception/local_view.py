"""One player's own world, estimated from its percepts and from those signals that reach it."""

from soccer_brains.native import Record, Slots, slots
from soccer_brains.observation import Side, has_bit
from soccer_brains.perception.estimator import Estimator, new_estimator
from soccer_brains.pitch import MAX_PLAYERS, Pitch
from soccer_brains.senses import Percept, Senses
from soccer_brains.signals import Signal, silence
from soccer_brains.world import World, new_world

SIGNAL_LIFE = 0.5  # A teammate that has not been heard for this long counts as silent, in s.


class LocalView(Record):
    world: World
    estimator: Estimator
    silence: Signal
    missed: Slots[int] = slots(MAX_PLAYERS + 1)  # Consecutive lost signals, by shirt and then the coach's.


def new_local_view(senses: Senses, pitch: Pitch, side: Side) -> LocalView:
    local_view = LocalView(world=new_world(pitch, side), estimator=new_estimator(senses, pitch), silence=silence())
    local_view.missed.count = pitch.players + 1
    return local_view


def listen(local_view: LocalView, shared: World, percept: Percept, shirt: int) -> None:
    """Take from the shared world the player's own signal, and those others that reach it."""
    world, coach = local_view.world, len(shared.signals)
    for sender in range(coach + 1):
        missed = local_view.missed[sender] = (
            0 if sender == shirt or has_bit(percept.heard, sender) else local_view.missed[sender] + 1
        )
        if 0 < missed * world.pitch.frame <= SIGNAL_LIFE:
            continue
        if sender == coach:
            world.coach = local_view.silence if missed else shared.coach
        else:
            world.signals[sender] = local_view.silence if missed else shared.signals[sender]
