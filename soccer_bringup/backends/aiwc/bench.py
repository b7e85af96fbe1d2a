"""A whole squad that plays from percepts."""

from soccer_brains.native import Record
from soccer_brains.perception.estimator import Estimator, estimate, report
from soccer_brains.senses import Percept
from soccer_brains.team.squad import Squad, act, consult_coach


class Bench(Record):
    squad: Squad
    estimator: Estimator
    percept: Percept


def play_percept(bench: Bench) -> None:
    squad, world = bench.squad, bench.squad.world
    estimate(bench.estimator, world, bench.percept)
    for me in squad.players:
        act(me, world)
        report(bench.estimator, world, me)
    for me in squad.players:
        world.signals[me.shirt] = me.signal
    consult_coach(squad)
