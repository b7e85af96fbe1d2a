"""The shipped teams' tactics, for pushing robots. Each shares its state with the tactic for kicking robots."""

from soccer_brains.intent import Action, Intent
from soccer_brains.observation import Phase
from soccer_brains.player import Player
from soccer_brains.signals import Duty
from soccer_brains.tactics.adaptive.priority import top_priority, update
from soccer_brains.tactics.adaptive.roles import play_role
from soccer_brains.tactics.adaptive.state import Adaptive
from soccer_brains.tactics.baselines import chase
from soccer_brains.tactics.foundation import Foundation, meet_pass
from soccer_brains.tactics.goal_setting import (
    GoalSetting,
    attacking_spot,
    mark_of,
    paint,
    run_to,
    stays_back,
    unforced_pass,
)
from soccer_brains.tactics.playbook.agent import run_playbook
from soccer_brains.tactics.playbook.records import Agent
from soccer_brains.tactics.pushing.positions import behind_the_ball, on_the_attack, stand_goal_side, sweep, well_placed
from soccer_brains.world import Robot, World, has_ball, pass_coming


def push_chaser(play: Foundation, me: Player, world: World) -> Intent:
    return _go_for_goal(world) if has_ball(world, me.shirt) else chase(play, me, world)


def push_playbook(agent: Agent, me: Player, world: World) -> Intent:
    agent.first_to_ball, agent.attacking = well_placed(world, world.teammates[me.shirt]), on_the_attack(world)
    return run_playbook(agent, me, world)


def push_goal_setting(play: GoalSetting, me: Player, world: World) -> Intent:
    """`swarm` and `coach`."""
    paint(play, me, world)
    if has_ball(world, me.shirt):
        return _push_on(play, me, world) if world.phase == Phase.PLAY else _go_for_goal(world)
    if pass_coming(world, me.shirt):
        return meet_pass(world)
    robot = world.teammates[me.shirt]
    intent = _challenge_or_sweep(world, robot)
    if intent.action != Action.NONE:
        return intent
    mark = mark_of(play, me, world)
    if stays_back(me, world, mark) or on_the_attack(world):
        return run_to(play, me, world, behind_the_ball(world, robot, attacking_spot(play, me, world)))
    return stand_goal_side(world, robot, mark)


def push_adaptive(state: Adaptive, me: Player, world: World) -> Intent:
    update(state, me, world)
    if has_ball(world, me.shirt):
        return _go_for_goal(world)
    intent, contest = top_priority(state, me, world)
    if intent.action != Action.NONE:
        return intent
    intent = _challenge_or_sweep(world, world.teammates[me.shirt])
    me.signal.duty = Duty.CHALLENGE if intent.action == Action.INTERCEPT else Duty.GUARD
    return play_role(state, me, world, contest) if intent.action == Action.NONE else intent


def _go_for_goal(world: World) -> Intent:
    return Intent(Action.INTERCEPT, "going for goal", world.ball.position)


def _push_on(play: GoalSetting, me: Player, world: World) -> Intent:
    """A robot that pushes loses the ball if it turns back, so it passes ahead or goes for goal."""
    intent = unforced_pass(play, me, world)
    return intent if intent.action != Action.NONE and intent.target.x > world.ball.position.x else _go_for_goal(world)


def _challenge_or_sweep(world: World, robot: Robot) -> Intent:
    """Reaching the ball first wins nothing without a dribbler: it goes to whoever is behind it."""
    if well_placed(world, robot):
        return Intent(Action.INTERCEPT, "first to the ball", world.ball.position)
    return sweep(world, robot)
