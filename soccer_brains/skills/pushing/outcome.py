"""What the outcome of a manoeuvre is worth, in goals."""

from soccer_brains.geometry import NEVER, Vec, clamp, dot, sign, unit
from soccer_brains.pitch import Pitch, in_their_area, our_goal
from soccer_brains.skills.pushing.manoeuvre import Motion
from soccer_brains.skills.pushing.planner import Planner

PROGRESS = 0.18  # The worth of a ball that is at their end,
CHANCE = 0.26  # and of one in their goal mouth besides.
DANGER = 0.42  # The cost of one in ours.
MOUTH = 0.23  # Those two fall to half at this distance from the goal, in pitch lengths.
WING = 0.08  # The cost of a ball in their corner, and the worth of one in ours.
WALL = 0.06  # The cost of a ball at a side wall, where it may be jammed.
TREND = 0.24  # A ball is judged by where it will be this much later, in s.
OBEDIENCE = 2.5  # The cost of a ball that is a pitch's length from the intent's target.
RECEIVED = 0.15  # The worth of a pass that arrives.
RECEIVING = 0.2  # A receiver may take a ball this far from the pass's target, in pitch lengths,
FUMBLE = 0.1  # and misses one right there with this chance.
POST = 1.4  # A shot that is this far inside the post does not miss, in radii of the ball.
IMPATIENCE = 0.5  # How much less likely a goal is for each second that it is away.
DELAY = 0.36  # The cost of each second before the robot touches the ball,
MISS = 0.18  # of not touching it at all,
FAR = 0.2  # and then of ending a pitch's length from it.
BEATEN = 0.14  # The cost of touching it later than an opponent can,
CLOSE_RACE = 0.4  # which builds up over this time, in s.
GOAL_SIDE = 0.04  # The worth of ending between the ball and our goal.
FOUL = 3.0  # The cost of each second in an area that is barred to the robot,
AREA_MARGIN = 0.03  # grown by this, in m.


def ball_value(planner: Planner, pitch: Pitch, now: Motion) -> float:
    """The worth of a ball that is in play."""
    if planner.aimed:
        return -OBEDIENCE * abs(now.ball - planner.aim) / pitch.length
    return _place_value(pitch, now.ball + now.ball_velocity * TREND)


def unreceived(planner: Planner, pitch: Pitch, now: Motion) -> float:
    """The chance that the receiver of a pass cannot take the ball there."""
    return FUMBLE + abs(now.ball - planner.aim) / (RECEIVING * pitch.length)


def pass_value(planner: Planner, pitch: Pitch) -> float:
    return _place_value(pitch, planner.aim) + RECEIVED


def _place_value(pitch: Pitch, ball: Vec) -> float:
    half, mouth = pitch.length / 2, (MOUTH * pitch.length) ** 2
    x, wide = clamp(ball.x, -half, half), min(2.0 * abs(ball.y) / pitch.width, 1.0)
    chance, danger = mouth / (mouth + (half - x) ** 2 + ball.y**2), mouth / (mouth + (half + x) ** 2 + ball.y**2)
    return (PROGRESS - WING * wide) * x / half + CHANCE * chance - DANGER * danger - WALL * wide**4


def final_value(planner: Planner, pitch: Pitch, now: Motion, time: float) -> float:
    """The worth of the ball at the end of a rollout. A goal that is far off, or close to a post, may well not come."""
    if now.ball.x < -pitch.length / 2:
        return -1.0
    in_play = ball_value(planner, pitch, now)
    if now.ball.x <= pitch.length / 2 or planner.aimed:
        return in_play
    room = (pitch.goal.width / 2 - abs(now.ball.y)) / pitch.ball.radius - 1.0
    return in_play + (1.0 - in_play) * clamp(0.5 + 0.5 * room / POST, 0.3, 1.0) / (1.0 + IMPATIENCE * time)


def robot_value(planner: Planner, pitch: Pitch, end: Motion, struck: float, horizon: float) -> float:
    """The worth of reaching the ball soon, and of where the robot ends."""
    offset, time = end.ball - end.position, min(struck, horizon)
    worth = GOAL_SIDE * dot(unit(offset), unit(end.ball - our_goal(pitch))) - DELAY * time
    if struck == NEVER:
        worth -= MISS + FAR * abs(offset) / pitch.length
    return worth - BEATEN * clamp(0.5 + (time - planner.rival_time) / CLOSE_RACE, 0.0, 1.0)


def foul_rate(planner: Planner, pitch: Pitch, now: Motion) -> float:
    """The cost of each second that the robot is there. It is small while the ball is not at that area."""
    end = sign(now.position.x)
    is_barred = planner.barred_ahead if end > 0.0 else planner.barred_behind
    if not (is_barred and in_their_area(pitch, now.position * end, AREA_MARGIN)):
        return 0.0
    return FOUL if in_their_area(pitch, now.ball * end, 2.0 * AREA_MARGIN) else 0.1 * FOUL
