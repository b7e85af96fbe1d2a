"""The paper's table of scores by shooting angle."""

import math
from typing import NamedTuple

from soccer_brains.geometry import NEVER, Vec, distance, relative, unit, within
from soccer_brains.intent import Action, Intent
from soccer_brains.keepers.reach import Stance, margin
from soccer_brains.native import value
from soccer_brains.observation import NOBODY
from soccer_brains.pitch import their_goal
from soccer_brains.player import Player
from soccer_brains.prediction.flight import Flight, driven
from soccer_brains.tactics.adaptive.evaluation import KICK_DELAY, chance, in_time, past_teammates
from soccer_brains.tactics.adaptive.parameters import Parameters
from soccer_brains.world import Robot, World

COLUMNS = (-1.0, 1.0, -0.5, 0.5, 0.0)  # Across the goal.
AIM = 0.025  # The error of a kick's direction, in rad.


@value
class Option(NamedTuple):
    value: float
    intent: Intent


def nothing() -> Option:
    return Option(-NEVER, Intent(Action.NONE))


def better(a: Option, b: Option) -> Option:
    return b if b.value > a.value else a


def best_shot(params: Parameters, me: Player, world: World, robot: Robot) -> Option:
    """Each direction scores by how far it passes their keeper's reach, and loses for whoever else is in the way."""
    pitch, best = world.pitch, nothing()
    here, radius = robot.position + robot.velocity * (KICK_DELAY / 2), pitch.ball.radius
    if not within(here, their_goal(pitch), params.shot_range * pitch.length):
        return best
    inset = params.shot_inset * radius
    top = pitch.goal.height - inset - radius / 2
    stray = me.skills.scatter * distance(here, their_goal(pitch))
    inset = min(inset + params.shot_caution * stray, pitch.goal.width / 2)
    for column in COLUMNS:
        target = Vec(pitch.length / 2, column * (pitch.goal.width / 2 - inset))
        course = unit(target - here)
        start = here + course * pitch.dribbler.carry
        inside = (pitch.goal.width / 2 - abs(target.y)) * course.x - radius / 2
        through = chance(inside / (AIM * distance(here, target) + stray))
        through *= past_teammates(world, start, target, me.shirt, 0)
        through *= _past_defenders(world, start, target) * in_time(params, world, robot, course)
        if column * me.intent.target.y > 0.0 and me.intent.action == Action.SHOOT:
            through *= params.resolve
        if through * (1.0 + params.rebound_worth) > best.value:
            best = better(best, _shot(params, world, driven(pitch, -start, -target, top), target, through, "high shot"))
            if abs(column) == 1.0:
                best = better(
                    best, _shot(params, world, driven(pitch, -start, -target, 0.0), target, through, "low shot")
                )
    return best


def _past_defenders(world: World, start: Vec, target: Vec) -> float:
    length, course, through = distance(start, target), unit(target - start), 1.0
    for opponent in world.opponents:
        at = relative(opponent.position + opponent.velocity * KICK_DELAY - start, course)
        if -opponent.build.reach < at.x < length and not opponent.keeper:
            through *= chance((abs(at.y) - opponent.build.reach) / (0.3 * opponent.build.size))
    return through


def _shot(params: Parameters, world: World, flight: Flight, target: Vec, through: float, why: str) -> Option:
    """The value of one shot. `flight` is in the opponents' frame, as the model of a keeper's reach needs."""
    keeper = world.opponents[0]
    stance = Stance(-keeper.position - keeper.velocity * (KICK_DELAY / 2), -keeper.facing)
    gap = min(margin(world.pitch, keeper.build, stance, flight, 0.0), 4.0 * keeper.build.size) / keeper.build.size
    scores = chance((gap + params.shot_faith + params.late_keeper * world.latency) / params.shot_doubt)
    pace = abs(flight.velocity)
    speed, loft = math.sqrt(pace * pace + flight.climb * flight.climb), math.atan2(flight.climb, pace)
    value = through * (scores + (1.0 - scores) * params.rebound_worth)
    return Option(value, Intent(Action.SHOOT, why, target, NOBODY, speed, loft))
