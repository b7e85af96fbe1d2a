"""Which teammates are available for a role. One whose signals have stopped, or whose robot is stuck, is not."""

from soccer_brains.geometry import Vec, within
from soccer_brains.intent import Action
from soccer_brains.native import Record, Slots, slots
from soccer_brains.observation import Phase
from soccer_brains.pitch import MAX_PLAYERS
from soccer_brains.player import Player
from soccer_brains.signals import Duty
from soccer_brains.world import World

TIMEOUT = 1.0  # A teammate is absent after this long without a sign of life, in s.
STUCK_TIME = 2.5  # The skills have twice tried to back out by then.
MOVING = 0.3  # A robot is moving above this share of its top speed.
PROGRESS = 3.0  # In body sizes. With camera latency, the estimate of a stuck robot still follows its commands a little.
NEAR = 4.0  # The player has reached a target that is this near, in body sizes.


class Availability(Record):
    silent_for: Slots[float] = slots(MAX_PLAYERS)
    present: int  # A bit mask of outfield shirts.
    last_progress: Vec  # Where the player itself last made progress,
    stuck_for: float  # and how long it has driven in vain since.


def update_availability(availability: Availability, me: Player, world: World, elapsed: float) -> None:
    """A brain of another kind signals no duty, so it counts for as long as its robot keeps moving."""
    availability.silent_for.count, availability.present = len(world.teammates), 0
    playing = world.phase == Phase.PLAY
    for mate in world.teammates:
        duty = world.signals[mate.shirt].duty
        if duty != Duty.NONE or abs(mate.speed) > MOVING * mate.build.top_speed:
            availability.silent_for[mate.shirt] = 0.0
        elif playing:
            availability.silent_for[mate.shirt] += elapsed
        alive = availability.silent_for[mate.shirt] < TIMEOUT and duty != Duty.ESCAPE and (mate.active or not playing)
        if not mate.keeper and (alive or mate.shirt == me.shirt):
            availability.present |= 1 << mate.shirt
    robot = world.teammates[me.shirt]
    here, size = robot.position, robot.build.size
    if not within(here, availability.last_progress, PROGRESS * size):
        availability.last_progress, availability.stuck_for = here, 0.0
    elif me.intent.action != Action.FACE and not within(here, me.intent.target, NEAR * size):
        availability.stuck_for += elapsed


def stuck(availability: Availability) -> bool:
    return availability.stuck_for > STUCK_TIME
