"""`trees`, for pushing robots. The same trees choose the task, from attributes that suit such a robot."""

from soccer_brains.intent import Action, Intent
from soccer_brains.player import Player
from soccer_brains.tactics.pushing.positions import sweep, well_placed
from soccer_brains.tactics.trees.attributes import perceive
from soccer_brains.tactics.trees.brain import do_best_task
from soccer_brains.tactics.trees.enums import Attribute as A
from soccer_brains.tactics.trees.tree import Trees, fact
from soccer_brains.world import Possession, World, has_ball

FIRST = fact(A.FIRST_TO_BALL, True) | fact(A.BALL_IN_INTERCEPTING_RANGE, True) | fact(A.CLOSEST_TO_THEIR_CARRIER, True)
ALWAYS = fact(A.BALL_IN_VIEW, True) | fact(A.BALL_FREE, True)  # Either face will do, and nobody can keep the ball.


def push_trees(play: Trees, me: Player, world: World) -> Intent:
    """Any task with the ball but a pass ahead becomes a run for goal. Off the ball, sweeping comes first."""
    robot, ball, carrying = world.teammates[me.shirt], world.ball.position, has_ball(world, me.shirt)
    first = not carrying and well_placed(world, robot)
    facts = perceive(play, me, world) & ~FIRST | ALWAYS | FIRST * first
    intent = do_best_task(play, me, world, facts)
    if intent.action == Action.PASS and intent.other >= 0 and intent.target.x > ball.x:
        return Intent(Action.PASS, intent.why, intent.target, intent.other)  # Without a speed, it is only an option.
    if carrying or intent.action == Action.INTERCEPT or (first and world.possession == Possession.OURS):
        return Intent(Action.INTERCEPT, intent.why, ball)
    sweeping = sweep(world, robot)
    return intent if sweeping.action == Action.NONE else sweeping
