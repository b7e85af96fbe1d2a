"""Chooses the skill that carries out an intent."""

from soccer_brains.geometry import Vec, unit
from soccer_brains.intent import Action, Intent, is_kick
from soccer_brains.pitch import their_goal
from soccer_brains.player import Player, Stateless
from soccer_brains.skills.direct import perform_directly
from soccer_brains.skills.drive import face
from soccer_brains.skills.kicking.aim import learn_from_kick
from soccer_brains.skills.kicking.dribble import dribble, holds_ball
from soccer_brains.skills.kicking.drive import dash, drive_to, slide
from soccer_brains.skills.kicking.escape import get_unstuck
from soccer_brains.skills.kicking.kick import kick
from soccer_brains.skills.kicking.win import win_ball
from soccer_brains.skills.navigate import leave_their_area, route
from soccer_brains.skills.pushing.manoeuvre import Manoeuvre, control, motion_of
from soccer_brains.skills.pushing.steering import command_wheels
from soccer_brains.world import Robot, World


def perform(_: Stateless, me: Player, world: World) -> None:
    """Write the command for the player's intent."""
    robot, intent = world.teammates[me.shirt], me.intent
    learn_from_kick(me, world, robot)
    if perform_directly(me, world, robot):
        return
    if intent.action == Action.SLIDE:
        slide(me, world, robot, intent.target, intent.facing)
    elif intent.action == Action.DASH:
        dash(me, world, robot, intent.target)
    elif not leave_their_area(me, world, robot):
        _move(me, world, robot, intent)
        get_unstuck(me, world, robot)


def _move(me: Player, world: World, robot: Robot, intent: Intent) -> None:
    if is_kick(intent):
        kick(me, world, robot, intent)
    elif intent.action == Action.DRIBBLE and holds_ball(world, robot):
        dribble(me, world, robot, intent.target)
    elif intent.action == Action.INTERCEPT or intent.action == Action.DRIBBLE:
        if robot.build.dribbles:
            win_ball(me, world, robot)
        else:  # A kicker alone cannot hold the ball.
            _push(me, world, robot, their_goal(world.pitch) if intent.action == Action.INTERCEPT else intent.target)
    elif intent.action == Action.FACE:
        face(me, world, robot, intent.target)
    else:
        target, via = route(me, world, robot)
        drive_to(me, world, robot, target, via, world.ball.position)


def _push(me: Player, world: World, robot: Robot, target: Vec) -> None:
    """Curve in behind the ball with the kicker first."""
    plan = Manoeuvre(course=unit(target - world.ball.position), curl=0.5, pace=robot.build.top_speed)
    command_wheels(me, world, robot, control(world.pitch, robot.build, plan, motion_of(world, robot), world.time))
