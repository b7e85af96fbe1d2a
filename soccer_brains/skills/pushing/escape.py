"""Getting out of a jam."""

import math

from soccer_brains.geometry import sign, unit, within
from soccer_brains.pitch import our_goal
from soccer_brains.player import Player
from soccer_brains.skills.pushing.bounds import within_bounds
from soccer_brains.skills.pushing.drive import drive_either_way
from soccer_brains.world import Robot, World

SHOVING_TIME = 0.75  # The robot gives up after pushing in vain for this long, in s,
HOLDING_TIME = 1.2  # but holds its ground this long at the ball in its own half,
RUN_UP_TIME = 0.18  # and then draws back for this long,
ESCALATION = 0.07  # plus this share of the time for which the ball has been still,
LONGEST_RUN_UP = 0.7  # up to this.


def get_unstuck(me: Player, world: World, robot: Robot, still_for: float) -> None:
    """Draw back after pushing or spinning in vain, which opens a scrum and gives a run-up."""
    skills, build, here, ball = me.skills, robot.build, robot.position, world.ball.position
    trying = max(abs(me.command.left), abs(me.command.right)) > 0.05 * build.top_speed
    patience = HOLDING_TIME if ball.x < 0.0 and within(here, ball, 2.0 * build.size) else SHOVING_TIME
    patience += math.sqrt(2.0 * build.radius / build.acceleration)  # A free robot needs this long to get away.
    skills.backing_for = 0.0 if world.whistle else skills.backing_for - world.pitch.frame
    skills.stuck_for += world.pitch.frame
    if not trying or skills.backing_for > 0.0 or not within(here, skills.last_progress, build.radius):
        skills.last_progress, skills.stuck_for = here, 0.0
    elif skills.stuck_for > patience:
        ahead = me.command.left + me.command.right
        skills.backing_for = min(RUN_UP_TIME + ESCALATION * still_for, LONGEST_RUN_UP)
        skills.backing = 0.0 if abs(ahead) < 0.05 * build.top_speed else -sign(ahead)
    if skills.backing_for > 0.0:
        way = robot.facing * skills.backing + unit(here - ball) * 0.5 + unit(-here) * 0.3
        way += unit(our_goal(world.pitch) - here) * 0.5
        drive_either_way(me, world, robot, within_bounds(world, robot, way * build.size), build.top_speed)
