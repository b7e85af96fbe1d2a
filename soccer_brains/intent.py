"""What a tactic asks of the skills."""

from enum import IntEnum
from typing import NamedTuple

from soccer_brains.geometry import ORIGIN, Vec
from soccer_brains.native import value
from soccer_brains.observation import NOBODY
from soccer_brains.pitch import Dive


class Action(IntEnum):
    NONE = 0  # No proposal; a robot with it stands still.
    RUN = 1  # To `target`, round robots and forbidden areas, then face the ball.
    MARK = 2  # Opponent `other`, from the goal side.
    INTERCEPT = 3  # Win the ball, loose or held.
    DRIBBLE = 4  # To `target`.
    PASS = 5  # To `target` for teammate `other`, at `speed` and `loft`.
    SHOOT = 6  # At `target`, at `speed` and `loft`.
    FACE = 7  # Turn on the spot towards `target`.
    GUARD = 8  # Straight to `target`, whatever is in the way, then face the ball.
    DIVE = 9  # As `dive` says.
    JUMP = 10  # At `speed`.
    DRIVE = 11  # The tactic has written the player's command itself.
    # Moves for keeping goal. They avoid nothing on the way.
    HOLD = 12  # Stand still. Unlike NONE, this is a decision.
    DASH = 13  # To `target`, nose or tail first.
    STEER = 14  # Towards `target`, nose first, at `speed`.
    SLIDE = 15  # To `target`, forwards or backwards along `facing`.
    LUNGE = 16  # Straight ahead at `speed`, or back if that is negative.
    SPIN = 17  # On the spot at `speed`, in rad/s to the left.


@value
class Intent(NamedTuple):
    action: Action
    why: str = ""
    target: Vec = ORIGIN
    other: int = NOBODY
    speed: float = 0.0
    loft: float = 0.0
    dive: Dive = Dive.NONE
    facing: Vec = ORIGIN
    jump: float = 0.0  # The take-off speed of a jump during the action.
    dribble: bool = False  # The dribbler runs during the action.


def is_kick(intent: Intent) -> bool:
    return intent.action == Action.PASS or intent.action == Action.SHOOT


def amended(old: Intent, why: str, dribble: bool) -> Intent:
    """A copy with those two fields replaced, since compiled code has no `_replace`."""
    return Intent(old.action, why, old.target, old.other, old.speed, old.loft, old.dive, old.facing, old.jump, dribble)
