"""What a player knows, in its team's frame: it always attacks +x."""

from enum import IntEnum

from soccer_brains.geometry import NEVER, Vec, distance, steady_sign
from soccer_brains.native import Record, Slots, slots
from soccer_brains.observation import NOBODY, Ball, Phase, RobotState, Side
from soccer_brains.pitch import MAX_PLAYERS, Build, Pitch
from soccer_brains.signals import Signal, silence

ZONE = -2  # A mark that is no opponent: the zone in front of our goal.
DEAD_BAND = 0.01  # A side changes only this far past the middle, in pitch widths.
PRECEDENCE = 0.2  # The tie-break that `ranked_distance` adds for each shirt number, in body sizes.


class Possession(IntEnum):
    LOOSE = 0
    OURS = 1
    THEIRS = 2


class Robot(RobotState):
    facing: Vec
    velocity: Vec
    shirt: int
    keeper: bool
    build: Build
    confidence: float  # 1 when it is seen, fading to 0.


class Race(Record):
    """Who gets to the ball first. Worked out once a frame, on first use."""

    known: bool
    first: int  # Our shirt,
    rival: int  # and theirs.
    ours: float  # Each one's time to the ball.
    theirs: float


class World(Record):
    pitch: Pitch
    side: Side
    frame: int
    time: float
    latency: float  # The age of the newest picture. What has happened since is predicted.
    phase: Phase
    lead: int  # Our goals less theirs.
    conceded: int
    their_restart_at: float  # The last time at which the opponents had a set piece to take.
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
    signals: Slots[Signal] = slots(MAX_PLAYERS)  # The teammates' latest signals, by shirt.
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


def nearest_teammate(world: World, point: Vec, but: int) -> int:
    """The shirt of the outfield player nearest to the point, leaving out one shirt; NOBODY if there is none."""
    nearest, least = NOBODY, NEVER
    for mate in world.teammates:
        if not mate.keeper and mate.shirt != but and distance(mate.position, point) < least:
            nearest, least = mate.shirt, distance(mate.position, point)
    return nearest


def nearest_opponent(world: World, point: Vec) -> Robot:
    """The nearest outfield opponent."""
    nearest = world.opponents[-1]
    for opponent in world.opponents:
        if not opponent.keeper and distance(opponent.position, point) < distance(nearest.position, point):
            nearest = opponent
    return nearest
