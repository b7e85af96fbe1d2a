"""Chooses the skill that carries out an intent."""

from soccer_brains.intent import Action, Intent, is_kick
from soccer_brains.player import Player
from soccer_brains.skills.direct import perform_directly
from soccer_brains.skills.drive import face
from soccer_brains.skills.navigate import leave_their_area, route
from soccer_brains.skills.pushing.areas import avoid_area_fouls
from soccer_brains.skills.pushing.drive import drive_to, slide
from soccer_brains.skills.pushing.escape import get_unstuck
from soccer_brains.skills.pushing.planner import Planner
from soccer_brains.skills.pushing.push import push
from soccer_brains.skills.pushing.scrum import give_way, spin_free, time_still, wait_for_free_ball
from soccer_brains.world import Robot, World


def perform(planner: Planner, me: Player, world: World) -> None:
    """Write the command for the player's intent."""
    robot, intent, still_for = world.teammates[me.shirt], me.intent, time_still(planner, world)
    if (_on_ball(intent) or intent.action == Action.SPIN) and wait_for_free_ball(me, world, robot, still_for):
        avoid_area_fouls(me, world, robot)
        return
    if perform_directly(me, world, robot):
        return
    if intent.action == Action.SLIDE:
        slide(me, world, robot, intent.target, intent.facing)
    elif intent.action == Action.DASH:
        drive_to(me, world, robot, intent.target, intent.target, world.ball.position)
    elif not leave_their_area(me, world, robot):
        _move(planner, me, world, robot, still_for)
        get_unstuck(me, world, robot, still_for)
    avoid_area_fouls(me, world, robot)


def _on_ball(intent: Intent) -> bool:
    return is_kick(intent) or intent.action == Action.INTERCEPT or intent.action == Action.DRIBBLE


def _move(planner: Planner, me: Player, world: World, robot: Robot, still_for: float) -> None:
    intent = me.intent
    if _on_ball(intent):
        if not (spin_free(me, world, robot, still_for) or give_way(me, world, robot, still_for)):
            push(planner, me, world, robot)
    elif intent.action == Action.FACE:
        face(me, world, robot, intent.target)
    else:
        target, via = route(me, world, robot)
        drive_to(me, world, robot, target, via, world.ball.position)
