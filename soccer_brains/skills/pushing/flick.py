"""Spinning on the spot, so that a corner of the body flicks the ball."""

import math

from soccer_brains.geometry import TINY, Vec, cross, dot, left_of, steady_sign, unit, within
from soccer_brains.observation import Phase
from soccer_brains.pitch import on_pitch
from soccer_brains.player import Player
from soccer_brains.skills.pushing.bounds import at_our_goal
from soccer_brains.world import Robot, World, ball_flank

SWEEP = 0.95  # The robot spins for a ball within this share of its corners' reach.
SIDEWAYS = 0.55  # The sine of the least angle between a flick's course and the way to the ball.
MAX_BEHIND = 0.55  # The robot cannot flick a ball that is further behind it than this cosine.
JAMMED = 0.3  # A ball and a robot slower than this share of top speed are getting nowhere.


def flick_rate(me: Player, world: World, robot: Robot, course: Vec) -> float:
    """The spin that flicks the ball along `course`, or 0 unless the ball is beside the robot or jammed against it."""
    pitch, build, ball = world.pitch, robot.build, world.ball
    reach = SWEEP * build.size / math.sqrt(2.0) + pitch.ball.radius
    if not within(ball.position, robot.position, reach) or world.phase != Phase.PLAY:
        return 0.0
    outwards = unit(ball.position - robot.position)
    across = cross(outwards, course)
    jammed = max(abs(ball.velocity), abs(robot.speed)) < JAMMED * build.top_speed and _trapped(world, robot, outwards)
    if not jammed and (abs(across) < SIDEWAYS or dot(outwards, course) < -MAX_BEHIND):
        return 0.0
    sense = steady_sign(across, 0.3, -ball_flank(world))  # Head on, it rolls the ball on round the walls.
    if at_our_goal(pitch, ball.position, unit(outwards + left_of(outwards) * sense)):
        return 0.0
    return sense * me.skills.top_spin


def _trapped(world: World, robot: Robot, outwards: Vec) -> bool:
    """Whether an opponent or a wall is right behind the ball."""
    pitch = world.pitch
    beyond = world.ball.position + outwards * (2.0 * pitch.ball.radius)
    for opponent in world.opponents:
        if within(opponent.position, beyond, robot.build.reach):
            return True
    return abs(beyond.y) > pitch.goal.width / 2 and not within(beyond, on_pitch(pitch, beyond, 0.0), TINY)
