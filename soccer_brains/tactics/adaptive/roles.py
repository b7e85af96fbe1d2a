"""Who does what off the ball. Every player hands out the same roles in the same order, so none has to be told.

A role goes to whoever is soonest there, so players swap roles, and the last roles go unfilled when one drops out.

The current holder and the formation's choice have a head start. A teammate that is stuck, or silent and still for 1
s, is left out. These are the roles, with the paper's names in brackets:

- guard (guard) stands between the ball and our goal, and closes down a ball that they have within range.
- deny (anti-sniper) stands by their most dangerous free player, goal side and ball side.
- wall (blocker) stands in a passing lane, after their restart or in a press.
- poach (sniper) stands at a set spot by their area, across from the ball, and moves off it to be open.
- sweep (patrol) stands ahead of the ball on its flank.
"""

from soccer_brains.geometry import NEVER, Vec, distance, within
from soccer_brains.intent import Action, Intent
from soccer_brains.observation import NOBODY, has_bit
from soccer_brains.pitch import our_goal
from soccer_brains.player import Player
from soccer_brains.signals import Duty
from soccer_brains.tactics.adaptive.blocking import all_press, blockers_due
from soccer_brains.tactics.adaptive.contest import Contest
from soccer_brains.tactics.adaptive.loose_balls import likeliest_place
from soccer_brains.tactics.adaptive.poaching import poaching_spot
from soccer_brains.tactics.adaptive.scouting import most_dangerous, poacher, reassigned_shift
from soccer_brains.tactics.adaptive.spots import block_spot, deny_spot, guard_spot, open_spot, sweep_spot, wall_spot
from soccer_brains.tactics.adaptive.state import Adaptive
from soccer_brains.world import World


def play_role(state: Adaptive, me: Player, world: World, contest: Contest) -> Intent:
    state.free = state.availability.present & ~(1 << max(contest.first, 0))
    intent = Intent(Action.NONE) if all_press(state.blocking) else _guard(state, me, world, contest)
    if intent.action == Action.NONE:
        intent = _poach(state, me, world, contest) if contest.attacking else _mark(state, me, world, contest)
    return _sweep(state, me, world, contest) if intent.action == Action.NONE else intent


def _assigned_to_me(state: Adaptive, me: Player, world: World, duty: Duty, spot: Vec) -> bool:
    """Assign the role to the free player who is soonest at the spot, with hysteresis. Return whether that is me."""
    chosen, soonest = me.shirt, NEVER
    for mate in world.teammates:
        if has_bit(state.free, mate.shirt):
            suited = duty == (Duty.POACH if has_bit(state.forwards, mate.shirt) else Duty.GUARD)
            time = distance(mate.position, spot) / mate.build.top_speed
            time -= state.role_loyalty * (world.signals[mate.shirt].duty == duty) + state.role_bias * suited
            if time < soonest:
                chosen, soonest = mate.shirt, time
    state.free &= ~(1 << chosen)
    if chosen == me.shirt:
        me.signal.duty = duty
    return chosen == me.shirt


def _guard(state: Adaptive, me: Player, world: World, contest: Contest) -> Intent:
    """Hold the zone between the ball and our goal or, while the ball is far off, stay with their poacher."""
    lurker = poacher(state.scouting) if state.denies_poachers and contest.ball.x > 0.0 else NOBODY
    if lurker != NOBODY:
        why, spot = "denying their poacher", deny_spot(state, world, world.opponents[lurker], contest.ball)
    elif _in_range(state, world, contest):
        why, spot = "closing down", block_spot(state, world, contest.ball)
    else:
        spot = guard_spot(world, contest.ball, state.guard_follow if contest.attacking else state.guard_share)
        why, spot = "guarding", spot + Vec(0.0, reassigned_shift(state, state.scouting, world) * (state.reassigned > 1))
    return Intent(Action.RUN, why, spot) if _assigned_to_me(state, me, world, Duty.GUARD, spot) else Intent(Action.NONE)


def _in_range(state: Adaptive, world: World, contest: Contest) -> bool:
    """Whether they have the ball where they could shoot. Without a kicker nobody can."""
    pitch = world.pitch
    near = within(contest.ball, our_goal(pitch), state.block_range * pitch.length)
    return near and not contest.attacking and pitch.builds[-1].kicks


def _poach(state: Adaptive, me: Player, world: World, contest: Contest) -> Intent:
    spot = poaching_spot(state, world, state.poaching.spot, state.flank)
    if not _assigned_to_me(state, me, world, Duty.POACH, spot):
        return Intent(Action.NONE)
    return Intent(Action.RUN, "poaching", open_spot(state, me, world, spot, contest.ball))


def _mark(state: Adaptive, me: Player, world: World, contest: Contest) -> Intent:
    """Mark opponents in order of danger: from the wall if one stands, or else from close by."""
    blocking, taken = state.blocking, 1 << max(contest.rival, 0)
    blockers = blockers_due(blocking)
    for rank in range(len(world.opponents)):
        last = state.free & (state.free - 1) == 0 and rank > 0
        reach = (state.sweep_range if last else state.deny_range) * world.pitch.length
        shirt = most_dangerous(world, taken, NEVER if rank < blockers else reach)
        if shirt == NOBODY:
            break
        taken |= 1 << shirt
        if rank < blockers:
            duty, spot = Duty.WALL, wall_spot(state, world, world.opponents[shirt], contest.ball)
            why = "pressing" if blocking.pressing else "walling off the restart"
        else:
            duty, why, spot = Duty.DENY, "denying", deny_spot(state, world, world.opponents[shirt], contest.ball)
        if _assigned_to_me(state, me, world, duty, spot):
            return Intent(Action.RUN, why, spot, shirt)
    return Intent(Action.NONE)


def _sweep(state: Adaptive, me: Player, world: World, contest: Contest) -> Intent:
    """Offer for a pass ahead of the ball or, until we have it, patrol where it may come loose."""
    rank = 0
    while not _assigned_to_me(state, me, world, Duty.SWEEP, sweep_spot(state, world, contest.ball, state.flank, rank)):
        rank += 1
    spot = sweep_spot(state, world, contest.ball, state.flank, rank)
    spot += Vec(0.0, reassigned_shift(state, state.scouting, world) * (rank == 0))
    if state.maps_loose_balls and not contest.attacking:
        pull = (likeliest_place(state.loose_balls, world, spot) - spot) * state.loose_ball_pull
        return Intent(Action.RUN, "waiting for a loose ball", spot + pull)
    return Intent(Action.RUN, "sweeping", open_spot(state, me, world, spot, contest.ball))
