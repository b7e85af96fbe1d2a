"""What changes a player's preferences: a transition, or a message from a trigger of its own or a teammate's.

A message stays in the sender's signal for a while, since a teammate reads only when it thinks and may miss
a frame. The frame of sending tells a new message from one that has been applied.
"""

from soccer_brains.geometry import clamp
from soccer_brains.native import Slots
from soccer_brains.observation import has_bit
from soccer_brains.pitch import Role
from soccer_brains.player import Player
from soccer_brains.signals import MAX_MESSAGES, Message
from soccer_brains.tactics.playbook.records import MAX_WEIGHT, NOTHING, Agent, Strategy, Trigger
from soccer_brains.world import World

MESSAGE_LIFETIME = 1.0  # Longer than a player goes without thinking in open play.
STRATEGIES = tuple(Strategy)


def enter(agent: Agent, me: Player, state: int, frame: int) -> None:
    """Take up a state's preferences, which erases what messages had changed."""
    agent.state, agent.entered = state, frame
    agent.preferences = agent.states[state].forward if me.role == Role.FORWARD else agent.states[state].defender
    for trigger in agent.triggers:
        if trigger.state == state:
            trigger.armed = len(trigger.after) == 0


def _transit(agent: Agent, me: Player, state: int, frame: int) -> None:
    if state != agent.state:
        enter(agent, me, state, frame)


def prefer(agent: Agent, strategy: Strategy, weight: float, sender: int) -> None:
    """Replace the strategy's weight, or add the strategy at the end of the list."""
    for preference in agent.preferences:
        if preference.strategy == strategy:
            preference.weight, preference.sender = weight, sender
            return
    agent.preferences.count += 1
    added = agent.preferences[-1]
    added.strategy, added.weight, added.sender = strategy, weight, sender


def notify(trigger: Trigger, shirts: int, agent: Agent, me: Player, world: World) -> None:
    """Carry out a trigger that has fired: at once for the player itself, and by signal for the others."""
    others = shirts & ~(1 << me.shirt)
    if others != shirts:
        if trigger.enter != NOTHING:
            _transit(agent, me, trigger.enter, world.frame)
        for told in trigger.tell:
            prefer(agent, told.strategy, told.weight, me.shirt)
    if others:
        if trigger.enter != NOTHING:
            _send(me.signal.messages, world.frame, others, trigger.enter, NOTHING, 0.0)
        for told in trigger.tell:
            _send(me.signal.messages, world.frame, others, NOTHING, told.strategy.value, told.weight)


def _send(outbox: Slots[Message], frame: int, to: int, state: int, strategy: int, weight: float) -> None:
    for index, old in enumerate(outbox):
        if old.to == to and old.state == state and old.strategy == strategy:
            _withdraw(outbox, index)
            break
    if len(outbox) == MAX_MESSAGES:
        _withdraw(outbox, 0)
    outbox.count += 1
    new = outbox[-1]
    new.frame, new.to, new.state, new.strategy, new.weight = frame, to, state, strategy, weight


def _withdraw(outbox: Slots[Message], index: int) -> None:
    for later in range(index + 1, len(outbox)):
        outbox[later - 1] = outbox[later]
    outbox.count -= 1


def withdraw_old(me: Player, world: World) -> None:
    outbox = me.signal.messages
    while len(outbox) and not 0.0 <= (world.frame - outbox[0].frame) * world.pitch.frame <= MESSAGE_LIFETIME:
        _withdraw(outbox, 0)


def read_messages(agent: Agent, me: Player, world: World) -> None:
    """Apply each new message once, transitions first. A sender may be any program, so its numbers are checked."""
    for sender, signal in enumerate(world.signals):
        for message in signal.messages:
            if 0 <= message.state < len(agent.states) and _is_new(message, sender, agent, me, world):
                _transit(agent, me, message.state, message.frame)
    for sender, signal in enumerate(world.signals):
        for message in signal.messages:
            if 0 <= message.strategy < len(STRATEGIES) and _is_new(message, sender, agent, me, world):
                prefer(agent, STRATEGIES[message.strategy], clamp(message.weight, 0.0, MAX_WEIGHT), sender)
        for message in signal.messages:
            if agent.unread[sender] <= message.frame <= world.frame:
                agent.unread[sender] = message.frame + 1


def _is_new(message: Message, sender: int, agent: Agent, me: Player, world: World) -> bool:
    """A message from before the player's last transition is erased unread."""
    for_me = sender != me.shirt and has_bit(message.to, me.shirt)
    return for_me and max(agent.unread[sender], agent.entered) <= message.frame <= world.frame
