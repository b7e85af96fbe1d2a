"""The state estimate of one frame, and the inputs from which the tracker predicts a frame."""

from soccer_brains.native import Record, Slots, slots
from soccer_brains.observation import NOBODY, Command, Observation
from soccer_brains.pitch import MAX_PLAYERS, Pitch
from soccer_brains.senses import BallTrack, News

LONG_AGO = -(10**9)  # The frame in which something never seen was seen.


class Trail(Record):
    """What a robot's track holds besides its state."""

    seen_at: int  # The frame of the last update.
    found_at: int  # The frame in which the track began.
    still_for: float  # Time for which a kick or a dive stops its wheels.


class Belief(Record):
    frame: int
    ball: BallTrack
    last_touch: int
    kick: float  # The speed and the loft of our kick in hand.
    loft: float
    berth: float  # The nearest that a robot's centre can come to a wall.
    state: Observation  # Only its robots are estimated.
    trails: Slots[Trail] = slots(2 * MAX_PLAYERS)


class Note(Record):
    """One frame's news, and the commands that led to it."""

    news: News
    put_down: bool  # The referee has just moved the ball.
    first: int  # The number of our shirt 0.
    commanded: int  # One bit for each shirt whose command is known.
    commands: Slots[Command] = slots(MAX_PLAYERS)


def new_belief(pitch: Pitch) -> Belief:
    berth = pitch.builds[0].size / 2 if pitch.boxes else pitch.builds[0].radius
    belief = Belief(ball=BallTrack(holder=NOBODY, seen_at=LONG_AGO), last_touch=NOBODY, berth=berth)
    belief.state.robots.count = belief.trails.count = 2 * pitch.players
    for trail in belief.trails:
        trail.seen_at = LONG_AGO
    return belief
