"""What a player knows, in its team's frame: it always attacks +x."""

from enum import IntEnum

from soccer_brains.geometry import NEVER, Vec, distance, steady_sign
from soccer_brains.native import Record, Slots, slots
from soccer_brains.observation import NOBODY, Ball, Phase, RobotState, Side
from soccer_brains.pitch import MAX_PLAYERS, Build, Pitch
from soccer_brains.senses import Report

ZONE = -2  # A mark that is no opponent: the zone in front of our goal.
MAX_MESSAGES = 12  # That one player has on the air.
POACHING_SPOTS = 3
DEAD_BAND = 0.01  # A side changes only this far past the middle, in pitch widths.
PRECEDENCE = 0.2  # What each shirt number adds to a distance that decides a job, in body sizes.


class Possession(IntEnum):
    LOOSE = 0
    OURS = 1
    THEIRS = 2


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
    SEARCH = 9  # In a way of its own.
    ESCAPE = 10  # It is stuck, and not to be counted on.


class Robot(RobotState):
    facing: Vec
    velocity: Vec
    shirt: int
    keeper: bool
    build: Build
    confidence: float  # 1 when it is seen, fading to 0.


class Message(Record):
    """What a playbook's trigger tells teammates: a state to enter, or a strategy with its weight."""

    frame: int  # When it was sent.
    to: int  # One bit a shirt.
    state: int  # Its place in the playbook, or -1.
    strategy: int  # Its number, or -1.
    weight: float


class Tally(Record):
    """What a player has made of one poaching spot."""

    score: float
    visits: int


class Signal(Record):
    """All that one player, or the coach, tells the team."""

    mark: int  # Paint: the opponent's shirt, ZONE or NOBODY.
    openness: int  # Paint on itself, from 0 to 3.
    claim: bool  # It is going for the ball.
    passing: bool  # It is lining up a pass,
    receiver: int  # for this shirt,
    pass_to: Vec  # to this place.
    duty: Duty
    poaching: Slots[Tally] = slots(POACHING_SPOTS)
    orders: Slots[int] = slots(MAX_PLAYERS)  # The coach's: whom each shirt is to mark.
    messages: Slots[Message] = slots(MAX_MESSAGES)  # The recent ones, oldest first.
    reports: Slots[Report] = slots(1)  # None with perfect senses and no command lag.


class Race(Record):
    """Who gets to the ball first. Worked out once a frame, on first use."""

    known: bool
    first: int  # Our shirt,
    rival: int  # and theirs.
    ours: float  # Times.
    theirs: float


class World(Record):
    pitch: Pitch
    side: Side
    frame: int
    time: float
    phase: Phase
    lead: int  # Our goals less theirs.
    conceded: int
    their_restart_at: float  # When they last stood over a set piece.
    ball: Ball
    ball_confidence: float  # 1 when the player or a teammate sees the ball, fading to 0.
    ball_unseen_for: float
    ball_rolls_for: float
    flank: float  # What `ball_flank` gave in the last frame.
    possession: Possession  # A set piece is its taker's.
    carrier: int  # The shirt that has the ball, on the side in possession.
    event: bool  # A whistle, touch or turnover happened in this frame.
    whistle: bool  # The referee has just put the ball down.
    teammates: Slots[Robot] = slots(MAX_PLAYERS)  # By shirt, the player itself included.
    opponents: Slots[Robot] = slots(MAX_PLAYERS)
    signals: Slots[Signal] = slots(MAX_PLAYERS)  # The teammates' last, by shirt.
    coach: Signal
    race: Race


def new_world(pitch: Pitch, side: Side) -> World:
    world = World(pitch=pitch, side=side, ball_confidence=1.0, carrier=NOBODY, coach=silence())
    world.their_restart_at = -NEVER
    world.teammates.count = world.opponents.count = world.signals.count = pitch.players
    for shirt, build in enumerate(pitch.builds):
        robot = Robot(shirt=shirt, keeper=shirt == 0, build=build, facing=Vec(1.0, 0.0), active=True, confidence=1.0)
        world.teammates[shirt] = world.opponents[shirt] = robot
        world.signals[shirt] = silence()
    return world


def silence() -> Signal:
    """The signal of someone who has said nothing."""
    return Signal(mark=NOBODY)


def pass_coming(world: World, shirt: int) -> bool:
    """Whether the ball carrier has called a pass for that shirt."""
    if world.possession != Possession.OURS:
        return False
    call = world.signals[world.carrier]
    return call.passing and call.receiver == shirt


def has_ball(world: World, shirt: int) -> bool:
    return world.possession == Possession.OURS and world.carrier == shirt


def ball_flank(world: World) -> float:
    """1 with the ball on the left and -1 on the right. A ball on the centre line keeps the flank that it had."""
    return steady_sign(world.ball.position.y, DEAD_BAND * world.pitch.width, world.flank)


def ranked_distance(robot: Robot, point: Vec) -> float:
    """For choosing the nearest teammate: the lower shirt wins a tie, where noise would give it to each in turn."""
    return distance(robot.position, point) + PRECEDENCE * robot.build.size * robot.shirt


def nearest_opponent(world: World, point: Vec) -> Robot:
    """The nearest outfield opponent."""
    nearest = world.opponents[-1]
    for opponent in world.opponents:
        if not opponent.keeper and distance(opponent.position, point) < distance(nearest.position, point):
            nearest = opponent
    return nearest
