"""Chooses the skill that carries out an intent."""

from soccer_brains.geometry import Vec, unit
from soccer_brains.intent import Action, is_kick
from soccer_brains.observation import resolved
from soccer_brains.pitch import our_goal
from soccer_brains.player import Player
from soccer_brains.skills.ball import dribble, holds_ball, kick, win_ball
from soccer_brains.skills.drive import drive_to, face
from soccer_brains.skills.navigate import allowed_spot, get_unstuck, leave_their_area, round_robots, waypoint
from soccer_brains.skills.push import must_push, push
from soccer_brains.world import Robot, World

ANTICIPATION = 0.2  # How far ahead a marker reads its opponent's run, in seconds.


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
    command.left, command.right = resolved(command.left), resolved(command.right)
    command.kick, command.loft, command.jump = resolved(command.kick), resolved(command.loft), resolved(command.jump)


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
        if intent.action != Action.GUARD:
            wanted = (
                _goal_side(me, world, robot, world.opponents[intent.other]) if intent.action == Action.MARK else target
            )
            target = allowed_spot(world.pitch, robot, wanted)
            via = round_robots(me, world, robot, waypoint(me, world, robot, target))
        drive_to(me, world, robot, target, via, world.ball.position)


def _goal_side(me: Player, world: World, robot: Robot, opponent: Robot) -> Vec:
    """The place to mark from: between the opponent and both our goal and the ball."""
    at = opponent.position + opponent.velocity * ANTICIPATION
    towards = unit(our_goal(world.pitch) - at) + unit(world.ball.position - at) * me.skills.ball_side
    return at + unit(towards) * (me.skills.marking_gap * robot.build.size)
