"""Getting out of a jam."""

from soccer_brains.geometry import clamp, cross, sign, unit, within
from soccer_brains.player import Player
from soccer_brains.skills.drive import set_wheels
from soccer_brains.world import Robot, World, has_ball

STUCK_TIME = 0.7
BACKING_TIME = 0.3


def get_unstuck(me: Player, world: World, robot: Robot) -> None:
    """Override the wheels to back out, once they have pushed for a while and moved nothing."""
    skills, frame = me.skills, world.pitch.frame
    pushing = (me.command.left + me.command.right) / 2
    if robot.busy or world.whistle or has_ball(world, robot.shirt):
        skills.last_progress, skills.stuck_for, skills.backing_for = robot.position, 0.0, 0.0
    elif skills.backing_for > 0.0:
        skills.backing_for -= frame
        inwards = clamp(cross(robot.facing * skills.backing, unit(-robot.position)) * 4.0, -1.0, 1.0)
        set_wheels(me, world, robot, robot.build.top_speed * skills.backing, 0.4 * skills.top_spin * inwards)
    elif (
        not within(robot.position, skills.last_progress, robot.build.radius)
        or abs(pushing) < 0.05 * robot.build.top_speed
    ):
        skills.last_progress, skills.stuck_for, skills.backing_for = robot.position, 0.0, 0.0
    else:
        skills.stuck_for += frame
        if skills.stuck_for > STUCK_TIME:
            skills.stuck_for, skills.backing_for, skills.backing = 0.0, BACKING_TIME, -sign(pushing)
