"""Who does what off the ball. Every player hands out the same roles in the same order, so none has to be told.

A role goes to whoever is soonest there, so players swap roles, and the last roles go unfilled when one drops out.
"""

from soccer_brains.geometry import NEVER, Vec, distance
from soccer_brains.intent import Action, Intent
from soccer_brains.observation import NOBODY, has_bit
from soccer_brains.player import Player
from soccer_brains.tactics.adaptive.blocking import all_press, blockers_due
from soccer_brains.tactics.adaptive.contest import Contest
from soccer_brains.tactics.adaptive.loose_balls import likeliest_place
from soccer_brains.tactics.adaptive.mind import Mind
from soccer_brains.tactics.adaptive.poaching import poaching_spot
from soccer_brains.tactics.adaptive.scouting import most_dangerous, poacher, reassigned_shift
from soccer_brains.tactics.adaptive.spots import deny_spot, guard_spot, open_spot, sweep_spot, wall_spot
from soccer_brains.world import Duty, World


def play_role(mind: Mind, me: Player, world: World, contest: Contest) -> Intent:
    mind.free = mind.attendance.present & ~(1 << max(contest.first, 0))
    intent = Intent(Action.NONE) if all_press(mind.blocking) else _guard(mind, me, world, contest)
    if intent.action == Action.NONE:
        intent = _poach(mind, me, world, contest) if contest.attacking else _mark(mind, me, world, contest)
    return _sweep(mind, me, world, contest) if intent.action == Action.NONE else intent


def _falls_to_me(mind: Mind, me: Player, world: World, duty: Duty, spot: Vec) -> bool:
    """Hand the role to a free player. The one that has it keeps it, unless it is clearly later at the spot."""
    chosen, soonest = me.shirt, NEVER
    for mate in world.teammates:
        if has_bit(mind.free, mate.shirt):
            suited = duty == (Duty.POACH if has_bit(mind.forwards, mate.shirt) else Duty.GUARD)
            time = distance(mate.position, spot) / mate.build.top_speed
            time -= mind.role_loyalty * (world.signals[mate.shirt].duty == duty) + mind.role_bias * suited
            if time < soonest:
                chosen, soonest = mate.shirt, time
    mind.free &= ~(1 << chosen)
    if chosen == me.shirt:
        me.signal.duty = duty
    return chosen == me.shirt


def _guard(mind: Mind, me: Player, world: World, contest: Contest) -> Intent:
    """Hold the zone between the ball and our goal or, while the ball is far off, stay with their poacher."""
    lurker = poacher(mind.scouting) if mind.denies_poachers and contest.ball.x > 0.0 else NOBODY
    if lurker != NOBODY:
        why, spot = "denying their poacher", deny_spot(mind, world, world.opponents[lurker], contest.ball)
    else:
        spot = guard_spot(world, contest.ball, mind.guard_follow if contest.attacking else mind.guard_share)
        why, spot = "guarding", spot + Vec(0.0, reassigned_shift(mind, mind.scouting, world) * (mind.reassigned > 1))
    return Intent(Action.RUN, why, spot) if _falls_to_me(mind, me, world, Duty.GUARD, spot) else Intent(Action.NONE)


def _poach(mind: Mind, me: Player, world: World, contest: Contest) -> Intent:
    spot = poaching_spot(mind, world, mind.poaching.spot, mind.flank)
    if not _falls_to_me(mind, me, world, Duty.POACH, spot):
        return Intent(Action.NONE)
    return Intent(Action.RUN, "poaching", open_spot(mind, me, world, spot, contest.ball))


def _mark(mind: Mind, me: Player, world: World, contest: Contest) -> Intent:
    """Take their players in order of danger: from the wall if one stands, or else from close by."""
    blocking, taken = mind.blocking, 1 << max(contest.rival, 0)
    blockers = blockers_due(blocking)
    for rank in range(len(world.opponents)):
        last = mind.free & (mind.free - 1) == 0 and rank > 0
        reach = (mind.sweep_range if last else mind.deny_range) * world.pitch.length
        shirt = most_dangerous(world, taken, NEVER if rank < blockers else reach)
        if shirt == NOBODY:
            break
        taken |= 1 << shirt
        if rank < blockers:
            duty, spot = Duty.WALL, wall_spot(mind, world, world.opponents[shirt], contest.ball)
            why = "pressing" if blocking.pressing else "walling off the restart"
        else:
            duty, why, spot = Duty.DENY, "denying", deny_spot(mind, world, world.opponents[shirt], contest.ball)
        if _falls_to_me(mind, me, world, duty, spot):
            return Intent(Action.RUN, why, spot, shirt)
    return Intent(Action.NONE)


def _sweep(mind: Mind, me: Player, world: World, contest: Contest) -> Intent:
    """Offer for a pass ahead of the ball or, until we have it, patrol where it may come loose."""
    rank = 0
    while not _falls_to_me(mind, me, world, Duty.SWEEP, sweep_spot(mind, world, contest.ball, mind.flank, rank)):
        rank += 1
    spot = sweep_spot(mind, world, contest.ball, mind.flank, rank)
    spot += Vec(0.0, reassigned_shift(mind, mind.scouting, world) * (rank == 0))
    if mind.maps_loose_balls and not contest.attacking:
        pull = (likeliest_place(mind.loose_balls, world, spot) - spot) * mind.loose_ball_pull
        return Intent(Action.RUN, "waiting for a loose ball", spot + pull)
    return Intent(Action.RUN, "sweeping", open_spot(mind, me, world, spot, contest.ball))
