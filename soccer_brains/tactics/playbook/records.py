"""A playbook as compiled code reads it, and what one player remembers while following it."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from soccer_brains.intent import Action, Intent
from soccer_brains.native import Record, Slots, setting, slots, value
from soccer_brains.observation import NOBODY
from soccer_brains.pitch import MAX_PLAYERS
from soccer_brains.tactics.roles import Roles

MAX_STATES = 32
MAX_TRIGGERS = 128
MAX_TERMS = 8
MAX_WEIGHT = 1000.0
NOTHING = -1  # No state, or no strategy.
ANY_STATE = -1


class Strategy(IntEnum):
    """Movement strategies, and from NO_ACTION on action strategies. Messages carry these numbers."""

    DRIBBLE = 0
    DRIBBLE_TO_GAP = 1
    ESCAPE = 2
    CHASE = 3
    PRESS = 4
    CUT_OFF = 5
    MARK = 6
    GUARD = 7
    HOLD_SHAPE = 8
    RUN = 9
    FIND_GAP = 10
    POACH = 11
    SUPPORT = 12
    NO_ACTION = 13
    SHOOT = 14
    PASS = 15
    PASS_TO_CALLER = 16
    CLEAR = 17
    TAKE_BALL = 18
    RECEIVE = 19
    SCREEN = 20


class Fact(IntEnum):
    """What conditions are made of: flags, then from BALL_X numbers, then from TEAMMATE_X numbers about one shirt."""

    HAS_BALL = 0
    OUR_BALL = 1
    THEIR_BALL = 2
    LOOSE_BALL = 3
    ATTACKING = 4
    FIRST_TO_BALL = 5
    PASS_COMING = 6
    IN_RANGE = 7
    SET_PIECE = 8
    KICK_OFF = 9
    CORNER = 10
    PENALTY = 11
    FORWARD = 12
    DEFENDER = 13
    BALL_X = 14
    BALL_Y = 15
    MY_X = 16
    MY_Y = 17
    AHEAD = 18
    TO_BALL = 19
    ROOM = 20
    PASS_MARGIN = 21
    GAP = 22
    THREAT = 23
    SHIRT = 24
    LEAD = 25
    CLOCK = 26
    TIME_IN_STATE = 27
    TEAMMATE_X = 28
    OPPONENT_X = 29
    OPPONENT_THREAT = 30


class Group(IntEnum):
    """Whom a trigger can notify, besides single shirts."""

    ME = 0
    TEAM = 1
    TEAMMATES = 2
    CARRIER = 3
    NEAREST = 4
    AHEAD = 5
    BEHIND = 6
    FORWARDS = 7
    DEFENDERS = 8


@value
class Term(NamedTuple):
    """Holds if the fact lies between the bounds, or with `negated` if it does not. A flag is 0 or 1."""

    fact: Fact
    shirt: int
    above: float
    below: float
    negated: bool


class Preference(Record):
    strategy: Strategy
    weight: float
    sender: int  # The shirt whose message set the weight, or NOBODY.
    rating: float  # The strategy's rating of its own last recommendation, from 0 to 1.


class Trigger(Record):
    state: int  # The state in which the trigger is checked, or ANY_STATE.
    condition: Slots[Term] = slots(MAX_TERMS)
    repeats: bool  # The trigger fires for as long as the condition holds, and not only on its rising edge.
    after: Slots[Term] = slots(MAX_TERMS)  # The condition that re-arms the trigger.
    groups: int  # The notification list: a bit mask of groups,
    shirts: int  # and one of shirts.
    enter: int  # The state that the notified enter, or NOTHING.
    tell: Slots[Preference] = slots(len(Strategy))  # The messages that they get.
    armed: bool


class State(Record):
    defender: Slots[Preference] = slots(len(Strategy))
    forward: Slots[Preference] = slots(len(Strategy))
    reasons: Slots[str] = slots(len(Strategy))  # By strategy: the `why` of its intents.


@value
class Advice(NamedTuple):
    """A strategy's recommendation, and how well it meets the strategy's goal, from 0 to 1."""

    intent: Intent
    rating: float


NO_ADVICE = Advice(Intent(Action.NONE), 0.0)


class Agent(Roles):
    """One player's playbook, parameters and memory. Lengths are in the thesis's pixels and times in its turns."""

    calm: float = setting(1, 500, "time before a tackle at which the pressure is zero, in turns", 100.0)
    lunge: float = setting(1, 300, "a player goes for a ball that it can reach this soon, in turns", 60.0)
    pass_lead: float = setting(0, 200, "how far from a caller a pass for it may be aimed, in pixels", 36.0)
    stretch: float = setting(10, 598, "how far ahead of the ball or behind it the shape lies, in pixels", 320.0)
    poaching_depth: float = setting(10, 598, "how far from their goal line a poacher waits, in pixels", 100.0)
    support_range: float = setting(10, 598, "how far from the ball a supporter offers itself, in pixels", 110.0)
    states: Slots[State] = slots(MAX_STATES)
    triggers: Slots[Trigger] = slots(MAX_TRIGGERS)
    started: bool
    state: int
    entered: int  # The frame in which the player entered that state.
    preferences: Slots[Preference] = slots(len(Strategy))  # The state's, as messages have changed them.
    unread: Slots[int] = slots(MAX_PLAYERS)  # By shirt: the frame from which its messages are new.
    first_to_ball: bool  # These two are judged once for each decision, as suits the robot's build.
    attacking: bool
    thought: int  # The frame of the last decision,
    acted: bool  # and whether it chose an action.

    MEANING = "Weight times rating. The highest wins, and an act overrides a move."

    def rivals(self) -> list[tuple[str, float]]:
        """The strategies that had something to recommend in the last decision, with their weighted values.
        The choice that gave the intent, of action or of movement, comes before the other; each is best first."""
        offers = [(each.strategy, each.weight, each.sender, each.rating) for each in self.preferences if each.rating]
        offers.sort(key=lambda offer: (is_action(offer[0]) != self.acted, -offer[1] * offer[3]))
        return [(_label(strategy, weight, sender), weight * rating) for strategy, weight, sender, rating in offers]


@lru_cache(maxsize=1024)
def _label(strategy: Strategy, weight: float, sender: int) -> str:
    told = "" if sender == NOBODY else f" from {sender}"
    return f"{'act' if is_action(strategy) else 'move'} {strategy.name.lower()} ×{weight:g}{told}"


def is_action(strategy: Strategy) -> bool:
    return strategy.value >= Strategy.NO_ACTION.value
