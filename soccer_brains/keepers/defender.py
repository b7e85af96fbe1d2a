"""The outfield defender who works with the keeper, by blocking shots at the far post.

Keeper and defender need no messages, since both work out the same player and side from the world.
"""

from soccer_brains.geometry import NEVER, Vec, distance, left_of, relative, sign, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.observation import NOBODY, Phase
from soccer_brains.pitch import in_our_area, our_goal
from soccer_brains.player import Player
from soccer_brains.prediction.flight import post
from soccer_brains.world import Possession, Robot, World, ball_flank, ranked_distance


def attacked(world: World) -> bool:
    """Whether an opponent has the ball in our half, outside our area."""
    ball = world.ball.position
    in_play = world.phase == Phase.PLAY and world.possession == Possession.THEIRS
    return in_play and ball.x < 0.0 and not in_our_area(world.pitch, ball, 0.0)


def near_side(world: World) -> float:
    """The keeper's corner: the ball's side or, with the ball between the posts, the side that it stands on."""
    keeper, ball = world.teammates[0], world.ball.position
    committed = abs(keeper.position.y) > keeper.build.size / 2 and abs(ball.y) < world.pitch.goal.width / 2
    return sign(keeper.position.y) if committed else ball_flank(world)


def choose_defender(world: World, ball: Vec, gap: float) -> int:
    """The outfield teammate nearest to the point `gap` in front of the ball, except one that is tackling."""
    wanted = ball + unit(our_goal(world.pitch) - ball) * gap
    chosen, nearest = NOBODY, NEVER
    for mate in world.teammates:
        free = mate.active and not mate.keeper and not world.signals[mate.shirt].claim
        if free and ranked_distance(mate, wanted) < nearest:
            chosen, nearest = mate.shirt, ranked_distance(mate, wanted)
    return chosen


def _to_far_post(world: World, ball: Vec) -> Vec:
    return unit(post(world.pitch, -near_side(world)) - ball)


def _in_lane(world: World, ball: Vec, gap: float) -> Vec:
    """The point `gap` from the ball, just inside the line from it to the far post."""
    course, inside = _to_far_post(world, ball), -near_side(world) * world.teammates[-1].build.size / 3
    return ball + course * gap + left_of(course) * inside


def from_lane(world: World, ball: Vec, robot: Robot) -> Vec:
    """How far the robot is from the ball along that lane, and how far to the side of it."""
    return relative(robot.position - _in_lane(world, ball, 0.0), _to_far_post(world, ball))


def take_far_angle(me: Player, world: World, ball: Vec, gap: float) -> Intent:
    """The chosen defender gets into the lane, then goes up it until `gap` from the ball. Others get NONE."""
    if me.signal.claim or choose_defender(world, ball, gap) != me.shirt:
        return Intent(Action.NONE)
    robot = world.teammates[me.shirt]
    offset = from_lane(world, ball, robot)
    spot = _in_lane(world, ball, max(gap, min(offset.x, gap + 2.0 * abs(offset.y))))
    if in_our_area(world.pitch, spot, 0.0):  # One defender too many in the area would be a foul.
        spot = _in_lane(world, ball, 0.5 * gap)
    there = distance(spot, robot.position) <= 0.2 * robot.build.size
    return Intent(Action.HOLD if there else Action.DASH, "blocking the far angle", spot)
