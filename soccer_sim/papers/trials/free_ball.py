"""What a ball would do on an empty pitch, by the simulator's own physics and by no keeper's forecast."""

from soccer_brains.observation import Ball
from soccer_brains.pitch import Pitch
from soccer_sim.physics.ball import bounce_off_walls, fly
from soccer_sim.rules.referee import in_goal_mouth

STEP = 0.004
STEPS = 1000


def goes_in(pitch: Pitch, ball: Ball) -> bool:
    """Whether the ball ends in a goal within four seconds. This moves the ball, so pass a copy."""
    for _ in range(STEPS):
        fly(pitch, ball, STEP)
        bounce_off_walls(pitch, ball)
        if abs(ball.position.x) > pitch.length / 2:
            return in_goal_mouth(pitch, ball)
    return False
