"""Where a set piece puts the ball and the robots, and how a team chooses other spots where the rules let it."""

import math
from typing import NamedTuple

from soccer_brains.geometry import Vec, wrapped
from soccer_brains.native import Plug, Record, Slots, slots, value
from soccer_brains.observation import Side, attack_direction
from soccer_brains.pitch import MAX_PLAYERS, Pitch, Restart, Spot

RESTARTS = tuple(Restart)


@value
class SetPiece(NamedTuple):
    restart: Restart
    side: int  # The side that takes it. A free ball counts as that of the side that attacks its half.
    half: int
    flank: float  # It is taken where the pitch's y has this sign.


class Placement(Record):
    """The set piece for which a tactic chooses its spots, in its team's frame."""

    restart: Restart
    ours: bool
    ball: Vec
    clock: float  # Seconds played.
    chance: float  # A random number from 0 to 1, so that the choice need not be the same each time.
    spots: Slots[Spot] = slots(MAX_PLAYERS)  # By shirt. They start as the defaults, and the tactic changes them.


class Placer(Record):
    """The callback with which one team chooses its spots at a set piece, and its choice."""

    chooses: bool
    choose: Plug[None]  # Called with the pitch and `placement`.
    placement: Placement
    spots: Slots[Spot] = slots(MAX_PLAYERS)  # By shirt, in the pitch's frame. It is empty until they are chosen.


def has_restart(pitch: Pitch, restart: Restart) -> bool:
    """Whether the pitch's rules have that set piece."""
    return restart.value < len(pitch.layouts) and len(pitch.layouts[restart].taking) > 0


def ball_spot(pitch: Pitch, piece: SetPiece) -> Vec:
    """Where the ball is put, in the pitch's frame."""
    ball = pitch.layouts[piece.restart].ball
    return Vec(ball.x, ball.y * _mirror(pitch, piece)) * attack_direction(pitch, piece.side, piece.half)


def default_spot(pitch: Pitch, piece: SetPiece, side: int, shirt: int) -> Spot:
    """Where a robot is put unless its team chooses otherwise, in the pitch's frame."""
    layout, takes = pitch.layouts[piece.restart], side == piece.side
    spot, mirror = (layout.taking if takes else layout.facing)[shirt], _mirror(pitch, piece)
    if layout.fixed_flank and not (takes and shirt == layout.taker):
        mirror = 1.0 if piece.side == Side.BLUE else -1.0
    mirrored = Spot(Vec(spot.position.x, spot.position.y * mirror), spot.heading * mirror)
    return flipped(mirrored, attack_direction(pitch, side, piece.half))


def flipped(spot: Spot, forward: float) -> Spot:
    """A spot taken from the frame of a team with that `attack_direction` to the pitch's frame, or back."""
    return Spot(spot.position * forward, spot.heading + (0.0 if forward > 0.0 else math.pi))


def choose_spots(placer: Placer, pitch: Pitch, piece: SetPiece, side: int, clock: float, chance: float) -> None:
    """Fill `placer.spots` with the team's choice, or with the defaults if it makes none."""
    placement, forward = placer.placement, attack_direction(pitch, side, piece.half)
    placement.restart, placement.ours, placement.chance = piece.restart, side == piece.side, chance
    placement.ball, placement.clock = ball_spot(pitch, piece) * forward, clock
    placement.spots.count = placer.spots.count = pitch.players
    for shirt in range(pitch.players):
        placement.spots[shirt] = flipped(default_spot(pitch, piece, side, shirt), forward)
    if placer.chooses:
        placer.choose(pitch, placement)
    for shirt in range(pitch.players):
        spot = flipped(placement.spots[shirt], forward)
        placer.spots[shirt] = Spot(spot.position, wrapped(spot.heading))


def _mirror(pitch: Pitch, piece: SetPiece) -> float:
    """-1 if the layout has to be mirrored to bring its ball to the set piece's flank, and otherwise 1."""
    across = pitch.layouts[piece.restart].ball.y * attack_direction(pitch, piece.side, piece.half) * piece.flank
    return -1.0 if across < 0.0 else 1.0
