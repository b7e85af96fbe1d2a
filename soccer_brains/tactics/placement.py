"""Where a team puts its robots at a set piece, under rules that let it choose."""

import math

from soccer_brains.geometry import Vec, angle_of, sign
from soccer_brains.pitch import Pitch, Restart, Spot
from soccer_brains.restarts import Placement
from soccer_brains.tactics.pushing.positions import sweeping_spot
from soccer_brains.tactics.pushing.set_pieces import Penalties, place_taker


def place_team(penalties: Penalties, pitch: Pitch, placement: Placement) -> None:
    """Turn a keeper that cannot dive, so that it can drive along its line at once, and line up a taker that pushes."""
    if not pitch.builds[0].dives and not (placement.ours and placement.restart == Restart.GOAL_KICK):
        placement.spots[0] = Spot(placement.spots[0].position, math.pi / 2)
    if pitch.builds[-1].pushes:
        place_taker(penalties, pitch, placement)
    if placement.restart == Restart.FREE_BALL and pitch.builds[1].pushes and pitch.players == 3:
        _place_sweeper(pitch, placement)
    if placement.restart == Restart.PENALTY and placement.ours and pitch.builds[1].pushes and pitch.players == 3:
        # Defenders line up just behind the halfway line, and a clash with one would cost the taker its spot too.
        placement.spots[1] = Spot(Vec(-pitch.centre_radius - pitch.builds[1].size, 0.0), 0.0)


def _place_sweeper(pitch: Pitch, placement: Placement) -> None:
    """Either side may win a free ball, so one robot starts behind it, just outside the ball's quarter of the pitch.

    A team of five has robots there by default.
    """
    ball = placement.ball
    spot = Vec(sweeping_spot(pitch, ball).x, -sign(ball.y) * pitch.builds[1].radius)
    placement.spots[1] = Spot(spot, angle_of(ball - spot))
