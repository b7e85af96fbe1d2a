"""The keepers, for a robot that can only push. Each waits where its namesake does, side on to the play,
slides into the ball's way and spins it clear."""

from soccer_brains.geometry import Vec, clamp, distance, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.keepers.arc import Arc, arc_spot
from soccer_brains.keepers.ball_handling import Keeper
from soccer_brains.keepers.basic import centre_spot
from soccer_brains.keepers.line import Line, line_spot
from soccer_brains.keepers.positioning import predicted_ball
from soccer_brains.keepers.teamwork import Teamwork, corner_spot, far_angle_covered
from soccer_brains.observation import Phase
from soccer_brains.pitch import in_our_area
from soccer_brains.player import Player, Stateless
from soccer_brains.prediction.flight import bisector
from soccer_brains.skills.pushing.drive import ACROSS
from soccer_brains.skills.pushing.flick import flick_rate
from soccer_brains.world import Robot, World, ball_flank, has_ball, nearest_opponent

# Lengths are in body sizes.
CLEARANCE = 0.7  # The keeper keeps this far from the goal line, to pass the posts and have room to spin,
INSIDE = 0.25  # and this far inside them.
SHADOW = 2.0  # The nearer than this the ball is, the more it keeps level with it.
WARNING = 1.0  # The keeper goes to meet a ball that will cross its line this soon, in s.
SLOW = 0.3  # A ball slower than this share of its top speed is one to push away,
SAFE = 2.5  # if every opponent is this much further from it.


def keep_centre(keeper: Keeper, me: Player, world: World) -> Intent:
    return block(me, world, centre_spot(me, world))


def keep_arc(keeper: Arc, me: Player, world: World) -> Intent:
    return block(me, world, arc_spot(keeper, world))


def keep_line(keeper: Line, me: Player, world: World) -> Intent:
    return block(me, world, line_spot(keeper, world, 0.0, predicted_ball(world)))


def keep_corner(keeper: Teamwork, me: Player, world: World) -> Intent:
    if far_angle_covered(keeper, world):
        return block(me, world, corner_spot(keeper, world))
    return keep_line(keeper, me, world)


def keep_bisector(_: Stateless, me: Player, world: World) -> Intent:
    """`predictive` and `trees` wait on the line that halves the ball's angle between the posts."""
    pitch, ball = world.pitch, world.ball.position
    behind, depth = bisector(pitch, ball).y, CLEARANCE * world.teammates[0].build.size
    across = behind + (ball.y - behind) * depth / max(ball.x + pitch.length / 2, depth)
    return block(me, world, Vec(depth - pitch.length / 2, across))


def block(me: Player, world: World, spot: Vec) -> Intent:
    """Deal with a ball that is coming or has come; until then, wait at the spot."""
    robot, ball = world.teammates[me.shirt], world.ball.position
    line = max(spot.x, CLEARANCE * robot.build.size - world.pitch.length / 2)
    if world.phase != Phase.PLAY and has_ball(world, me.shirt):
        return Intent(Action.INTERCEPT, "taking the goal kick", ball)
    in_front = ball.x > robot.position.x - 0.25 * robot.build.size
    rate = flick_rate(me, world, robot, unit(Vec(1.0, 0.5 * ball_flank(world)))) if in_front else 0.0
    if rate != 0.0:
        return Intent(Action.SPIN, "spinning it clear", ball, speed=rate)
    slow = _slow_in_area(world, robot)
    if slow and ball.x > line + robot.build.reach:
        return Intent(Action.INTERCEPT, "pushing it clear", ball)
    target = Vec(line, ball.y if slow else _in_the_way(world, robot, Vec(line, spot.y)))
    return Intent(Action.SLIDE, "sweeping it off the line" if slow else "blocking", target, facing=ACROSS)


def _in_the_way(world: World, robot: Robot, spot: Vec) -> float:
    """Where to be on the line through the spot."""
    ball, size = world.ball, robot.build.size
    gap, widest = max(ball.position.x - spot.x - robot.build.reach, 0.0), world.pitch.goal.width / 2 - INSIDE * size
    if 0.0 < gap < -ball.velocity.x * WARNING:
        return clamp(ball.position.y + ball.velocity.y * (gap / -ball.velocity.x), -widest, widest)
    return clamp(spot.y + (ball.position.y - spot.y) * max(0.0, 1.0 - gap / (SHADOW * size)), -widest, widest)


def _slow_in_area(world: World, robot: Robot) -> bool:
    """Whether the ball is slow and safe to go for in our area, or all but dead there."""
    ball, build = world.ball.position, robot.build
    lead = distance(nearest_opponent(world, ball).position, ball) - distance(robot.position, ball)
    slow = build.top_speed * (SLOW if lead > SAFE * build.size else SLOW / 3)
    return in_our_area(world.pitch, ball, 0.0) and abs(world.ball.velocity) < slow
