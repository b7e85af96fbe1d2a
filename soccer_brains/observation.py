"""What passes between a body and a brain: observations one way, commands the other.

Observations are in the pitch's frame, where red attacks +x in the first half. Robots are
numbered red first: `side * players + shirt`.
"""

import math
from enum import IntEnum

from soccer_brains.geometry import Vec
from soccer_brains.native import Record, Slots, slots
from soccer_brains.pitch import MAX_PLAYERS, Dive, Pitch

NOBODY = -1
STEPS = 10_000.0  # Per metre or radian. A fixed resolution survives any message bit for bit.


class Side(IntEnum):
    RED = 0
    BLUE = 1


class Phase(IntEnum):
    STOPPED = 0
    PLAY = 1
    KICK_OFF = 2
    GOAL_KICK = 3
    CORNER = 4
    PENALTY = 5
    FULL_TIME = 6
    FREE_BALL = 7


class Ball(Record):
    position: Vec
    velocity: Vec
    height: float  # Of its underside.
    climb: float


class RobotState(Record):
    position: Vec
    heading: float
    speed: float  # Forwards.
    spin: float
    height: float  # Above the floor, in a jump.
    lean: float  # To its left, in a dive.
    active: bool  # The referee lets the robot play.
    busy: bool  # In a kick, jump or dive, or recovering from one.


class Game(Record):
    frame: int
    clock: float  # Time played.
    half: int
    phase: Phase
    red_goals: int
    blue_goals: int
    taker: int  # Of the set piece.
    holder: int  # The robot that has the ball.
    last_touch: int
    placements: int  # How often the referee has put the ball down.


class Observation(Record):
    game: Game
    ball: Ball
    robots: Slots[RobotState] = slots(2 * MAX_PLAYERS)


class Command(Record):
    left: float  # Speeds of the wheels' rims.
    right: float
    kick: float  # The ball's speed; above zero asks for a kick.
    loft: float  # The kick's elevation.
    jump: float  # Take-off speed.
    dive: Dive
    dribble: bool


def shirt_of(pitch: Pitch, robot: int) -> int:
    return robot if robot < pitch.players else robot - pitch.players


def robot_name(side: int, shirt: int) -> str:
    return f"{Side(side).name.lower()}_{shirt}"


def robot_names(players: int) -> list[str]:
    """Every robot's name, in the order of an observation."""
    return [robot_name(side, shirt) for side in Side for shirt in range(players)]


def has_bit(bits: int, index: int) -> bool:
    """Whether a bit mask of robots or shirts includes that index."""
    return (bits >> index) & 1 == 1


def opening_direction(side: int) -> float:
    """+1 if that side attacks +x in the first half, else -1."""
    return 1.0 if side == Side.RED else -1.0


def attack_direction(pitch: Pitch, side: int, half: int) -> float:
    """+1 if that side attacks +x in that half, else -1."""
    return opening_direction(side if half == 1 or pitch.rules.keep_ends else 1 - side)


def resolved(number: float) -> float:
    """The number, quantised to the fixed resolution of observations and commands."""
    return math.floor(number * STEPS + 0.5) / STEPS


def round_off(command: Command) -> None:
    command.left, command.right = resolved(command.left), resolved(command.right)
    command.kick, command.loft, command.jump = resolved(command.kick), resolved(command.loft), resolved(command.jump)


def halt(command: Command) -> None:
    command.left = command.right = command.kick = command.loft = command.jump = 0.0
    command.dive = Dive.NONE
    command.dribble = False
