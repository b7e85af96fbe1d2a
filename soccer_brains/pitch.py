"""The one description of pitch, ball, robots and rules. Units are m, s, kg and rad."""

import math
from enum import IntEnum
from typing import NamedTuple

from soccer_brains.geometry import NEVER, Vec, clamp, sign
from soccer_brains.native import Record, Slots, setting, slots, value

MAX_PLAYERS = 11
MAX_LAG = 8  # Frames.
GRAVITY = 9.81
STRUCK = 0.5  # A push that leaves the ball this fast, as a share of the robot's top speed, counts as a kick.
THESIS_LENGTH = 598.0  # The thesis's pitch, in its pixels.


class Role(IntEnum):
    KEEPER = 0
    DEFENDER = 1
    FORWARD = 2


class Dive(IntEnum):
    """A keeper's dives, to its own left or right, numbered as in the AI World Cup."""

    NONE = 0
    FALL_RIGHT = 1
    TILT_RIGHT = 2
    HOP = 3
    TILT_LEFT = 4
    FALL_LEFT = 5
    LOW_RIGHT = 6
    HIGH_RIGHT = 7
    LEAP = 8
    HIGH_LEFT = 9
    LOW_LEFT = 10


class Restart(IntEnum):
    KICK_OFF = 0
    GOAL_KICK = 1
    CORNER = 2
    OWN_CORNER = 3
    PENALTY = 4
    FREE_BALL = 5


class RuleSet(IntEnum):
    """Each has the module of its name in `soccer_sim.rules`."""

    AIWC = 0
    VSSS = 1


class Build(Record):
    """One kind of robot."""

    size: float = setting(0.02, 1, "side of the square body")
    height: float = setting(0.02, 2, "height when upright")
    axle: float = setting(0.02, 1, "distance between the wheels")
    wheel_radius: float = setting(0.005, 0.5, "radius of a wheel")
    mass: float = setting(0.01, 100, "mass")
    top_speed: float = setting(0.05, 10, "top speed of a wheel's rim")
    acceleration: float = setting(0.1, 100, "most that it speeds up in a straight line")
    braking: float = setting(0, 100, "most that it slows down; 0 for the same as `acceleration`", 0.0)
    turning: float = setting(0, 100, "most that a rim speeds up in a turn on the spot; 0 for the same", 0.0)
    turning_friction: float = setting(0, 100, "deceleration of its spin by friction, in rad/s²", 0.0)
    tyre_width: float = setting(0, 0.2, "width of a tyre, which scrubs in a turn", 0.0)
    tyre_friction: float = setting(0.05, 10, "with `boxes`: sideways acceleration at which it slips, in g", 0.8)
    body_friction: float = setting(0, 2, "with `boxes`: coefficient of friction on walls and robots", 0.3)
    kicks: bool = setting(0, 1, "has a kicker")
    dribbles: bool = setting(0, 1, "has a dribbler")
    jumps: bool = setting(0, 1, "can jump")
    dives: bool = setting(0, 1, "can dive")
    pushes: bool  # It has neither a kicker nor a dribbler, so its back is as good as its front.
    radius: float  # Of the disc that meets walls and other robots.
    reach: float  # How near its centre must come to the ball's to play it.
    imbalance: float  # The share by which the right wheel runs fast, and the left slow.
    start_up: float  # Time from rest to top speed.
    about_turn: float  # Time that it loses by setting off backwards.


class BallModel(Record):
    radius: float = setting(0.005, 0.5, "radius")
    drag: float = setting(0, 5, "decay rate of its speed on the floor, per second")
    deceleration: float = setting(0, 10, "constant deceleration as it rolls, besides the drag", 0.0)
    air_drag: float = setting(0.01, 5, "decay rate of its speed in the air, per second")
    floor_bounce: float = setting(0, 0.95, "restitution on the floor")
    wall_bounce: float = setting(0, 0.95, "restitution on a wall")
    frame_bounce: float = setting(0, 0.95, "restitution on the crossbar and in the net")
    robot_bounce: float = setting(0, 0.95, "restitution on a robot")
    mass: float = setting(0.001, 10, "with `boxes`: mass", 0.046)
    floor_friction: float = setting(0.01, 2, "with `boxes`: coefficient of friction as it skids", 0.3)
    wall_friction: float = setting(0, 2, "with `boxes`: coefficient of friction on a wall", 0.3)
    robot_friction: float = setting(0, 2, "with `boxes`: coefficient of friction on a robot", 0.3)
    travel_time: float  # How long a kicked ball is taken to roll.


class Kicker(Record):
    top_speed: float = setting(0.1, 30, "fastest kick")
    top_loft: float = setting(0, 1.5, "steepest kick")
    reach: float = setting(0.01, 2, "farthest ball that it kicks, centre to centre")
    half_angle: float = setting(0.01, 1.5, "how far to the side the ball may be")
    wind_up: float = setting(0, 2, "time from the command to the ball leaving")
    duration: float = setting(0, 5, "time for which the wheels stop")
    scatter: float = setting(0, 0.5, "standard deviation of a kick's direction")


class Dribbler(Record):
    reach: float = setting(0.01, 2, "farthest ball that it takes, centre to centre")
    keep: float = setting(0.01, 2, "farthest ball that it keeps")
    half_angle: float = setting(0.01, 1.5, "how far to the side the ball may be")
    carry: float = setting(0.01, 2, "how far ahead it carries the ball")
    pace: float = setting(0.1, 1, "share of the top speed that is left with the ball")
    regain: float = setting(0, 5, "time before a tackled robot can take the ball again")


class Jumping(Record):
    top_speed: float = setting(0, 10, "fastest take-off")
    recovery: float = setting(0, 10, "time from one jump to the next")


class DiveMove(Record):
    lean: float = setting(0, 1.57, "how far the body tips")  # Positive to the left.
    push: float = setting(0, 10, "speed of the push along the body")


class Diving(Record):
    reach: float = setting(0.02, 3, "length of the body with its arms up")
    tip_time: float = setting(0.01, 2, "time to tip over")
    push_start: float = setting(0, 2, "when the push starts")
    push_end: float = setting(0, 2, "when the travel stops")
    down_time: float = setting(0.1, 10, "when the keeper is upright again")
    recovery: float = setting(0.1, 10, "when it can dive again")
    moves: Slots[DiveMove] = slots(len(Dive))


class Rules(Record):
    """A setting with a default is a rule that not every set has. The default means that there is no such rule."""

    name: RuleSet = setting(0, len(RuleSet) - 1, "the set of rules")
    area_ban: bool = setting(0, 1, "no kicking or dribbling in the opposing penalty area")
    area_defenders: int = setting(1, MAX_PLAYERS, "most defenders, keeper included, in an area with the ball")
    area_attackers: int = setting(0, MAX_PLAYERS, "most attackers in an area with the ball")
    area_time: float = setting(0, 60, "time for which there may be more")
    loiter_time: float = setting(0.1, 1e6, "longest stay in the opposing area, or a keeper's outside its own", NEVER)
    restart_time: float = setting(0.1, 60, "time allowed for a set piece")
    deadlock_speed: float = setting(0, 10, "a ball slower than this is not in play")
    deadlock_time: float = setting(0.1, 1e6, "time after which a slow ball is a deadlock")
    crowd: int = setting(2, 2 * MAX_PLAYERS + 1, "robots round the ball that make a crowd", 2 * MAX_PLAYERS + 1)
    crowd_radius: float = setting(0, 10, "how near the ball a crowd is, and how far a ball must get", 0.0)
    crowd_time: float = setting(0.1, 1e6, "time after which a crowd, or a ball in one place, is a deadlock", NEVER)
    hold_time: float = setting(0.1, 1e6, "longest that a side may keep the ball in its own area", NEVER)
    drop_height: float = setting(0, 2, "height from which the ball is dropped after a deadlock", 0.0)
    keep_ends: bool = setting(0, 1, "the teams do not change ends at half-time", False)
    all_move: bool = setting(0, 1, "everybody may move at a set piece, and not only its taker", False)
    placement_gap: float = setting(0, 10, "above 0, teams choose their spots at a set piece, this far apart", 0.0)
    contest_radius: float = setting(0, 10, "both sides this near a ball stuck in an area make it a free ball", 0.0)
    outer_depth: float = setting(0, 50, "extent along the pitch of an outer area round the penalty area", 0.0)
    outer_width: float = setting(0, 100, "its extent across the pitch", 0.0)
    outer_defenders: int = setting(1, MAX_PLAYERS, "most defenders, keeper included, in it with the ball", MAX_PLAYERS)
    outer_attackers: int = setting(0, MAX_PLAYERS, "most attackers in it with the ball", MAX_PLAYERS)


class Box(Record):
    depth: float = setting(0.02, 50, "extent along the pitch")
    width: float = setting(0.05, 100, "extent across the pitch")


class Goal(Box):
    height: float = setting(0.02, 5, "height under the crossbar")


@value
class Spot(NamedTuple):
    position: Vec
    heading: float


class Layout(Record):
    """Where a set piece puts the ball and, by shirt and in each team's own frame, the players."""

    ball: Vec
    taker: int
    fixed_flank: bool  # All but the taker stand as drawn when blue takes it, and mirrored when red does.
    taking: Slots[Spot] = slots(MAX_PLAYERS)
    facing: Slots[Spot] = slots(MAX_PLAYERS)


class Pitch(Record):
    length: float = setting(0.5, 120, "goal line to goal line")
    width: float = setting(0.4, 90, "wall to wall")
    centre_radius: float = setting(0.01, 20, "radius of the centre circle")
    corner_cut: float = setting(0, 10, "leg of the wall across each corner")
    wall_height: float = setting(0.02, 100, "height of the end walls; a ball above it is out")
    players: int = setting(2, MAX_PLAYERS, "robots a side")
    frame: float = setting(0.005, 0.1, "time from one state to the next")
    command_lag: float = setting(0, 0.5, "time before the wheels obey a command, taken to whole frames", 0.0)
    boxes: bool = setting(0, 1, "robots collide as boxes with friction, rather than as discs", False)
    goal: Goal
    penalty_area: Box
    ball: BallModel
    kicker: Kicker
    dribbler: Dribbler
    jumping: Jumping
    diving: Diving
    rules: Rules
    builds: Slots[Build] = slots(MAX_PLAYERS)  # By shirt.
    layouts: Slots[Layout] = slots(len(Restart))  # By `Restart`. One that the rules lack is empty, or past the end.
    drop_spot: Vec  # Where the ball goes after a deadlock, mirrored into its quadrant.
    pixel: float  # The length that one of the thesis's pixels has here.
    turn: float  # The time that one of its turns takes here.


def set_errors(build: Build, nominal: Build, acceleration: float, top_speed: float, wheels: float) -> None:
    """Make a build differ from the nominal one by those shares. The last is the right wheel's speed over the left's."""
    power = 1.0 + acceleration
    build.acceleration, build.braking = nominal.acceleration * power, nominal.braking * power
    build.turning, build.about_turn = nominal.turning * power, nominal.about_turn / math.sqrt(power)
    build.top_speed, build.imbalance = nominal.top_speed * (1.0 + top_speed), wheels / 2
    build.start_up = build.top_speed / build.acceleration


def set_drag(ball: BallModel, nominal: BallModel, error: float) -> None:
    """Make the floor slow a ball by that share more than the nominal one."""
    ball.drag, ball.deceleration = nominal.drag * (1.0 + error), nominal.deceleration * (1.0 + error)


def typical_drag(pitch: Pitch) -> float:
    """For models without a constant deceleration: the drag that slows a typical ball as much."""
    return pitch.ball.drag + pitch.ball.deceleration / (pitch.kicker.top_speed / 4)


def lag_frames(pitch: Pitch) -> int:
    """The whole frames that pass before the wheels obey a command."""
    return int(pitch.command_lag / pitch.frame + 0.5)


def fastest_robot(pitch: Pitch) -> float:
    """The highest top speed of any robot."""
    fastest = 0.0
    for build in pitch.builds:
        fastest = max(fastest, build.top_speed)
    return fastest


def our_goal(pitch: Pitch) -> Vec:
    return Vec(-pitch.length / 2, 0.0)


def their_goal(pitch: Pitch) -> Vec:
    return Vec(pitch.length / 2, 0.0)


def in_their_area(pitch: Pitch, point: Vec, margin: float) -> bool:
    """Whether the point is in the penalty area or goal at +x, grown by `margin`."""
    area = pitch.penalty_area
    return point.x > pitch.length / 2 - area.depth - margin and abs(point.y) < area.width / 2 + margin


def in_their_outer_area(pitch: Pitch, point: Vec, margin: float) -> bool:
    """As `in_their_area`, but for the outer area where the rules have one."""
    rules = pitch.rules
    inside = point.x > pitch.length / 2 - rules.outer_depth - margin and abs(point.y) < rules.outer_width / 2 + margin
    return (inside and rules.outer_depth > 0.0) or in_their_area(pitch, point, margin)


def in_our_area(pitch: Pitch, point: Vec, margin: float) -> bool:
    return in_their_area(pitch, -point, margin)


def outside_their_area(pitch: Pitch, point: Vec, margin: float) -> Vec:
    """The nearest point that is `margin` clear of the area at +x."""
    front = pitch.length / 2 - pitch.penalty_area.depth - margin
    flank = pitch.penalty_area.width / 2 + margin
    if not in_their_area(pitch, point, margin):
        return point
    return Vec(front, point.y) if point.x - front < flank - abs(point.y) else Vec(point.x, flank * sign(point.y))


def on_pitch(pitch: Pitch, point: Vec, margin: float) -> Vec:
    """The nearest point that is at least `margin` inside the lines."""
    x, y = pitch.length / 2 - margin, pitch.width / 2 - margin
    return Vec(clamp(point.x, -x, x), clamp(point.y, -y, y))
