"""Where to stand to mark an opponent."""

from soccer_brains.geometry import Vec, unit
from soccer_brains.pitch import Pitch, our_goal
from soccer_brains.world import Robot

ANTICIPATION = 0.2  # How far ahead a marker reads its opponent's run, in seconds.


def marking_spot(pitch: Pitch, opponent: Robot, ball: Vec, ball_side: float, gap: float) -> Vec:
    """`gap` from the opponent towards our goal, leaning towards the ball by `ball_side`."""
    at = opponent.position + opponent.velocity * ANTICIPATION
    towards = unit(our_goal(pitch) - at) + unit(ball - at) * ball_side
    return at + unit(towards) * gap
