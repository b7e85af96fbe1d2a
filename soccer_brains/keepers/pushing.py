"""The keepers, for a robot that can only push. Each waits where its namesake does, side on to the play,
slides into the ball's way, and clears it when it can."""

from soccer_brains.geometry import TINY, Vec, clamp, cross, dot, left_of, sign, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.keepers.arc import Arc, arc_spot
from soccer_brains.keepers.ball_handling import Keeper
from soccer_brains.keepers.basic import centre_spot
from soccer_brains.keepers.clearing import clear_area
from soccer_brains.keepers.line import Line, line_spot
from soccer_brains.keepers.positioning import predicted_ball
from soccer_brains.keepers.teamwork import Teamwork, corner_spot, far_angle_covered
from soccer_brains.player import Player, Stateless
from soccer_brains.prediction.flight import bisector
from soccer_brains.prediction.sprint import ball_after, first_opponent
from soccer_brains.skills.pushing.drive import ACROSS
from soccer_brains.skills.pushing.steering import spare_thrust
from soccer_brains.world import World

# Lengths are in body sizes, and times in seconds.
CLEARANCE = 0.62  # The keeper keeps this far from the goal line, or a quick opponent would wedge it off the wall,
ADVANCE = 0.35  # and this much further where robots have no `spare_thrust`.
INSIDE = 0.3  # It keeps this far inside the posts.
TIGHT = 0.6  # It meets a ball that comes along the end wall this far from that wall,
OUTSIDE = 1.05  # and this far outside the post.
END_WALL_LANE = 1.8  # It does so for a ball this near that wall, which has yet to pass it
NARROWEST = 0.4  # or to come within this share of the goal's half-width from the middle.
SHADOW = 1.0  # The nearer than this the ball is, the more it keeps level with it.
FRONT = 0.3  # It meets a shot this far before its centre,
SLACK = 0.35  # and no further than this to one side.
EFFORT = 0.45  # It counts on this share of its acceleration, so it commits itself to a shot only when it must.
PREVIEW = 0.15  # `predictive` stands for where the ball will be this soon.
FOLLOW_THROUGH = 0.1  # An opponent goes on speeding up for this long as it pushes the ball,
DRIFT = 0.5  # which keeps this share of its speed across the push.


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


def keep_ahead(_: Stateless, me: Player, world: World) -> Intent:
    """`predictive` and `trees` halve the ball's angle between the posts, and read the next opponent's run-up."""
    shirt, touch = first_opponent(world)
    opponent, line, ball = world.opponents[shirt], _goal_line(world), ball_after(world, min(touch.time, PREVIEW))
    behind, course, build = bisector(world.pitch, ball), unit(touch.point - opponent.position), opponent.build
    across = behind.y + (ball.y - behind.y) * (line - behind.x) / max(ball.x - behind.x, line - behind.x)
    spot = _level_if_near(world, Vec(line, across), ball)
    speed = max(dot(opponent.velocity, course), 0.0) + build.acceleration * (touch.time + FOLLOW_THROUGH)
    shot = course * min(speed, build.top_speed) + left_of(course) * (DRIFT * cross(course, touch.velocity))
    lean = _in_reach(world, spot, touch.point, shot, touch.time) - spot
    return _keep(me, world, spot + lean * dot(opponent.facing, course) ** 2)


def block(me: Player, world: World, spot: Vec) -> Intent:
    """Deal with a ball that is coming or has come; until then, wait at the spot."""
    return _keep(me, world, _level_if_near(world, Vec(max(spot.x, _goal_line(world)), spot.y), world.ball.position))


def _keep(me: Player, world: World, spot: Vec) -> Intent:
    intent = clear_area(me, world, spot.x)
    if intent.action != Action.NONE:
        return intent
    pitch, ball, size = world.pitch, world.ball.position, world.teammates[me.shirt].build.size
    post = pitch.goal.width / 2
    outside = clamp(world.teammates[me.shirt].position.y * sign(ball.y) + size / 2, NARROWEST * post, post)
    if ball.x < END_WALL_LANE * size - pitch.length / 2 and abs(ball.y) > outside:
        # At the post, an opponent would ram keeper and ball in.
        spot = Vec(TIGHT * size - pitch.length / 2, sign(ball.y) * (post + OUTSIDE * size))
        return Intent(Action.SLIDE, "closing the end wall", spot, facing=ACROSS)
    spot = _in_reach(world, spot, ball, world.ball.velocity, 0.0)
    return Intent(Action.SLIDE, "blocking", spot, facing=ACROSS)


def _goal_line(world: World) -> float:
    build = world.teammates[0].build
    return (CLEARANCE + ADVANCE * (1.0 - spare_thrust(build))) * build.size - world.pitch.length / 2


def _between_posts(world: World, across: float) -> float:
    widest = world.pitch.goal.width / 2 - INSIDE * world.teammates[0].build.size
    return clamp(across, -widest, widest)


def _level_if_near(world: World, spot: Vec, ball: Vec) -> Vec:
    build = world.teammates[0].build
    nearness = clamp(1.0 - (ball.x - spot.x - build.reach) / (SHADOW * build.size), 0.0, 1.0)
    return Vec(spot.x, _between_posts(world, spot.y + (ball.y - spot.y) * nearness))


def _in_reach(world: World, spot: Vec, ball: Vec, velocity: Vec, delay: float) -> Vec:
    """The nearest place on the spot's line from which the keeper can stop a ball that sets off after `delay`."""
    build = world.teammates[0].build
    gap = ball.x - spot.x - FRONT * build.size
    if gap <= 0.0 or velocity.x > -TINY:
        return spot
    time = gap / -velocity.x
    crossing = _between_posts(world, ball.y + velocity.y * time)
    slack = SLACK * build.size + EFFORT * build.acceleration * (delay + time) ** 2 / 2
    return Vec(spot.x, clamp(spot.y, crossing - slack, crossing + slack))
