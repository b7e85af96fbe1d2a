"""Where a pushing robot stands to take a set piece.

A long run-up gives a penalty the pace to beat a keeper on its line, but a keeper that charges is at the ball first. A
push from right behind the ball beats that one. A team chooses before it sees the keeper, so it learns from its results.
"""

from soccer_brains.geometry import Vec, angle_of, polar, rotated, sign, unit
from soccer_brains.native import Record
from soccer_brains.pitch import Pitch, Restart, Spot
from soccer_brains.restarts import Placement

LONG_RUN_UP = 0.16  # To the ball, in pitch lengths. It is shorter if the robot has its top speed sooner.
SHORT_RUN_UP = 0.0035
LONG_AIM = 0.8  # Where the run-up points, in half-widths of the goal.
SHORT_AIM = 1.44  # The taker curves the ball in from there.
OFF_CENTRE = 0.37  # How far it stands to the outside of the ball for that, in body sizes.
KICK_OFF_ANGLE = 0.8  # The ball passes an opponent in the middle at this angle, in rad.
DIRECT = 3.0  # A goal that comes more seconds than this after a penalty is from open play.


class Results(Record):
    tries: int
    goals: int


class Penalties(Record):
    long: Results
    short: Results
    pending: bool  # The last set piece was our penalty,
    was_long: bool  # with the long run-up,
    clock: float  # at this time.


def place_taker(penalties: Penalties, pitch: Pitch, placement: Placement) -> None:
    """Line our taker up behind the ball, towards a side that is chosen at random."""
    if penalties.pending:
        results = penalties.long if penalties.was_long else penalties.short
        results.tries += 1
        scored = placement.restart == Restart.KICK_OFF and not placement.ours
        results.goals += scored and placement.clock < penalties.clock + DIRECT
    penalties.clock = placement.clock
    side, penalties.pending = sign(placement.chance - 0.5), placement.ours and placement.restart == Restart.PENALTY
    if penalties.pending:
        penalties.was_long = _success_rate(penalties.long) > _success_rate(penalties.short)
        aim = side * (LONG_AIM if penalties.was_long else SHORT_AIM)
        course = unit(Vec(pitch.length, aim * pitch.goal.width) / 2 - placement.ball)
        if penalties.was_long:
            build = pitch.builds[-1]
            to_top_speed = build.top_speed * build.start_up / (2.0 * pitch.length)
            _line_up(pitch, placement, course, min(LONG_RUN_UP, to_top_speed), 0.0)
        else:
            _line_up(pitch, placement, course, SHORT_RUN_UP, side * OFF_CENTRE)
    elif placement.ours and placement.restart == Restart.KICK_OFF:
        _line_up(pitch, placement, polar(side * KICK_OFF_ANGLE), SHORT_RUN_UP, 0.0)


def _success_rate(results: Results) -> float:
    """By Laplace's rule of succession."""
    return (results.goals + 1) / (results.tries + 2)


def _line_up(pitch: Pitch, placement: Placement, course: Vec, run_up: float, left: float) -> None:
    taker = pitch.layouts[placement.restart].taker
    offset = Vec(-pitch.builds[taker].reach - run_up * pitch.length, left * pitch.builds[taker].size)
    placement.spots[taker] = Spot(placement.ball + rotated(offset, course), angle_of(course))
