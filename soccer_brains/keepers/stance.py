"""Where the predictive keeper waits: side on to the shooter, because driving is quicker than diving.

It stands on an arc round the goal. A wide arc narrows the angle of a near shooter, and a tight one leaves time for a
lob or a pass.
"""

from typing import NamedTuple

from soccer_brains.geometry import Vec, clamp, distance, dot, left_of, relative, rotated, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.keepers.reach import Stance
from soccer_brains.keepers.steering import drive_along
from soccer_brains.native import Record, setting, value
from soccer_brains.pitch import Pitch, our_goal
from soccer_brains.player import Player
from soccer_brains.prediction.flight import bisector
from soccer_brains.skills.drive import SLANT
from soccer_brains.world import World, nearest_opponent

# Each pair is in s, for a keeper that can read kicks and for one that cannot.
SHOOTING_RANGE = (0.32, 0.48)  # A shot that takes longer to the goal is no reason to come out.
REACTION = (0.2, 0.1)  # The keeper drives at the speed that would take it to its stance in this time.
PASSING_RANGE = 0.35  # An attacker whose shot would take longer is no reason to stay back, in s.
ACROSS = 0.8  # A pass that turns the keeper by this angle is as bad as any, in rad.
FADE = 0.1  # A threat fades out over this much more of a shot's flight, in s.
CALM = 0.35  # With this long before a shot can reach it, the keeper may turn away from its stance, in s.
ROOM = 1.6  # It keeps this far from the shooter, in body sizes.


class Posture(Record):
    keeper_advance: float = setting(0.1, 1, "how far the keeper comes out, as a share of the area's depth", 0.5)
    keeper_cover: float = setting(0.1, 1, "how far it comes out while a lob or a pass across the goal is on", 0.36)
    keeper_blind_advance: float = setting(0.1, 1, "`keeper_advance` if it cannot read kicks, as by camera", 0.9)
    keeper_blind_cover: float = setting(0.1, 1, "`keeper_cover` if it cannot read kicks", 0.72)
    blind: bool  # The keeper cannot read kicks.


@value
class Threat(NamedTuple):
    shooter: Vec  # Where a shot may come from,
    kick_in: float  # and how soon.
    aim: float = 0.0  # The place across the goal that it seems meant for,
    lean: float = 0.0  # and the share of the way that the keeper moves to that line.


def take_stance(keeper: Posture, me: Player, world: World, threat: Threat) -> Intent:
    """Slide along the stance's line, slanting to get onto it. From far off, or with time to spare, go straight."""
    robot = world.teammates[me.shirt]
    stance, size = _stance(world.pitch, threat, _radius(keeper, world, threat.shooter)), robot.build.size
    way = stance.position - robot.position
    error = relative(way, stance.facing)
    calm = threat.kick_in + distance(threat.shooter, robot.position) / world.pitch.kicker.top_speed > CALM
    axis = way
    if abs(error.y) < size * (0.4 if calm else 1.8):
        slant = clamp(error.y / size, -1.0, 1.0) * clamp(error.x / size, -1.0, 1.0) * SLANT
        axis, way = rotated(Vec(1.0, slant), stance.facing), stance.facing * error.x
    drive_along(me, world, robot, axis, dot(way, robot.facing) / REACTION[int(keeper.blind)])
    return Intent(Action.DRIVE, "side on to the ball", stance.position)


def _radius(keeper: Posture, world: World, shooter: Vec) -> float:
    pitch, goal, blind = world.pitch, our_goal(world.pitch), int(keeper.blind)
    exposed, on_ball = 1.0 - _in_range(pitch, shooter, SHOOTING_RANGE[blind]), nearest_opponent(world, shooter).shirt
    for opponent in world.opponents:
        near = _in_range(pitch, opponent.position, PASSING_RANGE)
        if exposed < near and opponent.shirt != on_ball:
            across = distance(unit(opponent.position - goal), unit(shooter - goal)) / ACROSS
            exposed = max(exposed, near * min(across, 1.0))
    advance = keeper.keeper_blind_advance if keeper.blind else keeper.keeper_advance
    cover = keeper.keeper_blind_cover if keeper.blind else keeper.keeper_cover
    return (advance - exposed * max(advance - cover, 0.0)) * pitch.penalty_area.depth


def _in_range(pitch: Pitch, point: Vec, time: float) -> float:
    """1 if a shot from there is at the goal in that time, fading to 0."""
    return clamp(1.0 - (distance(point, our_goal(pitch)) / pitch.kicker.top_speed - time) / FADE, 0.0, 1.0)


def _stance(pitch: Pitch, threat: Threat, radius: float) -> Stance:
    """On the line that halves the shooter's angle, but for the lean."""
    size, end = pitch.builds[0].size, -pitch.length / 2
    shooter = Vec(max(threat.shooter.x, end + size), threat.shooter.y)
    foot = bisector(pitch, shooter)
    foot += Vec(0.0, threat.lean * (threat.aim - foot.y))
    out = unit(shooter - foot)
    position = foot + out * max(min(radius - foot.y * out.y, abs(shooter - foot) - ROOM * size), size)
    return Stance(Vec(max(position.x, end + 0.75 * size), position.y), left_of(out))
