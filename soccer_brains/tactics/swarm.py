"""Swarm AI: paint defence, runs and paint passing (the thesis's sections VI to VIII).

The constants are the thesis's own, in its pixels and turns.
"""

import math

from soccer_brains.geometry import NEVER, ORIGIN, TINY, Vec, distance, dot
from soccer_brains.native import Slots
from soccer_brains.native.rng import uniform
from soccer_brains.pitch import Role, our_goal, their_goal
from soccer_brains.player import Player
from soccer_brains.prediction.motion import catch_up_time
from soccer_brains.world import ZONE, Possession, Robot, World

COVER_RADIUS = 100.0
COVER_FADE = math.log(0.97)  # For each pixel.
ZONE_PROFIT = 100.0
CARRIER_CHANCE = 1 / 15  # The chance of painting the ball carrier whatever the profit.
RUN_RADIUS = 200.0
OPEN_ENOUGH = 20.0
FULL_PAINT = 3
PASS_CHANCE = 0.05  # For each teammate painted open.


def covered(world: World, point: Vec, by: Slots[Robot]) -> float:
    """The Covered Heuristic: 0 in open space, up to 100 for each of `by` that is near."""
    radius, fade, total = COVER_RADIUS * world.pitch.pixel, COVER_FADE / world.pitch.pixel, 0.0
    for robot in by:
        gap = robot.position - point
        square = dot(gap, gap)
        if square < radius * radius:
            total += 100.0 * math.exp(fade * math.sqrt(square))
    return total


def openness(world: World, point: Vec, by: Slots[Robot]) -> float:
    return 50.0 - covered(world, point, by) / 2


def carries(world: World, opponent: Robot) -> bool:
    return world.possession == Possession.THEIRS and world.carrier == opponent.shirt


def reward(world: World, opponent: Robot) -> float:
    """The Reward Heuristic: what covering this opponent is worth."""
    from_goal = distance(opponent.position, our_goal(world.pitch)) / world.pitch.pixel
    value = 3.0 * openness(world, opponent.position, world.teammates) + 200.0 - from_goal / 2
    return 3.0 * value if carries(world, opponent) else value


def cost(world: World, robot: Robot, opponent: Robot) -> float:
    """The Cost Heuristic: turns to intercept the opponent, or to where it is now if it cannot be caught."""
    offset, speed = opponent.position - robot.position, robot.build.top_speed
    time = catch_up_time(offset, opponent.velocity, speed, robot.build.reach)
    if time * speed > world.pitch.length:  # It would be off the pitch by then.
        time = abs(offset) / speed
    return time / world.pitch.turn


def final_profit(profit: float, painted: bool, carrier: bool) -> float:
    """A teammate's paint takes a half or three quarters off a profit. It leaves a loss as it is,
    where the thesis's division would make a painted target the better one."""
    return profit / (2.0 if carrier else 4.0) if painted and profit > 0.0 else profit


def painted_by_teammate(me: Player, world: World, target: int) -> bool:
    for shirt, signal in enumerate(world.signals):
        if signal.mark == target and shirt != me.shirt:
            return True
    return False


def paint_defence(me: Player, world: World) -> None:
    """The Individual Paint Decision Algorithm: paint the most profitable opponent, or the zone."""
    if world.possession == Possession.THEIRS and uniform(me.rng) < CARRIER_CHANCE:
        me.signal.mark = world.carrier
        return
    robot = world.teammates[me.shirt]
    best, best_profit = ZONE, final_profit(ZONE_PROFIT, painted_by_teammate(me, world, ZONE), False)
    for opponent in world.opponents:
        profit = reward(world, opponent) - cost(world, robot, opponent) if not opponent.keeper else -NEVER
        if profit > best_profit:
            profit = final_profit(profit, painted_by_teammate(me, world, opponent.shirt), carries(world, opponent))
            if profit > best_profit:
                best, best_profit = opponent.shirt, profit
    me.signal.mark = best


def make_run(me: Player, world: World, spacing: float) -> Vec:
    """Forward and Defender Runs: away from opponents or teammates, towards a goal and the ball."""
    here, forward = world.teammates[me.shirt].position, me.role == Role.FORWARD
    goal = their_goal(world.pitch) if forward else our_goal(world.pitch)
    push = repulsion(here, world.opponents if forward else world.teammates, RUN_RADIUS * world.pitch.pixel)
    if forward and spacing > 0.0:  # Two forwards feel the same forces, and robots cannot share a spot.
        push += repulsion(here, world.teammates, spacing)
    summation = push + (goal - here) + (world.ball.position - here)
    # Two pulls each fade one for one on the way, so the run ends about half-way along their sum.
    return here + summation * 0.5


def repulsion(here: Vec, robots: Slots[Robot], radius: float) -> Vec:
    total = ORIGIN
    for robot in robots:
        away = here - robot.position
        gap = abs(away)
        if TINY < gap < radius:
            total += away * (radius / gap - 1.0)
    return total


def paint_openness(me: Player, world: World) -> None:
    """The Openness Self-Painting Algorithm."""
    paint = max(me.signal.openness - 1, 0)
    if openness(world, world.teammates[me.shirt].position, world.opponents) > OPEN_ENOUGH:
        paint = FULL_PAINT if paint == 0 else paint + 1
    me.signal.openness = paint


def feels_like_passing(me: Player, world: World) -> bool:
    """The Paint Passing Algorithm's draw: likelier for each teammate painted open."""
    painted = 0
    for shirt, signal in enumerate(world.signals):
        if signal.openness > 0 and shirt != me.shirt:
            painted += 1
    return uniform(me.rng) < painted * PASS_CHANCE
