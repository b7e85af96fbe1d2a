"""What keepers share: reading a shot, diving at it, and gathering and clearing the ball."""

from soccer_brains.geometry import NEVER, Vec, cross, dot, relative, sign, unit, within
from soccer_brains.intent import Action, Intent
from soccer_brains.keepers.reach import Attempt, Stance, at_dive_plane, best_dive, diving_gap
from soccer_brains.native import Record, setting
from soccer_brains.observation import NOBODY
from soccer_brains.pitch import Dive, in_our_area
from soccer_brains.prediction.flight import at_goal_line, flight_of
from soccer_brains.prediction.motion import ball_roll, interception_time, position_at
from soccer_brains.world import Possession, Robot, World

CLOSE_TIME = 0.3  # A fast ball is close when it is this many seconds away.
NEAR = 2.5  # A ball is near within this many body sizes.
APPROACH_SPEED = 0.4  # The keeper's speed onto the ball, as a share of its top speed.


class Keeper(Record):
    keeper_gather_speed: float = setting(0, 10, "the keeper comes for a ball slower than this, in m/s", 1.5)


def goal_bound(world: World) -> bool:
    """Whether a loose ball is rolling or flying between our posts, or just past them."""
    if world.possession != Possession.LOOSE:
        return False
    pitch = world.pitch
    at_line = at_goal_line(pitch, flight_of(world.ball))
    return at_line.time < NEVER and abs(at_line.point.y) < pitch.goal.width / 2 + pitch.ball.radius


def is_shot(world: World) -> bool:
    """The paper's test: a ball bound for goal, faster than any player."""
    return abs(world.ball.velocity) > world.opponents[-1].build.top_speed and goal_bound(world)


def stance_of(robot: Robot) -> Stance:
    return Stance(robot.position, robot.facing)


def timed_dive(world: World, robot: Robot) -> Attempt:
    """The best dive at the ball, with its gap. The dive is NONE for as long as a later start would do as well."""
    pitch, build = world.pitch, robot.build
    at = at_dive_plane(pitch, build, stance_of(robot), flight_of(world.ball))
    if at.time == NEVER:
        return Attempt(pitch.goal.width)
    left = cross(robot.facing, at.point - robot.position)
    later = diving_gap(pitch, build, at.time - pitch.frame, left, at.height)
    if at.time > pitch.diving.push_end + pitch.frame:
        return Attempt(later)
    now = best_dive(pitch, build, at.time, left, at.height)
    return now if now.gap < later else Attempt(later)


def dive_or(world: World, robot: Robot, waiting: Intent) -> Intent:
    """The best dive at a shot when its time has come; until then, `waiting`."""
    dive = timed_dive(world, robot).dive
    return waiting if dive == Dive.NONE else Intent(Action.DIVE, "a shot", world.ball.position, dive=dive)


def can_gather(keeper: Keeper, world: World, robot: Robot) -> bool:
    """Whether the keeper can reach a slow ball inside our area."""
    if world.possession == Possession.OURS or not in_our_area(world.pitch, world.ball.position, robot.build.size):
        return False
    path = ball_roll(world)
    meeting = position_at(path, interception_time(robot, path))
    reachable = in_our_area(world.pitch, meeting, 0.0) or ball_is_near(world, robot)
    return reachable and abs(world.ball.velocity) < keeper.keeper_gather_speed


def passing_close(world: World, robot: Robot) -> bool:
    """Whether a fast, loose ball is so near that a turn could flick it in."""
    speed = abs(world.ball.velocity)
    fast = world.possession == Possession.LOOSE and speed > robot.build.top_speed
    return fast and within(world.ball.position, robot.position, CLOSE_TIME * speed)


def ball_is_near(world: World, robot: Robot) -> bool:
    """Whether a loose ball in our area is so near that any run might knock it in."""
    ball, near = world.ball.position, NEAR * robot.build.size
    loose = world.possession == Possession.LOOSE and robot.build.dribbles
    return loose and within(ball, robot.position, near) and in_our_area(world.pitch, ball, robot.build.size)


def gather(world: World, robot: Robot) -> Intent:
    """Go for the ball. Once it is near, turn to it on the spot and take it gently."""
    ball = world.ball
    if not ball_is_near(world, robot):
        return Intent(Action.INTERCEPT, "gathering", ball.position)
    soon = ball.position + ball.velocity * (2.0 * world.pitch.frame)
    way = soon - robot.position
    ready = dot(robot.facing, unit(way)) > 0.85 and ball.height < world.pitch.ball.radius
    pace = max(0.0, dot(ball.velocity, unit(way))) + APPROACH_SPEED * robot.build.top_speed
    return Intent(Action.STEER, "taking the ball", soon, speed=pace if ready else 0.0, dribble=True)


def clear(world: World) -> Intent:
    """A lofted kick up the flank that the ball is on, or the other if an opponent blocks that."""
    pitch, ball = world.pitch, world.ball.position
    target = Vec(0.1 * pitch.length, 0.3 * pitch.width * sign(ball.y))
    for opponent in world.opponents:
        offset = relative(opponent.position - ball, unit(target - ball))
        if 0.0 < offset.x < 0.1 * pitch.length and abs(offset.y) < 1.5 * opponent.build.size:
            target = Vec(target.x, -target.y)
            break
    return Intent(Action.PASS, "clearing", target, NOBODY, 0.85 * pitch.kicker.top_speed, 0.6 * pitch.kicker.top_loft)
