"""Looking for a ball that nobody has seen for a while.

The nearest player goes to where the ball should be, and the others turn on the spot and spread out, every 2.5 s.
"""

import math

from soccer_brains.geometry import Vec, distance, polar, rotated
from soccer_brains.intent import Action, Intent
from soccer_brains.observation import NOBODY
from soccer_brains.player import Player
from soccer_brains.world import World, nearest_teammate

ROUND = 2.5  # Seconds in which a searcher scans the pitch and then moves on.
LOOKING = 0.8  # The first part of a round.
SCAN_TURN = polar(0.5)  # The robot turns after a point this far to its left, slowly enough to see.
SPREAD = 0.33  # The viewpoints lie on an ellipse, this share of the pitch from the centre.
FIRST_ROUNDS = 2  # In these the nearest player tries the place where the ball should be.


def search(me: Player, world: World) -> Intent:
    """Everyone looks round, then goes to a viewpoint of its own. The viewpoints move on with each round."""
    pitch, robot = world.pitch, world.teammates[me.shirt]
    rounds = math.floor(world.ball_unseen_for / ROUND)
    ball = world.ball.position
    nearest = world.teammates[nearest_teammate(world, ball, NOBODY)]
    if rounds < FIRST_ROUNDS and distance(robot.position, ball) <= distance(nearest.position, ball):
        return Intent(Action.INTERCEPT, "searching where the ball should be", ball)
    if world.ball_unseen_for - rounds * ROUND < LOOKING:
        return Intent(Action.FACE, "searching: looking round", robot.position + rotated(robot.facing, SCAN_TURN))
    way = polar(math.tau * (me.shirt + 0.5 * rounds) / (pitch.players - 1)) * SPREAD
    return Intent(Action.RUN, "searching the pitch", Vec(way.x * pitch.length, way.y * pitch.width))
