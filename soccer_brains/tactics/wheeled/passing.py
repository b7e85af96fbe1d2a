"""Paint passing: a player paints itself by its time in hand, and the carrier passes to the best one painted."""

import math

from soccer_brains.geometry import NEVER, TINY, Vec, clamp, cross, dot, left_of, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.observation import Phase
from soccer_brains.pitch import their_goal
from soccer_brains.player import Player
from soccer_brains.prediction.motion import kicked_roll, tackled_in, time_to, turn_time
from soccer_brains.skills.navigate import allowed_spot
from soccer_brains.tactics.foundation import in_shooting_range, pressed, unplayable
from soccer_brains.tactics.swarm import FULL_PAINT
from soccer_brains.tactics.wheeled.parameters import Parameters
from soccer_brains.tactics.wheeled.timing import Lane, cut, danger, next_touch, pass_lane
from soccer_brains.world import Robot, World

SIDES = (0.0, 0.5, -0.5, 1.0, -1.0)  # Where a pass may go across a teammate, as shares of `open_width`.
SHADOW = 3.0  # An opponent this many reaches from a shot's line begins to block it,
BLOCKED = 0.75  # and on the line it takes this much off the shot's worth.
HURRIED = 0.1  # The carrier's own chance halves with a tackle this near, in s.
SNAP = 0.6  # A snap kick leaves after this share of the time to turn and stop.


def paint_time_in_hand(play: Parameters, me: Player, world: World) -> None:
    """Paint by how long after a pass to the player the first tackle would come. Paint fades by one coat a turn."""
    here = world.teammates[me.shirt].position
    lane = pass_lane(play, world.pitch, next_touch(play, world), here)
    in_hand = tackled_in(world, here) - lane.length * lane.pace + play.open_call
    coats = math.ceil(FULL_PAINT * clamp(in_hand / play.open_time, 0.0, 1.0))
    me.signal.openness = max(coats, me.signal.openness - 1)


def painted_pass(play: Parameters, me: Player, world: World) -> Intent:
    """The best pass to or beside a painted teammate, if that is better than keeping the ball or shooting."""
    pitch, ball, robot = world.pitch, world.ball.position, world.teammates[me.shirt]
    best = Intent(Action.NONE)
    if world.phase == Phase.PENALTY:
        return best
    time_left = tackled_in(world, ball) if world.phase == Phase.PLAY else NEVER
    most, speed = _own_worth(play, world, time_left), play.pass_speed * pitch.kicker.top_speed
    for mate in world.teammates:
        paint = world.signals[mate.shirt].openness / FULL_PAINT
        if mate.shirt == me.shirt or mate.keeper or paint == 0.0:
            continue
        ahead = mate.position + mate.velocity * play.open_lead
        across = left_of(unit(ahead - ball)) * (play.open_width * mate.build.top_speed)
        for side in SIDES:
            point = allowed_spot(pitch, mate, ahead + across * side)
            lane, worth = pass_lane(play, pitch, ball, point), paint * _worth(play, world, point)
            if worth > most and SNAP * turn_time(robot, lane.course) < time_left:
                worth *= _arrives(play, world, mate, lane, point)
                if worth > most and not unplayable(world, kicked_roll(world, lane.course * speed), point):
                    best, most = Intent(Action.PASS, "a teammate is open", point, mate.shirt, speed), worth
    return best


def _own_worth(play: Parameters, world: World, time_left: float) -> float:
    """What a pass has to beat. That is nothing for a carrier who must pass anyway."""
    if world.phase != Phase.PLAY or (not in_shooting_range(play, world) and pressed(play, world)):
        return 0.0
    return play.open_gain * _worth(play, world, world.ball.position) * time_left / (time_left + HURRIED)


def _worth(play: Parameters, world: World, point: Vec) -> float:
    """The danger of the place and the ground gained, less for an opponent in the way of a shot."""
    way, blocked = their_goal(world.pitch) - point, 0.0
    square = dot(way, way) + TINY
    for opponent in world.opponents:
        offset = opponent.position - point
        if not opponent.keeper and 0.0 < dot(offset, way) < square:
            blocked = max(blocked, 1.0 - cross(offset, way) ** 2 / (square * (SHADOW * opponent.build.reach) ** 2))
    ground = play.open_ground * (point.x / world.pitch.length + 0.5)
    return (danger(play, world.pitch, point) + ground) * (1.0 - BLOCKED * blocked)


def _arrives(play: Parameters, world: World, receiver: Robot, lane: Lane, point: Vec) -> float:
    """From 0 to 1: how surely the receiver is there before the ball, and every opponent after it."""
    late = time_to(receiver, point) - lane.length * lane.pace
    if late > play.open_call:
        return 0.0
    lead = NEVER
    for opponent in world.opponents:
        lead = min(lead, cut(lane, opponent)[1] - play.open_margin)
    return min(0.5 + 0.5 * lead / play.open_ample, 1.0) * min(0.8 - late, 1.0) if lead > 0.0 else 0.0
