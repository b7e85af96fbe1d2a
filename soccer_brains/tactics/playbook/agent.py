"""The state function: triggers move a player between states, and the best weighted recommendation wins."""

from soccer_brains.intent import Action, Intent, amended
from soccer_brains.observation import NOBODY
from soccer_brains.player import Player
from soccer_brains.tactics.foundation import attacking, first_to_ball
from soccer_brains.tactics.playbook import actions, moves
from soccer_brains.tactics.playbook.messages import enter, notify, read_messages, withdraw_old
from soccer_brains.tactics.playbook.records import ANY_STATE, NO_ADVICE, Advice, Agent, Preference, Strategy, is_action
from soccer_brains.tactics.playbook.triggers import fires, notified
from soccer_brains.world import ZONE, World


def follow_playbook(agent: Agent, me: Player, world: World) -> Intent:
    agent.first_to_ball, agent.attacking = first_to_ball(agent, me, world), attacking(agent, world)
    return run_playbook(agent, me, world)


def run_playbook(agent: Agent, me: Player, world: World) -> Intent:
    if not agent.started or world.frame < agent.thought:  # Time has jumped back: a new match.
        _start(agent, me, world)
    agent.thought = world.frame
    withdraw_old(me, world)
    read_messages(agent, me, world)
    _check_triggers(ANY_STATE, agent, me, world)
    _check_triggers(agent.state, agent, me, world)
    return _decide(agent, me, world)


def _check_triggers(state: int, agent: Agent, me: Player, world: World) -> None:
    """Check a state's triggers in their order, until one takes the player out of that state."""
    for trigger in agent.triggers:
        if trigger.state == state and state in (ANY_STATE, agent.state) and fires(trigger, agent, me, world):
            notify(trigger, notified(trigger, agent, me, world), agent, me, world)


def _start(agent: Agent, me: Player, world: World) -> None:
    agent.started, agent.unread.count = True, world.pitch.players
    for shirt in range(world.pitch.players):
        agent.unread[shirt] = 0
    for trigger in agent.triggers:
        trigger.armed = len(trigger.after) == 0
    enter(agent, me, 0, 0)


def _decide(agent: Agent, me: Player, world: World) -> Intent:
    """Choose a movement and an action. An action needs the wheels, so the movement counts only without one."""
    move, movement = _best(agent, me, world, False)
    act, action = _best(agent, me, world, True)
    agent.acted = action.action != Action.NONE
    strategy, intent = (act, action) if agent.acted else (move, movement)
    marking = intent.other if intent.action == Action.MARK else NOBODY
    me.signal.mark = ZONE if strategy == Strategy.GUARD else marking
    why = agent.states[agent.state].reasons[strategy.value]
    return amended(intent, why, intent.dribble)


def _best(agent: Agent, me: Player, world: World, acting: bool) -> tuple[Strategy, Intent]:
    """The winner among the action strategies or the movement strategies. The first in the list wins a tie."""
    winner, intent, most = Strategy.NO_ACTION, NO_ADVICE.intent, 0.0
    for preference in agent.preferences:
        if is_action(preference.strategy) == acting:
            advice = _advice(preference, agent, me, world) if preference.weight > 0.0 else NO_ADVICE
            preference.rating = advice.rating
            if preference.weight * advice.rating > most:
                winner, intent, most = preference.strategy, advice.intent, preference.weight * advice.rating
    return winner, intent


def _advice(preference: Preference, agent: Agent, me: Player, world: World) -> Advice:
    strategy = preference.strategy
    if strategy == Strategy.DRIBBLE:
        return moves.dribble(agent, me, world)
    if strategy == Strategy.DRIBBLE_TO_GAP:
        return moves.dribble_to_gap(agent, me, world)
    if strategy == Strategy.ESCAPE:
        return moves.escape(agent, me, world)
    if strategy == Strategy.CHASE:
        return moves.chase(agent, me, world)
    if strategy == Strategy.PRESS:
        return moves.press(agent, me, world)
    if strategy == Strategy.CUT_OFF:
        return moves.cut_off(agent, me, world)
    if strategy == Strategy.MARK:
        return moves.mark(agent, me, world)
    if strategy == Strategy.GUARD:
        return moves.guard(agent, me, world)
    if strategy == Strategy.HOLD_SHAPE:
        return moves.hold_shape(agent, me, world)
    if strategy == Strategy.RUN:
        return moves.run(agent, me, world)
    if strategy == Strategy.FIND_GAP:
        return moves.find_gap(agent, me, world)
    if strategy == Strategy.POACH:
        return moves.poach(agent, me, world)
    if strategy == Strategy.SUPPORT:
        return moves.support(agent, me, world)
    if strategy == Strategy.SHOOT:
        return actions.shoot(agent, me, world)
    if strategy == Strategy.PASS:
        return actions.pass_into_space(agent, me, world)
    if strategy == Strategy.PASS_TO_CALLER:
        return actions.pass_to_caller(agent, me, world, preference.sender)
    if strategy == Strategy.CLEAR:
        return actions.clear(agent, me, world)
    if strategy == Strategy.TAKE_BALL:
        return actions.take_ball(agent, me, world)
    if strategy == Strategy.RECEIVE:
        return actions.receive(agent, me, world)
    if strategy == Strategy.SCREEN:
        return actions.screen(agent, me, world)
    return Advice(NO_ADVICE.intent, 1.0)  # No action, which any action has to outweigh.
