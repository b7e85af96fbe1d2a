"""Which teammates can be counted on: not one whose brain is silent, nor one whose robot has stopped answering."""

from soccer_brains.geometry import Vec, within
from soccer_brains.intent import Action
from soccer_brains.native import Record, Slots, slots
from soccer_brains.observation import Phase
from soccer_brains.pitch import MAX_PLAYERS
from soccer_brains.player import Player
from soccer_brains.world import Duty, World

PATIENCE = 1.0  # A teammate is absent after this long without a sign of life, in s.
STUCK_TIME = 2.5  # The skills have twice tried to back out by then.
MOVING = 0.3  # A share of the top speed.
PROGRESS = 3.0  # In body sizes. Behind a late camera, a robot that cannot move seems to drive a little as it is told.
NEAR = 4.0  # It has reached a target that is this near, in body sizes.


class Attendance(Record):
    silent_for: Slots[float] = slots(MAX_PLAYERS)
    present: int  # One bit an outfield shirt.
    anchor: Vec  # Where the player itself last made progress,
    stuck_for: float  # and how long it has driven in vain since.


def call_roll(roll: Attendance, me: Player, world: World, passed: float) -> None:
    """A brain of another kind signals no duty, so it counts for as long as its robot keeps moving."""
    roll.silent_for.count, roll.present = len(world.teammates), 0
    playing = world.phase == Phase.PLAY
    for mate in world.teammates:
        duty = world.signals[mate.shirt].duty
        if duty != Duty.NONE or abs(mate.speed) > MOVING * mate.build.top_speed:
            roll.silent_for[mate.shirt] = 0.0
        elif playing:
            roll.silent_for[mate.shirt] += passed
        alive = roll.silent_for[mate.shirt] < PATIENCE and duty != Duty.ESCAPE and (mate.active or not playing)
        if not mate.keeper and (alive or mate.shirt == me.shirt):
            roll.present |= 1 << mate.shirt
    robot = world.teammates[me.shirt]
    here, size = robot.position, robot.build.size
    if not within(here, roll.anchor, PROGRESS * size):
        roll.anchor, roll.stuck_for = here, 0.0
    elif me.intent.action != Action.FACE and not within(here, me.intent.target, NEAR * size):
        roll.stuck_for += passed


def stuck(roll: Attendance) -> bool:
    return roll.stuck_for > STUCK_TIME
