"""The penalty without a run-up. It is rehearsed, since the rollouts give it no chance against a keeper that charges."""

import math

from soccer_brains.geometry import dot, sign, within
from soccer_brains.observation import Phase
from soccer_brains.skills.pushing.manoeuvre import Manoeuvre
from soccer_brains.skills.pushing.planner import Planner
from soccer_brains.world import Robot, World

# The unit of time is the root of the ball's distance from the goal line over the robot's acceleration.
STRAIGHT = 0.6  # The robot pushes the ball wide of the keeper for this long,
CURVE = 2.2  # then turns it towards the goal at this rate,
REHEARSED = 1.1  # and plans again after this long.


def take_short_penalty(planner: Planner, world: World, robot: Robot) -> bool:
    """Start the manoeuvre if the robot stands right behind the ball at our penalty. Says whether it is under way."""
    build, ball = robot.build, world.ball.position
    fresh = world.time >= planner.rehearsed_until and dot(robot.facing, ball - robot.position) > 0.0
    if fresh and world.phase == Phase.PENALTY and ball.x > 0.0 and within(robot.position, ball, build.size):
        tempo = math.sqrt((world.pitch.length / 2 - ball.x) / build.acceleration)
        spin, spin_from = -sign(robot.facing.y) * CURVE / tempo, world.time + STRAIGHT * tempo
        planner.rehearsed_until = world.time + REHEARSED * tempo
        planner.plan = Manoeuvre(
            1.0,
            robot.facing,
            pace=build.top_speed,
            gain=0.0,
            spin=spin,
            spin_from=spin_from,
            spin_range=2.0 * build.size,
        )
    return world.time < planner.rehearsed_until
