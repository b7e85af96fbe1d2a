"""Who has the ball, among robots that only push. They cannot feel it, so it is judged from the tracks."""

import math

from soccer_brains.geometry import NEVER, dot, polar
from soccer_brains.observation import NOBODY, Observation, attack_direction, shirt_of
from soccer_brains.pitch import STRUCK, Pitch

CONTACT = 2.0  # A robot takes a ball that is within this many standard deviations of touching it.


def pusher_of(state: Observation, pitch: Pitch, before: int, noise: float) -> int:
    """The outfield robot with the ball at its front or back. The one that had it `before` keeps it more easily."""
    pusher, nearest, ball = NOBODY, NEVER, state.ball
    for index, robot in enumerate(state.robots):
        shirt, offset = shirt_of(pitch, index), ball.position - robot.position
        build, gap = pitch.builds[shirt], abs(offset)
        if gap > pitch.dribbler.keep or shirt == 0 or not build.pushes or not robot.active or ball.height > 0.0:
            continue
        ahead = abs(dot(offset, polar(robot.heading)))
        touching = index == before or ahead < build.reach + CONTACT * noise
        struck = ball.velocity.x * attack_direction(pitch, index // pitch.players, state.game.half) > 0.0
        struck = struck and abs(ball.velocity) > STRUCK * build.top_speed
        rank = gap - noise * (index == before)
        if touching and not struck and ahead >= gap * math.cos(pitch.dribbler.half_angle) and rank < nearest:
            pusher, nearest = index, rank
    return pusher
