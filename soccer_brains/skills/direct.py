"""The actions that need no skill, and so are the same for every build."""

from soccer_brains.intent import Action
from soccer_brains.player import Player
from soccer_brains.skills.drive import set_wheels, spin_on_spot, steer
from soccer_brains.world import Robot, World


def perform_directly(me: Player, world: World, robot: Robot) -> bool:
    """Carry out the intent if its action is one of those, and say whether it is."""
    intent, command, action = me.intent, me.command, me.intent.action
    command.dribble |= intent.dribble
    if intent.jump > 0.0:
        command.jump = intent.jump
    if action == Action.DIVE:
        command.dive = intent.dive
    elif action == Action.JUMP:
        command.jump = intent.speed
    elif action == Action.STEER:
        steer(me, world, robot, intent.target - robot.position, intent.speed)
    elif action == Action.LUNGE:
        set_wheels(me, world, robot, intent.speed, 0.0)
    elif action == Action.SPIN:
        spin_on_spot(me, robot, intent.speed)
    else:
        return action == Action.NONE or action == Action.HOLD or action == Action.DRIVE
    return True
