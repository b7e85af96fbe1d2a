"""Getting out of a jam."""

from soccer_brains.geometry import clamp, cross, sign, unit, within
from soccer_brains.pitch import only_pushes
from soccer_brains.player import Player
from soccer_brains.skills.bounds import within_bounds
from soccer_brains.skills.drive import set_wheels, shuttle
from soccer_brains.world import Robot, World, has_ball

STUCK_TIME = 0.7
BACKING_TIME = 0.3
SHOVING_TIME = 0.5  # A robot that only pushes gives up sooner,
HOLDING_TIME = 1.15  # but holds its ground this long at the ball in its own half,
RUN_UP_TIME = 0.5  # and then draws back for this long.


def get_unstuck(me: Player, world: World, robot: Robot) -> None:
    """Override the wheels to back out, once they have pushed for a while and moved nothing."""
    skills, frame = me.skills, world.pitch.frame
    pushing = (me.command.left + me.command.right) / 2
    if only_pushes(robot.build):
        _break_free(me, world, robot)
    elif robot.busy or world.whistle or has_ball(world, robot.shirt):
        skills.anchor, skills.stuck_for, skills.backing_for = robot.position, 0.0, 0.0
    elif skills.backing_for > 0.0:
        skills.backing_for -= frame
        inwards = clamp(cross(robot.facing * skills.backing, unit(-robot.position)) * 4.0, -1.0, 1.0)
        set_wheels(me, world, robot, robot.build.top_speed * skills.backing, 0.4 * skills.top_spin * inwards)
    elif not within(robot.position, skills.anchor, robot.build.radius) or abs(pushing) < 0.05 * robot.build.top_speed:
        skills.anchor, skills.stuck_for, skills.backing_for = robot.position, 0.0, 0.0
    else:
        skills.stuck_for += frame
        if skills.stuck_for > STUCK_TIME:
            skills.stuck_for, skills.backing_for, skills.backing = 0.0, BACKING_TIME, -sign(pushing)


def _break_free(me: Player, world: World, robot: Robot) -> None:
    """Draw back after pushing or spinning in vain, which opens a scrum and gives a run-up."""
    skills, build, here, ball = me.skills, robot.build, robot.position, world.ball.position
    trying = max(abs(me.command.left), abs(me.command.right)) > 0.05 * build.top_speed
    patience = HOLDING_TIME if ball.x < 0.0 and within(here, ball, 2.0 * build.size) else SHOVING_TIME
    skills.backing_for = 0.0 if world.whistle else skills.backing_for - world.pitch.frame
    skills.stuck_for += world.pitch.frame
    if not trying or skills.backing_for > 0.0 or not within(here, skills.anchor, build.radius):
        skills.anchor, skills.stuck_for = here, 0.0
    elif skills.stuck_for > patience:
        ahead = me.command.left + me.command.right
        skills.backing_for, skills.backing = RUN_UP_TIME, 0.0 if abs(ahead) < 0.05 * build.top_speed else -sign(ahead)
    if skills.backing_for > 0.0:
        way = robot.facing * skills.backing + unit(here - ball) * 0.5 + unit(-here) * 0.3
        shuttle(me, world, robot, within_bounds(world, robot, way * build.size), build.top_speed)
