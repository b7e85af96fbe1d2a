"""The ball carrier's choice: the shot, pass or dribble that is worth most."""

import math

from soccer_brains.geometry import Vec, distance, dot, polar, sign, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.observation import NOBODY, Phase, has_bit
from soccer_brains.pitch import GRAVITY, in_our_area, in_their_area, on_pitch, their_goal
from soccer_brains.player import Player
from soccer_brains.prediction.loose_ball import ROLLING
from soccer_brains.prediction.motion import tackled_in
from soccer_brains.tactics.adaptive.evaluation import (
    KICK_DELAY,
    chance,
    expected,
    in_time,
    lane_chance,
    lob_chance,
    past_teammates,
    place_value,
)
from soccer_brains.tactics.adaptive.parameters import Parameters
from soccer_brains.tactics.adaptive.shooting import Option, best_shot, better, nothing
from soccer_brains.world import Robot, World

RUNS = tuple(polar(math.tau * step / 8) for step in range(8))
SHORTEST = 5.0  # The shortest pass, in body sizes.
SAFE = 0.8  # If a ground pass has this chance of arriving, no lob or wall pass is considered.
LOB = 0.7  # A lob's elevation, in rad.
SETTLING = 0.3  # From a lob's arrival until it lies still enough to play, in s.


def carry(params: Parameters, me: Player, world: World, present: int) -> Intent:
    robot = world.teammates[me.shirt]
    if not robot.build.kicks:  # A push is too slow to be a pass.
        return Intent(Action.SHOOT, "pushing at goal", their_goal(world.pitch))
    best = best_shot(params, me, world, robot)
    if world.phase == Phase.PENALTY and best.intent.action != Action.NONE:
        return best.intent
    for mate in world.teammates:
        if mate.shirt != me.shirt and not mate.keeper and has_bit(present, mate.shirt):
            best = better(best, _best_pass(params, me, world, robot, mate))
    if world.phase == Phase.PLAY:
        best = better(best, _best_dribble(params, me, world, robot))
    return better(best, _clearance(params, world, robot)).intent


def _with_hysteresis(params: Parameters, me: Player, option: Option) -> Option:
    """An option gains value if the player has already begun on it."""
    same = me.intent.action == option.intent.action and me.intent.other == option.intent.other
    return Option(option.value + abs(option.value) * (params.resolve - 1.0), option.intent) if same else option


def _best_pass(params: Parameters, me: Player, world: World, robot: Robot, mate: Robot) -> Option:
    """The best pass to where the teammate can stop: along the ground, through the air or off the nearer wall."""
    pitch, size = world.pitch, robot.build.size
    here = robot.position + robot.velocity * (KICK_DELAY / 2)
    feet = mate.position + mate.velocity * (pitch.frame + abs(mate.speed) / (2.0 * mate.build.acceleration))
    span, speed = distance(here, feet), params.pass_speed * pitch.kicker.top_speed
    if span < SHORTEST * size or in_their_area(pitch, feet, 0.0) or _at_our_goal(world, here, feet):
        return nothing()
    start = here + unit(feet - here) * pitch.dribbler.carry
    value = place_value(params, world, feet, span / speed, here)
    kept = lane_chance(params, world, start, feet, speed, KICK_DELAY)
    kept *= past_teammates(world, start, feet, me.shirt, mate.shirt)
    ready = in_time(params, world, robot, unit(feet - here))
    kept *= ready
    direct = expected(params, world, kept, params.pass_worth * value, (here + feet) * 0.5)
    best = Option(direct, Intent(Action.PASS, "pass", feet, mate.shirt, speed))
    if kept < SAFE:
        best = better(best, _lob(params, world, start, feet, mate, ready))
        best = better(best, _wall_pass(params, me, world, here, feet, mate))
    return _with_hysteresis(params, me, best)


def _at_our_goal(world: World, here: Vec, target: Vec) -> bool:
    """Whether the kick is into our area, or would end in or near our goal if nobody stopped it."""
    way, pitch = target - here, world.pitch
    if in_our_area(pitch, target, pitch.builds[-1].size):
        return True
    if way.x >= 0.0 or here.x > 0.0:
        return False
    return abs(here.y - way.y * (here.x + pitch.length / 2) / way.x) < 0.8 * pitch.goal.width


def _lob(params: Parameters, world: World, start: Vec, feet: Vec, mate: Robot, ready: float) -> Option:
    """A steep pass over the opponents, which drops onto the teammate's front. It gets away with the chance `ready`."""
    pitch, span = world.pitch, distance(start, feet)
    loft, height = min(LOB, pitch.kicker.top_loft), mate.build.height
    slope = math.tan(loft)
    if span * slope < 5.0 * height:
        return nothing()
    time = math.sqrt(2.0 * (span * slope - height / 4) / GRAVITY)
    time *= 1.0 + pitch.ball.air_drag * time / 4
    speed = span / time * (1.0 + pitch.ball.air_drag * time / 2) / math.cos(loft)
    if speed > pitch.kicker.top_speed:
        return nothing()
    kept = ready * lob_chance(params, world, start, feet, span / time, KICK_DELAY, 1.2 * height / slope)
    value = params.lob_worth * place_value(params, world, feet, time + SETTLING, feet)
    return Option(expected(params, world, kept, value, feet), Intent(Action.PASS, "lob", feet, mate.shirt, speed, loft))


def _wall_pass(params: Parameters, me: Player, world: World, here: Vec, feet: Vec, mate: Robot) -> Option:
    """A pass off the side wall. The bounce absorbs most of the speed across the pitch, so the ball leaves flatter."""
    pitch, speed = world.pitch, world.pitch.kicker.top_speed
    wall = sign(here.y + feet.y) * (pitch.width / 2 - pitch.ball.radius)
    going, coming = abs(wall - here.y), abs(wall - feet.y) * ROLLING / max(pitch.ball.wall_bounce, 0.01)
    along = feet.x - here.x
    if not 0.25 * along < going + coming < 2.0 * along:
        return nothing()
    bounce = Vec(here.x + along * going / (going + coming), wall)
    start, slowed = here + unit(bounce - here) * pitch.dribbler.carry, 0.6 * speed
    first = distance(here, bounce) / speed
    kept = lane_chance(params, world, start, bounce, speed, KICK_DELAY)
    kept *= lane_chance(params, world, bounce, feet, slowed, KICK_DELAY + first)
    kept *= past_teammates(world, start, bounce, me.shirt, mate.shirt)
    kept *= in_time(params, world, world.teammates[me.shirt], unit(bounce - here))
    value = params.wall_pass_worth * place_value(params, world, feet, first + distance(bounce, feet) / slowed, feet)
    return Option(
        expected(params, world, kept, value, bounce), Intent(Action.PASS, "wall pass", bounce, mate.shirt, speed)
    )


def _best_dribble(params: Parameters, me: Player, world: World, robot: Robot) -> Option:
    pitch, best = world.pitch, nothing()
    length, here, size = params.dribble_length * pitch.length, robot.position, robot.build.size
    for run in RUNS:
        point = here + run * length
        if (in_our_area(pitch, point, 0.0) and run.x < 0.1) or distance(on_pitch(pitch, point, size), point) > 0.0:
            continue
        time = length / (robot.build.top_speed * pitch.dribbler.pace)
        time += robot.build.about_turn * (1.0 - dot(run, robot.facing)) / 2
        spare = min(tackled_in(world, point) - time, tackled_in(world, here + run * (length / 2)) - time / 2)
        value = params.dribble_worth * place_value(params, world, point, time, point)
        value = expected(params, world, chance((spare - params.tackle_margin) / 0.1), value, point)
        best = better(best, Option(value, Intent(Action.DRIBBLE, "dribbling", point + run * length)))
    return _with_hysteresis(params, me, best)


def _clearance(params: Parameters, world: World, robot: Robot) -> Option:
    """A high, long kick, for when every other option would lose the ball in a worse place."""
    pitch, here, best = world.pitch, robot.position, nothing()
    upfield = min(here.x + 0.5 * pitch.length, 0.45 * pitch.length)
    for side in (-1.0, 0.0, 1.0):
        best = better(best, _clear_to(params, world, robot, Vec(upfield, side * 0.4 * pitch.width)))
    for side in (-1.0, 1.0):  # A player who faces a side wall has no time to turn upfield.
        best = better(best, _clear_to(params, world, robot, here + Vec(0.1, 0.3 * side) * pitch.length))
    return best


def _clear_to(params: Parameters, world: World, robot: Robot, target: Vec) -> Option:
    pitch, here, course = world.pitch, robot.position, unit(target - robot.position)
    speed, loft = 0.9 * pitch.kicker.top_speed, 0.8 * pitch.kicker.top_loft
    start = here + course * pitch.dribbler.carry
    away = lane_chance(params, world, start, start + course * robot.build.height, speed, KICK_DELAY)
    landed = expected(params, world, params.clearance_worth, params.ball_worth, on_pitch(pitch, target, 0.0))
    value = expected(params, world, away * in_time(params, world, robot, course), landed, here)
    return Option(value, Intent(Action.PASS, "clearing", target, NOBODY, speed, loft))
