"""What the positioning keepers share in Oude Elferink, Bidarra and Prakash, "Defensive Positioning
Strategies For A Goalkeeper In The AI World Cup", sections 4.1 to 4.3.

`arc` and `line` take a ball for a shot if it is bound for goal faster than any player, and turn side on for a lob to
the far post. The paper does not say how to choose a dive or treat a dead ball. Here every keeper times its dive by
the body's real reach, and clears a slow ball from its area.
"""

from soccer_brains.geometry import NEVER, Vec, dot, left_of, sign
from soccer_brains.intent import Action, Intent
from soccer_brains.keepers.ball_handling import (
    Keeper,
    can_gather,
    clear,
    dive_or,
    gather,
    goal_bound,
    is_shot,
    passing_close,
)
from soccer_brains.native import setting
from soccer_brains.pitch import Pitch
from soccer_brains.prediction.flight import OUTWARDS, at_goal_line, flight_of, passing, post
from soccer_brains.world import Possession, Robot, World, has_ball

PREDICTION = 5  # Frames.


class Positioning(Keeper):
    keeper_lob_climb: float = setting(0, 30, "a shot that leaves rising faster than this is a lob, in m/s", 2.5)
    shot_seen: bool
    lob: bool


def predicted_ball(world: World) -> Vec:
    return world.ball.position + world.ball.velocity * (PREDICTION * world.pitch.frame)


def under_threat(world: World) -> bool:
    """Whether an attacker with the ball, in our half, faces the penalty area."""
    if world.possession != Possession.THEIRS:
        return False
    pitch, attacker = world.pitch, world.opponents[world.carrier]
    if attacker.position.x > 0.0 or attacker.facing.x > -0.1:
        return False
    aimed_at = attacker.position.y + attacker.facing.y * (attacker.position.x + pitch.length / 2) / -attacker.facing.x
    return abs(aimed_at) < pitch.penalty_area.width / 2


def play_ball(keeper: Positioning, world: World, robot: Robot) -> Intent:
    """Clear, save, gather or block the ball. NONE if there is only a position to take."""
    ball, shot = world.ball, is_shot(world)
    if shot and not keeper.shot_seen:
        keeper.lob = ball.climb > keeper.keeper_lob_climb
    keeper.shot_seen = shot
    if has_ball(world, robot.shirt):
        return clear(world)
    if shot and robot.build.dives:
        return dive_or(world, robot, _brace(keeper, world, robot))
    if can_gather(keeper, world, robot):
        return gather(world, robot)
    if goal_bound(world):
        level = passing(world.pitch, flight_of(ball), robot.position, OUTWARDS)
        if level.time < NEVER:
            return Intent(Action.GUARD, "blocking", level.point)
    return Intent(Action.HOLD, "letting it go by") if passing_close(world, robot) else Intent(Action.NONE)


def _brace(keeper: Positioning, world: World, robot: Robot) -> Intent:
    """Face a shot, unless it is a lob for the far side."""
    aimed_at = at_goal_line(world.pitch, flight_of(world.ball)).point
    if keeper.lob and aimed_at.y * robot.position.y < 0.0:
        return Intent(Action.FACE, "a lob", robot.position + side_to_post(world.pitch, robot, sign(aimed_at.y)))
    return Intent(Action.FACE, "facing the shot", robot.position - world.ball.velocity)


def side_to_post(pitch: Pitch, robot: Robot, side: float) -> Vec:
    """The facing from which a dive goes to just before the post on that side."""
    square = left_of(post(pitch, side) + OUTWARDS * robot.build.size - robot.position)
    return square * sign(dot(square, OUTWARDS))
