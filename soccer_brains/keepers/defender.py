"""The part of the outfield player who works with the keeper: it stands in the way of shots at one post."""

from soccer_brains.geometry import NEVER, Vec, distance, left_of, relative, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.observation import NOBODY, Phase
from soccer_brains.pitch import Pitch, in_our_area, our_goal
from soccer_brains.player import Player
from soccer_brains.skills.drive import steer, stopping_speed
from soccer_brains.world import Possession, Robot, World


def attacked(world: World) -> bool:
    """Whether an opponent has the ball in our half, outside our area."""
    ball = world.ball.position
    in_play = world.phase == Phase.PLAY and world.possession == Possession.THEIRS
    return in_play and ball.x < 0.0 and not in_our_area(world.pitch, ball, 0.0)


def post(pitch: Pitch, side: float) -> Vec:
    return Vec(-pitch.length / 2, side * pitch.goal.width / 2)


def blocking_spot(world: World, side: float, gap: float) -> Vec:
    """`gap` from the ball, just inside the line from it to the post on that side."""
    ball, size = world.ball.position, world.teammates[-1].build.size
    course = unit(post(world.pitch, side) - ball)
    return ball + course * gap + left_of(course) * (side * size / 3)


def choose_defender(world: World, gap: float, spare_tackler: bool) -> int:
    """The outfield teammate nearest to `gap` before the ball. Every player finds the same one."""
    ball = world.ball.position
    wanted = ball + unit(our_goal(world.pitch) - ball) * gap
    chosen, nearest = NOBODY, NEVER
    for mate in world.teammates:
        free = mate.active and not mate.keeper and not (spare_tackler and world.signals[mate.shirt].claim)
        if free and distance(mate.position, wanted) < nearest:
            chosen, nearest = mate.shirt, distance(mate.position, wanted)
    return chosen


def from_lane(world: World, robot: Robot, side: float, gap: float) -> Vec:
    """How far the robot is from the ball along its lane, and how far to the side of the lane."""
    course = unit(post(world.pitch, side) - world.ball.position)
    return relative(robot.position - blocking_spot(world, side, gap), course) + Vec(gap, 0.0)


def block(me: Player, world: World, side: float, gap: float) -> Intent:
    """Get into the lane first, then go up it until `gap` from the ball."""
    robot = world.teammates[me.shirt]
    offset = from_lane(world, robot, side, gap)
    spot = blocking_spot(world, side, max(gap, min(offset.x, gap + 2.0 * abs(offset.y))))
    if in_our_area(world.pitch, spot, 0.0):  # Up to the area's edge, where it cannot be one too many.
        spot = blocking_spot(world, side, 0.5 * gap)
    way = spot - robot.position
    if abs(way) > 0.2 * robot.build.size:
        backwards = relative(way, robot.facing).x < 0.0
        steer(me, world, robot, way, stopping_speed(me, world, robot, abs(way)) * (-1.0 if backwards else 1.0))
    return Intent(Action.DRIVE, "blocking one side", spot)
