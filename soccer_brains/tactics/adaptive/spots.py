"""Where each role stands."""

import math

from soccer_brains.geometry import Vec, distance, polar, unit, within
from soccer_brains.intent import Action
from soccer_brains.pitch import our_goal
from soccer_brains.player import Player
from soccer_brains.skills.navigate import ANTICIPATION, allowed_spot, marking_spot
from soccer_brains.tactics.adaptive.evaluation import KICK_DELAY, lane_chance, place_value
from soccer_brains.tactics.adaptive.parameters import Parameters
from soccer_brains.world import Possession, Robot, World

AROUND = tuple(polar(math.tau * step / 6) for step in range(6))
GUARD_LINE = 1.25  # The deepest that the guard stands, in depths of the area.
CLOSED = 0.1  # The weight of a place whose passing lane is closed, since the lane may open.


def guard_spot(world: World, ball: Vec, share: float) -> Vec:
    goal, deepest = our_goal(world.pitch), GUARD_LINE * world.pitch.penalty_area.depth
    return goal + unit(ball - goal) * (deepest + share * max(distance(ball, goal) - deepest, 0.0))


def block_spot(params: Parameters, world: World, ball: Vec) -> Vec:
    """A spot close before the ball, where one robot hides most of our goal."""
    if world.possession == Possession.THEIRS:
        ball += world.opponents[world.carrier].velocity * params.block_lead
    return ball + unit(our_goal(world.pitch) - ball) * (params.block_gap * world.pitch.builds[-1].size)


def deny_spot(params: Parameters, world: World, opponent: Robot, ball: Vec) -> Vec:
    return marking_spot(world.pitch, opponent, ball, params.deny_side, params.deny_gap * opponent.build.size)


def wall_spot(params: Parameters, world: World, outlet: Robot, ball: Vec) -> Vec:
    """A spot in the lane from the ball to an opponent that could take it."""
    way = outlet.position + outlet.velocity * ANTICIPATION - ball
    return ball + unit(way) * min(params.wall_gap * world.pitch.length, 0.7 * abs(way))


def sweep_spot(params: Parameters, world: World, ball: Vec, flank: float, rank: int) -> Vec:
    """A spot ahead of the ball on its flank. Further sweepers stand on alternate flanks, each pair deeper and wider."""
    pitch = world.pitch
    furthest = pitch.length / 2 - params.sweep_depth * pitch.penalty_area.depth
    x = min(ball.x + params.sweep_ahead * pitch.length, furthest) - 0.12 * pitch.length * ((rank + 1) // 2)
    return Vec(x, flank * (1 - 2 * (rank % 2)) * (params.sweep_wide + 0.04 * rank) * pitch.width)


def open_spot(params: Parameters, me: Player, world: World, spot: Vec, ball: Vec) -> Vec:
    """The place round the spot where a pass is worth most. The player searches only once it is near."""
    pitch, robot = world.pitch, world.teammates[me.shirt]
    radius = params.roam * pitch.length
    if not within(robot.position, spot, 3.0 * radius):
        return spot
    best, most = spot, _offer(params, world, spot, ball)
    if me.intent.action == Action.RUN and within(me.intent.target, spot, 1.5 * radius):
        value = params.resolve * _offer(params, world, me.intent.target, ball)
        if value > most:
            best, most = me.intent.target, value
    for way in AROUND:
        place = allowed_spot(pitch, robot, spot + way * radius)
        value = _offer(params, world, place, ball)
        if value > most:
            best, most = place, value
    return best


def _offer(params: Parameters, world: World, place: Vec, ball: Vec) -> float:
    speed = params.pass_speed * world.pitch.kicker.top_speed
    start = ball + unit(place - ball) * (3.0 * world.pitch.builds[-1].size)  # Past whoever is tackling the carrier.
    through = lane_chance(params, world, start, place, speed, KICK_DELAY)
    return (CLOSED + through) * place_value(params, world, place, distance(ball, place) / speed, ball)
