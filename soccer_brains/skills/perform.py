"""Chooses the skill that carries out an intent."""

from soccer_brains.intent import Action, is_kick
from soccer_brains.observation import round_off
from soccer_brains.player import Player
from soccer_brains.skills.dribble import dribble, holds_ball
from soccer_brains.skills.drive import drive_to, face
from soccer_brains.skills.escape import get_unstuck
from soccer_brains.skills.kick import kick
from soccer_brains.skills.mark import marking_spot
from soccer_brains.skills.navigate import allowed_spot, leave_their_area, round_robots, waypoint
from soccer_brains.skills.push import must_push, push
from soccer_brains.skills.win import win_ball
from soccer_brains.world import Robot, World


def perform(me: Player, world: World) -> None:
    """Write the command for the player's intent."""
    robot, command, action = world.teammates[me.shirt], me.command, me.intent.action
    if action == Action.DIVE:
        command.dive = me.intent.dive
    elif action == Action.JUMP:
        command.jump = me.intent.speed
    elif action != Action.NONE and action != Action.DRIVE and not leave_their_area(me, world, robot):
        _move(me, world, robot)
        get_unstuck(me, world, robot)
    round_off(command)


def _move(me: Player, world: World, robot: Robot) -> None:
    intent = me.intent
    if must_push(robot, intent):
        push(me, world, robot)
    elif is_kick(intent):
        kick(me, world, robot, intent)
    elif intent.action == Action.DRIBBLE and holds_ball(world, robot):
        dribble(me, world, robot, intent.target)
    elif intent.action == Action.INTERCEPT or intent.action == Action.DRIBBLE:
        win_ball(me, world, robot)
    elif intent.action == Action.FACE:
        face(me, world, robot, intent.target)
    else:
        target = via = intent.target
        if intent.action == Action.MARK:
            opponent, gap = world.opponents[intent.other], me.skills.marking_gap * robot.build.size
            target = marking_spot(world.pitch, opponent, world.ball.position, me.skills.ball_side, gap)
        if intent.action != Action.GUARD:
            target = allowed_spot(world.pitch, robot, target)
            via = round_robots(me, world, robot, waypoint(me, world, robot, target))
        drive_to(me, world, robot, target, via, world.ball.position)
