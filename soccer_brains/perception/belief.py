"""The state estimate of one frame, and the inputs from which the tracker predicts a frame."""

from soccer_brains.native import Record, Slots, slots
from soccer_brains.observation import NOBODY, Command, Observation
from soccer_brains.pitch import MAX_PLAYERS, Pitch
from soccer_brains.senses import BallTrack, Status

LONG_AGO = -(10**9)  # The frame in which something never seen was seen.


class RobotTrack(Record):
    """What a robot's track holds besides its state."""

    seen_at: int  # The frame of the last update.
    found_at: int  # The frame in which the track began.
    still_for: float  # Time for which a kick or a dive stops its wheels.


class Belief(Record):
    frame: int
    ball: BallTrack
    last_touch: int
    kick: float  # The speed and the loft of the kick that we are winding up.
    loft: float
    wall_margin: float  # The nearest that a robot's centre can come to a wall.
    state: Observation  # Only its robots are estimated.
    tracks: Slots[RobotTrack] = slots(2 * MAX_PLAYERS)


class Inputs(Record):
    """The inputs of one prediction step: the frame's status, and the commands that led to it."""

    status: Status
    put_down: bool  # The referee has just moved the ball.
    first: int  # The number of our shirt 0.
    commanded: int  # A bit mask of the shirts whose commands are known.
    commands: Slots[Command] = slots(MAX_PLAYERS)


def new_belief(pitch: Pitch) -> Belief:
    wall_margin = pitch.builds[0].size / 2 if pitch.boxes else pitch.builds[0].radius
    belief = Belief(ball=BallTrack(holder=NOBODY, seen_at=LONG_AGO), last_touch=NOBODY, wall_margin=wall_margin)
    belief.state.robots.count = belief.tracks.count = 2 * pitch.players
    for track in belief.tracks:
        track.seen_at = LONG_AGO
    return belief
