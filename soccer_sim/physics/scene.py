"""The true state of everything on the pitch, in the pitch's frame."""

from enum import IntEnum
from typing import NamedTuple

from soccer_brains.geometry import NEVER, ORIGIN, Vec, polar, wrapped
from soccer_brains.native import Record, Slots, append, slots, value
from soccer_brains.native.rng import Rng, new_rng
from soccer_brains.observation import NOBODY, Ball, Command, Game, Side, attack_direction, halt
from soccer_brains.pitch import MAX_LAG, MAX_PLAYERS, Dive, Pitch
from soccer_brains.world import Robot

MAX_ROBOTS = 2 * MAX_PLAYERS


class Call(IntEnum):
    """The kinds of event in a match."""

    KICK_OFF = 0
    GOAL = 1
    OWN_GOAL = 2
    SHOT = 3
    SAVE = 4
    PASS = 5
    GOAL_KICK = 6
    CORNER = 7
    PENALTY = 8
    AREA_FOUL = 9
    LOITERING = 10
    DEADLOCK = 11
    HALF_TIME = 12
    FULL_TIME = 13
    FREE_BALL = 14
    PLACEMENT_REFUSED = 15
    TIME_WASTING = 16


@value
class Event(NamedTuple):
    call: Call
    side: int = NOBODY  # Who did it, or who is awarded the set piece.
    shirt: int = NOBODY


class Body(Robot):
    index: int
    side: int
    command: Command
    pending: Slots[Vec] = slots(MAX_LAG + 1)  # The left and right speeds of the latest commands, the newest first.
    slide: float  # Its speed to the left, as its tyres slip.
    climb: float
    dive: Dive
    dive_time: float  # Since the dive began.
    dive_shift: float
    launch_in: float  # Time until the wind-up ends and the ball leaves; NEVER without a kick.
    kick_speed: float
    kick_loft: float
    still_for: float  # Time for which the wheels stay stopped.
    busy_for: float  # Time until the next kick, jump or dive.
    beaten_for: float  # Time until it can take the ball again.
    sweep: float  # How far from its centre it can get in this frame.
    touched: bool  # The robot has touched the ball in this frame.


class Scene(Record):
    pitch: Pitch
    game: Game
    ball: Ball
    skid: Vec  # The velocity of the ball's underside over the floor. It is 0 for a ball that rolls.
    ball_spin: float  # About the vertical.
    bodies: Slots[Body] = slots(MAX_ROBOTS)
    kicker: int  # The robot whose kick left in this frame.
    events: Slots[Event] = slots(MAX_ROBOTS + 8)  # Of this frame.
    rng: Rng


def new_scene(pitch: Pitch, seed: int) -> Scene:
    game = Game(half=1, taker=NOBODY, holder=NOBODY, last_touch=NOBODY)
    scene = Scene(pitch=pitch, game=game, kicker=NOBODY, rng=new_rng(seed, "simulator"))
    for side in Side:
        for shirt, build in enumerate(pitch.builds):
            body = Body(index=len(scene.bodies), side=side, shirt=shirt, keeper=shirt == 0, build=build)
            append(scene.bodies, body)
    return scene


def towards(scene: Scene, side: int) -> float:
    """+1 if that side now attacks +x, else -1."""
    return attack_direction(scene.pitch, side, scene.game.half)


def place_robot(scene: Scene, body: Body, position: Vec, heading: float) -> None:
    """Put a robot down at rest, with nothing left of what it was doing."""
    body.position, body.heading, body.facing, body.velocity = position, wrapped(heading), polar(heading), ORIGIN
    body.speed = body.slide = body.spin = body.height = body.climb = body.lean = 0.0
    body.still_for = body.busy_for = body.beaten_for = 0.0
    body.launch_in, body.dive = NEVER, Dive.NONE
    body.busy = body.touched = False
    halt(body.command)
    body.pending.count = 0
    if scene.game.holder == body.index:
        scene.game.holder = NOBODY


def place_ball(scene: Scene, position: Vec, height: float) -> None:
    """Put the ball down at rest, as nobody's."""
    ball, game = scene.ball, scene.game
    ball.position, ball.velocity, ball.height, ball.climb = position, ORIGIN, height, 0.0
    scene.skid, scene.ball_spin = ORIGIN, 0.0
    game.holder = game.last_touch = NOBODY
    game.placements += 1
