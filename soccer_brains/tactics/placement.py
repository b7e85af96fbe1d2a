"""Where a team puts its robots at a set piece, under rules that let it choose."""

import math

from soccer_brains.pitch import Pitch, Restart, Spot
from soccer_brains.player import Stateless
from soccer_brains.restarts import Placement


def turn_keeper(_: Stateless, pitch: Pitch, placement: Placement) -> None:
    """Keep the default spots, but turn a keeper that cannot dive, so that it can drive along its line at once."""
    if not pitch.builds[0].dives and not (placement.ours and placement.restart == Restart.GOAL_KICK):
        placement.spots[0] = Spot(placement.spots[0].position, math.pi / 2)
