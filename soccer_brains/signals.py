"""What a player tells its team: paint and calls, `playbook`'s messages, and `adaptive`'s duties and poaching scores.

Paint is the Swarm AI thesis's word for a mark that a player leaves for its teammates to read, as an ant does.
"""

from enum import IntEnum

from soccer_brains.geometry import Vec
from soccer_brains.native import Record, Slots, slots
from soccer_brains.observation import NOBODY
from soccer_brains.pitch import MAX_PLAYERS
from soccer_brains.senses import Report

MAX_MESSAGES = 12  # The most that one player's signal holds.
POACHING_SPOTS = 3


class Duty(IntEnum):
    """The role that a player of `adaptive` has taken on for now."""

    NONE = 0
    CARRY = 1
    RECEIVE = 2
    CHALLENGE = 3
    GUARD = 4
    DENY = 5
    WALL = 6
    POACH = 7
    SWEEP = 8
    SEARCH = 9  # The tactic searches for the ball itself.
    ESCAPE = 10  # The robot is stuck, so the others take over.


class PoachingScore(Record):
    """What a player has learnt about one poaching spot."""

    score: float
    visits: int


class Message(Record):
    """What a playbook's trigger tells teammates: a state to enter, or a strategy with its weight."""

    frame: int  # When it was sent.
    to: int  # A bit mask of shirts.
    state: int  # Its place in the playbook, or -1.
    strategy: int  # Its number, or -1.
    weight: float


class Signal(Record):
    """All that one player, or the coach, tells the team."""

    mark: int  # Paint: the opponent's shirt, ZONE or NOBODY.
    openness: int  # Paint on itself, from 0 to 3.
    claim: bool  # The player is going for the ball.
    passing: bool  # The player is lining up a pass,
    receiver: int  # for this shirt,
    pass_to: Vec  # to this place.
    duty: Duty
    poaching: Slots[PoachingScore] = slots(POACHING_SPOTS)
    orders: Slots[int] = slots(MAX_PLAYERS)  # The coach's: whom each shirt is to mark.
    messages: Slots[Message] = slots(MAX_MESSAGES)  # The recent ones, oldest first.
    reports: Slots[Report] = slots(1)  # Empty with perfect senses and no command lag.


def silence() -> Signal:
    """An empty signal."""
    return Signal(mark=NOBODY)
