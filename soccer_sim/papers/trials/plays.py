"""The attacks that the worst-case search tries. They use only the skills that any team has."""

import math
from enum import IntEnum

from soccer_brains.geometry import Vec, distance, polar, rotated, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.native import Record, setting
from soccer_brains.observation import Phase
from soccer_brains.pitch import GRAVITY, Pitch, on_pitch, outside_their_area, their_goal
from soccer_brains.player import Player
from soccer_brains.prediction.motion import loft_for
from soccer_brains.skills.drive import stopping_speed
from soccer_brains.world import Possession, Robot, World, has_ball

RUN_UP = 0.12  # In pitch lengths.
SETTLING = 0.7  # The keeper has this long to take its place before the attack starts, in s.


class Play(IntEnum):
    SHOT = 0  # The shooter dribbles to its spot, and shoots.
    ONE_TWO = 1  # It passes to its partner, runs to its spot, and shoots the return.
    REBOUND = 2  # It shoots, and both go for the loose ball.


class Plan(Record):
    """What the search varies. Values beyond the useful range make its ends, such as the hardest kick, likely."""

    run_up: float = setting(-3.15, 3.15, "bearing of the start from the spot, in rad from straight behind it")
    pace: float = setting(0.2, 1.6, "speed of the run-up, as a share of the top speed")
    pause: float = setting(-1, 1, "wait at the spot, in s; below 0, the shot is taken on the run")
    feint: float = setting(-1.5, 1.5, "where the shooter faces as it waits, in rad from the goal")
    aim: float = setting(-1, 1, "place across the goal, from post to post")
    height: float = setting(-0.5, 1, "height at the goal line, as a share of the goal's")
    arc: float = setting(-1, 1, "from the flattest kick for that height, at 0, to the steepest")
    snap: float = setting(-1, 1, "above 0, the shot is a snap kick")
    partner_bearing: float = setting(-1.5, 1.5, "the partner's bearing from the goal, in rad")
    partner_range: float = setting(0.1, 0.3, "its distance from the goal, in pitch lengths")
    pass_speed: float = setting(0.4, 1.2, "speed of a pass, as a share of the fastest kick")


class Attack(Record):
    """The shooter, who wears the last shirt, and its partner share this."""

    play: Play
    spot: Vec
    flank: float  # At -1 the plan is mirrored.
    plan: Plan
    arrived: bool
    waited: float
    passed: bool  # The partner has had the ball.
    shot: bool


def start_of(pitch: Pitch, attack: Attack) -> Vec:
    way = rotated(unit(attack.spot - their_goal(pitch)), polar(attack.plan.run_up * attack.flank))
    return _allowed(pitch, attack.spot + way * (RUN_UP * pitch.length))


def partner_spot(pitch: Pitch, attack: Attack) -> Vec:
    plan = attack.plan
    way = polar(plan.partner_bearing * attack.flank) * (plan.partner_range * pitch.length)
    return _allowed(pitch, their_goal(pitch) - way)


def _allowed(pitch: Pitch, point: Vec) -> Vec:
    size = pitch.builds[-1].size
    return outside_their_area(pitch, on_pitch(pitch, point, 2.0 * size), size)


def follow_plan(attack: Attack, me: Player, world: World) -> Intent:
    robot = world.teammates[me.shirt]
    me.skills.snap_kicks = attack.plan.snap > 0.0
    if world.phase != Phase.PLAY:
        attack.waited += world.pitch.frame
        attack.shot = attack.waited > 2.0 * attack.plan.pause
        return _shot(attack, world, robot) if attack.shot else Intent(Action.HOLD, "waiting")
    if attack.shot:
        if has_ball(world, me.shirt):
            return _shot(attack, world, robot)
        return Intent(Action.INTERCEPT if attack.play == Play.REBOUND else Action.HOLD, "following up")
    if world.time < SETTLING:
        return Intent(Action.HOLD, "waiting", dribble=True)
    if me.shirt < world.pitch.players - 1:
        return _assist(attack, me, world) if attack.play == Play.ONE_TWO else Intent(Action.HOLD, "lurking")
    if attack.play == Play.ONE_TWO:
        return _one_two(attack, me, world, robot)
    if not attack.arrived:
        return _run_up(attack, me, world, robot)
    attack.waited += world.pitch.frame
    attack.shot = attack.waited > attack.plan.pause
    if attack.shot:
        return _shot(attack, world, robot)
    feint = rotated(their_goal(world.pitch) - robot.position, polar(attack.plan.feint * attack.flank))
    return Intent(Action.FACE, "feinting", robot.position + feint, dribble=True)


def _run_up(attack: Attack, me: Player, world: World, robot: Robot) -> Intent:
    way, speed = attack.spot - robot.position, attack.plan.pace * robot.build.top_speed
    if attack.plan.pause > 0.0 or attack.play == Play.ONE_TWO:
        speed = min(speed, stopping_speed(me, world, robot, abs(way)))
    attack.arrived = abs(way) < robot.build.size / 3 + abs(robot.speed) * 2.0 * world.pitch.frame
    return Intent(Action.STEER, "running up", attack.spot, speed=speed, dribble=True)


def _one_two(attack: Attack, me: Player, world: World, robot: Robot) -> Intent:
    if has_ball(world, me.shirt):
        attack.shot = attack.arrived
        return _shot(attack, world, robot) if attack.shot else _pass(attack, world, me.shirt - 1)
    if not attack.arrived:
        return _run_up(attack, me, world, robot)
    return Intent(Action.FACE, "awaiting the return", world.teammates[me.shirt - 1].position, dribble=True)


def _assist(attack: Attack, me: Player, world: World) -> Intent:
    """Take the pass, and return it once the shooter is at its spot."""
    attack.passed |= has_ball(world, me.shirt)
    if has_ball(world, me.shirt) and attack.arrived:
        return _pass(attack, world, me.shirt + 1)
    if not attack.passed and world.possession == Possession.LOOSE:
        return Intent(Action.INTERCEPT, "receiving")
    return Intent(Action.FACE, "playing the wall", world.teammates[me.shirt + 1].position, dribble=True)


def _pass(attack: Attack, world: World, shirt: int) -> Intent:
    speed = attack.plan.pass_speed * world.pitch.kicker.top_speed
    return Intent(Action.PASS, "passing", world.teammates[shirt].position, shirt, speed)


def _shot(attack: Attack, world: World, robot: Robot) -> Intent:
    """A negative height makes a drive roll, and a lob bounce before the line."""
    pitch, plan, top = world.pitch, attack.plan, world.pitch.kicker.top_speed
    target = their_goal(pitch) + Vec(0.0, plan.aim * attack.flank * (pitch.goal.width / 2 - pitch.ball.radius))
    span = max(distance(robot.position, target) - pitch.dribbler.carry, pitch.ball.radius)
    height = plan.height * (pitch.goal.height - 2.0 * pitch.ball.radius)
    loft = max(loft_for(pitch, span, height, top), 0.0)
    if plan.arc <= 0.0:
        return Intent(Action.SHOOT, "drive", target, speed=top, loft=loft)
    loft += plan.arc * (pitch.kicker.top_loft - loft)
    time = math.sqrt(max(2.0 * (span * math.tan(loft) - height) / GRAVITY, pitch.frame**2))
    speed = span / time * (1.0 + pitch.ball.air_drag * time / 4) / math.cos(loft)
    return Intent(Action.SHOOT, "lob", target, speed=min(speed, top), loft=loft)
