"""One decision of a player of any role: perceive, select a task, act."""

from soccer_brains.intent import Action, Intent, amended
from soccer_brains.player import Player
from soccer_brains.tactics.trees.attributes import perceive
from soccer_brains.tactics.trees.tasks import act
from soccer_brains.tactics.trees.tree import Trees, select_task
from soccer_brains.world import Possession, World


def follow_trees(play: Trees, me: Player, world: World) -> Intent:
    play.passed = _pass_called(world) or (play.passed and world.possession == Possession.LOOSE and not world.whistle)
    return do_best_task(play, me, world, perceive(play, me, world))


def do_best_task(play: Trees, me: Player, world: World, facts: int) -> Intent:
    chosen = select_task(play, me.role, facts)
    how = act(chosen.task, play, me, world)
    play.running = how.action == Action.RUN or how.action == Action.GUARD
    return amended(how, chosen.why, how.dribble)


def _pass_called(world: World) -> bool:
    for signal in world.signals:
        if signal.passing:
            return True
    return False
