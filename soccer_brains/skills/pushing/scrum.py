"""A ball that is jammed against an opponent or a wall. One robot cannot push another back."""

from soccer_brains.geometry import left_of, steady_sign, unit, within
from soccer_brains.player import Player
from soccer_brains.skills.drive import spin_on_spot
from soccer_brains.skills.pushing.bounds import at_our_goal
from soccer_brains.skills.pushing.escape import get_unstuck
from soccer_brains.skills.pushing.planner import Planner
from soccer_brains.skills.pushing.steering import command_wheels
from soccer_brains.world import Robot, World, ball_flank

# Lengths are in body sizes, and times in s.
STILL = 1.0  # A ball that stays this near one place is not moving.
TOUCHING = 0.95  # A robot this near the ball can hit it by spinning,
CONTESTING = 1.5  # and one this near contests it.
JAM_TIME = 1.2  # The robot spins at once at a contested ball, and after this long at any other still one.
GIVE_UP_TIME = 6.0  # After this long in a scrum,
HOLD_TIME = 6.0  # it stands still for this long, so that the referee calls a free ball.


def contest_scrum(planner: Planner, me: Player, world: World, robot: Robot) -> bool:
    """Spin a jammed ball free, draw back if that fails, or else keep it still. Says whether it does any of these."""
    ball, size, contested = world.ball.position, robot.build.size, False
    for opponent in world.opponents:
        contested |= within(opponent.position, ball, CONTESTING * size)
    if not within(ball, planner.ball_was, STILL * size) or world.time > planner.still_since + GIVE_UP_TIME + HOLD_TIME:
        planner.ball_was, planner.still_since, planner.jammed_for = ball, world.time, 0.0
    if (
        contested
        and world.time > planner.still_since + GIVE_UP_TIME
        and within(robot.position, ball, CONTESTING * size)
    ):
        command_wheels(me, world, robot, (0.0, 0.0))
        return True
    touching = within(robot.position, ball, TOUCHING * size)
    planner.jammed_for = planner.jammed_for + world.pitch.frame if touching else 0.0
    jammed = touching and (contested or planner.jammed_for > JAM_TIME)
    outwards = unit(ball - robot.position)
    sense = steady_sign(-outwards.y, 0.3, -ball_flank(world))  # The spin sends the ball up the pitch, or else infield.
    if not jammed or at_our_goal(world.pitch, ball, unit(outwards + left_of(outwards) * sense)):
        return False
    spin_on_spot(me, robot, sense * robot.build.top_speed / (robot.build.axle / 2))
    get_unstuck(me, world, robot)
    return True
