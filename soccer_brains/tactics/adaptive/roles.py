"""Who does what. Every player hands out the same posts in the same order, so none has to be told."""

import math
from enum import IntEnum

from soccer_brains.geometry import NEVER, Vec, distance, dot, polar, sign, unit, within
from soccer_brains.intent import Action, Intent
from soccer_brains.motion import time_to
from soccer_brains.observation import NOBODY
from soccer_brains.pitch import our_goal
from soccer_brains.player import Player
from soccer_brains.skills.navigate import allowed_spot
from soccer_brains.tactics.adaptive.plan import Plan
from soccer_brains.tactics.adaptive.worth import lane_chance, place_worth
from soccer_brains.world import Duty, World

AROUND = tuple(polar(math.tau * step / 6) for step in range(6))


def assign(plan: Plan, world: World, free: int, duty: Duty, spot: Vec) -> int:
    """The free player that is soonest at the spot. The one that has the duty keeps it, unless it is clearly later."""
    chosen, soonest = NOBODY, NEVER
    for mate in world.teammates:
        if free >> mate.shirt & 1:
            time = distance(mate.position, spot) / mate.build.top_speed
            time -= plan.loyalty * (world.signals[mate.shirt].duty == duty)
            if time < soonest:
                chosen, soonest = mate.shirt, time
    return chosen


def guard_spot(world: World, ball: Vec, share: float) -> Vec:
    goal, near = our_goal(world.pitch), 1.25 * world.pitch.penalty_area.depth
    return goal + unit(ball - goal) * (near + share * max(distance(ball, goal) - near, 0.0))


def deny_spot(plan: Plan, world: World, shirt: int, ball: Vec) -> Vec:
    opponent = world.opponents[shirt]
    at = opponent.position + opponent.velocity * 0.2
    towards = unit(our_goal(world.pitch) - at) + unit(ball - at) * plan.deny_side
    return at + unit(towards) * (plan.deny_gap * opponent.build.size)


def most_dangerous(world: World, taken: int, reach: float) -> int:
    chosen, nearest, goal = NOBODY, reach, our_goal(world.pitch)
    for opponent in world.opponents:
        gap = distance(opponent.position + opponent.velocity * 0.3, goal)
        if not opponent.keeper and not taken >> opponent.shirt & 1 and gap < nearest:
            chosen, nearest = opponent.shirt, gap
    return chosen


def open_spot(plan: Plan, me: Player, world: World, spot: Vec, ball: Vec) -> Vec:
    """The place near the spot where a pass is worth most."""
    pitch, robot = world.pitch, world.teammates[me.shirt]
    radius = plan.roam * pitch.length
    best, most = spot, _offer(plan, me, world, spot, ball)
    if not within(robot.position, spot, 3.0 * radius):
        return spot
    if me.intent.action == Action.RUN and within(me.intent.target, spot, 1.5 * radius):
        worth = plan.resolve * _offer(plan, me, world, me.intent.target, ball)
        if worth > most:
            best, most = me.intent.target, worth
    for way in AROUND:
        place = allowed_spot(pitch, robot, spot + way * radius)
        worth = _offer(plan, me, world, place, ball)
        if worth > most:
            best, most = place, worth
    return best


def _offer(plan: Plan, me: Player, world: World, place: Vec, ball: Vec) -> float:
    speed = plan.pass_speed * world.pitch.kicker.top_speed
    start = ball + unit(place - ball) * (3.0 * world.pitch.builds[-1].size)
    through = lane_chance(plan, world, start, place, speed, 0.2)
    return (0.1 + through) * place_worth(plan, world, place, distance(ball, place) / speed, ball)
