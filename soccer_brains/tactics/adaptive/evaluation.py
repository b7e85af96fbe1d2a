"""What a place is worth to the side with the ball, and the chance that a kick gets there."""

import math

from soccer_brains.geometry import NEVER, Vec, clamp, cross, distance, dot, relative, unit
from soccer_brains.observation import Phase
from soccer_brains.pitch import in_their_area, their_goal
from soccer_brains.prediction.motion import tackled_in, turn_time
from soccer_brains.tactics.adaptive.parameters import Parameters
from soccer_brains.world import Robot, World

KICK_DELAY = 0.2  # From choosing a kick to the ball leaving, in s.


def chance(evidence: float) -> float:
    """A sigmoid from 0 to 1, which is 0.5 at 0 and 0.85 at 1."""
    return 0.5 + 0.5 * evidence / math.sqrt(1.0 + evidence * evidence)


def lane_chance(params: Parameters, world: World, start: Vec, end: Vec, speed: float, delay: float) -> float:
    """The chance that no opponent stops a ball that is kicked after `delay`."""
    return lob_chance(params, world, start, end, speed, delay, NEVER)


def lob_chance(params: Parameters, world: World, start: Vec, end: Vec, speed: float, delay: float, low: float) -> float:
    """As `lane_chance`, for a ball that is over their heads except within `low` of either end."""
    length, course, through = distance(start, end), unit(end - start), 1.0
    for opponent in world.opponents:
        at = relative(opponent.position + opponent.velocity * delay - start, course)
        along = clamp(at.x, 0.0, length)
        if low < along < length - low:
            along = low if along < length / 2 else length - low
        build = opponent.build
        run = params.lane_pace * build.top_speed * max(along / speed - params.lane_reaction - world.latency, 0.0)
        gap = abs(at - Vec(along, 0.0)) - build.reach - run
        through *= chance(gap * abs(gap) / (params.lane_doubt * build.size) ** 2)
    return through


def past_teammates(world: World, start: Vec, end: Vec, kicker: int, receiver: int) -> float:
    """The penalty for a kick that would hit a teammate: 0 for dead on, up to 1 for clear of them all."""
    length, course, through = distance(start, end), unit(end - start), 1.0
    for mate in world.teammates:
        at = relative(mate.position + mate.velocity * KICK_DELAY - start, course)
        if 0.0 < at.x < length and mate.shirt != kicker and mate.shirt != receiver:
            through *= min(1.0, (at.y / (1.5 * mate.build.reach)) ** 2)
    return through


def in_time(params: Parameters, world: World, robot: Robot, course: Vec) -> float:
    """The chance of turning with the ball to that course, and starting a kick, before it is taken away."""
    if world.phase != Phase.PLAY:
        return 1.0
    midway = robot.position + unit(robot.facing + course * 1.5) * world.pitch.dribbler.carry
    spare = tackled_in(world, midway) - params.tackle_margin - params.turn_caution * turn_time(robot, course)
    return chance(1.0 + spare / world.pitch.frame)


def threat(world: World, point: Vec) -> float:
    """How good a place is to shoot from: 1 at the front of the area, and less as the goal looks smaller."""
    pitch = world.pitch
    way = their_goal(pitch) - point
    nearest = pitch.penalty_area.depth * 1.2
    view = nearest * max(way.x, 0.0) / max(dot(way, way), nearest * nearest)
    banned = pitch.rules.area_ban and in_their_area(pitch, point, 0.0)
    return 0.0 if banned else min(view, 1.0) ** 2


def place_value(params: Parameters, world: World, point: Vec, arrival: float, source: Vec) -> float:
    """The value of having the ball there after `arrival`, passed from `source`."""
    pitch, goal = world.pitch, their_goal(world.pitch)
    room = max(tackled_in(world, point) - arrival, 0.0)
    free = (room + 0.3 * params.room_time) / (room + params.room_time)
    danger = threat(world, point)
    danger += params.threat_spread * (math.sqrt(danger) - danger)
    if danger > 0.05:
        swing = abs(cross(unit(goal - point), unit(goal - source)))
        danger *= (1.0 + params.cross_worth * swing) * _view_of_goal(world, point)
    ground = params.ball_worth + params.ground_worth * (min(point.x, 0.35 * pitch.length) / pitch.length + 0.5)
    return free * (ground + params.threat_worth * danger)


def _view_of_goal(world: World, point: Vec) -> float:
    """The share of the goal that outfield opponents leave open."""
    way = their_goal(world.pitch) - point
    length, course, seen = abs(way), unit(way), 1.0
    for opponent in world.opponents:
        at = relative(opponent.position - point, course)
        if 0.0 < at.x < length and not opponent.keeper:
            half = world.pitch.goal.width / 2 * at.x / length
            shadow = min(at.y + opponent.build.reach, half) - max(at.y - opponent.build.reach, -half)
            seen *= 1.0 - 0.8 * max(shadow, 0.0) / (2.0 * half)
    return seen


def expected(params: Parameters, world: World, kept: float, value: float, lost_at: Vec) -> float:
    """The expected value of a move that keeps the ball with that chance."""
    exposure = (0.5 - lost_at.x / world.pitch.length) ** 2
    return kept * value - (1.0 - kept) * params.turnover_cost * exposure
