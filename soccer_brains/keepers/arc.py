"""The paper's arc keeper: on an arc round the goal's centre, in the middle of the ball's zone."""

import math

from soccer_brains.geometry import Vec, clamp, polar
from soccer_brains.intent import Action, Intent
from soccer_brains.keepers.positioning import Positioning, play_ball, predicted_ball, under_threat
from soccer_brains.native import setting
from soccer_brains.pitch import Pitch, our_goal
from soccer_brains.player import Player
from soccer_brains.world import World

ZONES = 9
ZONE_ANGLE = math.pi / ZONES


class Arc(Positioning):
    keeper_arc: float = setting(0.05, 1, "the arc's radius, as a share of the area's depth", 0.4)
    zone: int  # From -4 on the right to 4 on the left.


def keep_arc(keeper: Arc, me: Player, world: World) -> Intent:
    intent = play_ball(keeper, world, world.teammates[me.shirt])
    return Intent(Action.GUARD, "on the arc", arc_spot(keeper, world)) if intent.action == Action.NONE else intent


def arc_spot(keeper: Arc, world: World) -> Vec:
    """The keeper stays in its zone while it is under threat."""
    pitch = world.pitch
    if not under_threat(world):
        keeper.zone = zone_of(pitch, predicted_ball(world))
    radius = keeper.keeper_arc * pitch.penalty_area.depth
    return our_goal(pitch) + polar(keeper.zone * ZONE_ANGLE) * radius


def zone_of(pitch: Pitch, point: Vec) -> int:
    offset = point - our_goal(pitch)
    return int(clamp(math.floor(math.atan2(offset.y, offset.x) / ZONE_ANGLE + 0.5), -(ZONES // 2), ZONES // 2))
