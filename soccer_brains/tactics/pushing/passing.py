"""Passes by robots that only push. Nobody can hold the ball, so a pass is chosen on the way to it."""

from soccer_brains.geometry import Vec, unit, within
from soccer_brains.intent import Action, Intent
from soccer_brains.observation import NOBODY, Phase
from soccer_brains.pitch import their_goal
from soccer_brains.skills.pushing.scrum import after_ball
from soccer_brains.world import Robot, World

# In shares of the pitch's length:
WING = 0.22  # A ball this far from the middle is better passed than shot,
FROM = -0.1  # if it is this far up the pitch.
RANGE = 0.3  # The passer is this near the ball.
LEAD = 0.1  # The ball goes this far ahead of the receiver, on its way to their goal.
BACK = 0.4  # The receiver is no further behind the ball than this.


def cross_to(world: World, robot: Robot, receivers: int) -> Intent:
    """A pass from the wing to the one of those shirts, a bit mask, that is nearest their goal; or else NONE.

    It has no speed, so the skills take it only if they find nothing better.
    """
    pitch, ball, goal = world.pitch, world.ball.position, their_goal(world.pitch)
    wide = abs(ball.y) > WING * pitch.length and ball.x > FROM * pitch.length and world.phase == Phase.PLAY
    if not wide or not within(robot.position, ball, RANGE * pitch.length):
        return Intent(Action.NONE)
    receiver, target = NOBODY, Vec(ball.x - BACK * pitch.length, 0.0)
    for mate in world.teammates:
        free = receivers >> mate.shirt & 1 and not mate.keeper and not after_ball(world, mate.shirt)
        spot = mate.position + unit(goal - mate.position) * (LEAD * pitch.length)
        if free and mate.shirt != robot.shirt and abs(spot.y) < abs(ball.y) and abs(spot - goal) < abs(target - goal):
            receiver, target = mate.shirt, spot
    return Intent(Action.NONE) if receiver == NOBODY else Intent(Action.PASS, "crossing", target, receiver)
