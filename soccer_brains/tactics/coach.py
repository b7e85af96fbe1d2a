"""Centralized Rule-Based AI: the coach's marking and rubber-band roles (the thesis's section V)."""

from soccer_brains.geometry import NEVER, Vec, dot
from soccer_brains.native import Record
from soccer_brains.observation import NOBODY, has_bit
from soccer_brains.pitch import Role, our_goal
from soccer_brains.player import Player
from soccer_brains.world import Possession, World


class Coach(Record):
    marked: int  # A bit mask of the opponents that have a marker.


def assign_marks(coach: Coach, world: World) -> None:
    """The Coach Defense Algorithm: the carrier first, from the goal side if possible, then by danger."""
    orders = world.coach.orders
    orders.count = len(world.teammates)
    for shirt in range(len(orders)):
        orders[shirt] = NOBODY
    coach.marked = 0
    if world.possession == Possession.THEIRS:
        at = world.opponents[world.carrier].position
        marker = _nearest_free(world, at, at.x)
        _order(coach, world, marker if marker != NOBODY else _nearest_free(world, at, NEVER), world.carrier)
    for _ in range(len(world.opponents)):
        target = _most_dangerous(coach, world)
        if target != NOBODY:
            _order(coach, world, _nearest_free(world, world.opponents[target].position, NEVER), target)


def _order(coach: Coach, world: World, marker: int, target: int) -> None:
    coach.marked |= 1 << target
    if marker != NOBODY:
        world.coach.orders[marker] = target


def _nearest_free(world: World, point: Vec, behind: float) -> int:
    """The nearest outfield player without an order whose x is under `behind`."""
    nearest, least = NOBODY, NEVER
    for mate in world.teammates:
        if not mate.keeper and world.coach.orders[mate.shirt] == NOBODY and mate.position.x < behind:
            gap = mate.position - point
            if dot(gap, gap) < least:
                nearest, least = mate.shirt, dot(gap, gap)
    return nearest


def _most_dangerous(coach: Coach, world: World) -> int:
    """The unmarked opponent nearest our goal."""
    nearest, least = NOBODY, NEVER
    for opponent in world.opponents:
        if not has_bit(coach.marked, opponent.shirt):
            gap = opponent.position - our_goal(world.pitch)
            if dot(gap, gap) < least:
                nearest, least = opponent.shirt, dot(gap, gap)
    return nearest


def ordered_mark(me: Player, world: World) -> int:
    orders = world.coach.orders
    return orders[me.shirt] if me.shirt < len(orders) else NOBODY


def rubber_band(me: Player, world: World, stretch: float, spread: float) -> Vec:
    """The place in the role's lane that is `stretch` ahead of the ball for a forward, or behind it for a defender."""
    ahead = stretch if me.role == Role.FORWARD else -stretch
    return Vec(world.ball.position.x + ahead, me.lane * spread * world.pitch.width)
