"""The shipped teams' tactics, for pushing robots. Each shares its state with the tactic for kicking robots."""

from soccer_brains.intent import Action, Intent
from soccer_brains.player import Player
from soccer_brains.signals import Duty
from soccer_brains.tactics.adaptive.priority import top_priority, update
from soccer_brains.tactics.adaptive.roles import play_role
from soccer_brains.tactics.adaptive.state import Adaptive
from soccer_brains.tactics.baselines import chase
from soccer_brains.tactics.foundation import Foundation
from soccer_brains.tactics.goal_setting import (
    GoalSetting,
    attacking_spot,
    mark_of,
    paint,
    run_to,
    stays_back,
)
from soccer_brains.tactics.playbook.agent import run_playbook
from soccer_brains.tactics.playbook.records import Agent
from soccer_brains.tactics.pushing.passing import cross_to
from soccer_brains.tactics.pushing.positions import behind_the_ball, on_the_attack, stand_goal_side, sweep, well_placed
from soccer_brains.world import Robot, World, has_ball

ANYONE = -1  # A bit mask of every shirt.


def push_chaser(play: Foundation, me: Player, world: World) -> Intent:
    return _go_for_goal(world) if has_ball(world, me.shirt) else chase(play, me, world)


def push_playbook(agent: Agent, me: Player, world: World) -> Intent:
    agent.first_to_ball, agent.attacking = well_placed(world, world.teammates[me.shirt]), on_the_attack(world)
    return run_playbook(agent, me, world)


def push_goal_setting(play: GoalSetting, me: Player, world: World) -> Intent:
    """`swarm` and `coach`."""
    paint(play, me, world)
    robot = world.teammates[me.shirt]
    intent = _go_for_goal(world) if has_ball(world, me.shirt) else _challenge_or_sweep(world, robot)
    if intent.action == Action.INTERCEPT:
        return _cross_or(world, robot, _painted_open(world), intent)
    if intent.action != Action.NONE:
        return intent
    mark = mark_of(play, me, world)
    if stays_back(me, world, mark) or on_the_attack(world):
        return run_to(play, me, world, behind_the_ball(world, robot, attacking_spot(play, me, world)))
    return stand_goal_side(world, robot, mark)


def push_adaptive(state: Adaptive, me: Player, world: World) -> Intent:
    update(state, me, world)
    robot = world.teammates[me.shirt]
    if has_ball(world, me.shirt):
        return _cross_or(world, robot, ANYONE, _go_for_goal(world))
    priority, contest = top_priority(state, me, world)
    if priority.action == Action.RUN:
        return priority
    intent = _challenge_or_sweep(world, robot)
    me.signal.duty = Duty.CHALLENGE if intent.action == Action.INTERCEPT else Duty.GUARD
    if intent.action == Action.INTERCEPT:
        return _cross_or(world, robot, ANYONE, intent)
    if intent.action != Action.NONE:
        return intent
    return play_role(state, me, world, contest) if priority.action == Action.NONE else priority


def _cross_or(world: World, robot: Robot, receivers: int, otherwise: Intent) -> Intent:
    cross = cross_to(world, robot, receivers)
    return otherwise if cross.action == Action.NONE else cross


def _go_for_goal(world: World) -> Intent:
    return Intent(Action.INTERCEPT, "going for goal", world.ball.position)


def _painted_open(world: World) -> int:
    """The shirts that have painted themselves open, as a bit mask."""
    painted = 0
    for shirt, signal in enumerate(world.signals):
        painted |= (signal.openness > 0) << shirt
    return painted


def _challenge_or_sweep(world: World, robot: Robot) -> Intent:
    """Reaching the ball first wins nothing without a dribbler: it goes to whoever is behind it."""
    if well_placed(world, robot):
        return Intent(Action.INTERCEPT, "first to the ball", world.ball.position)
    return sweep(world, robot)
