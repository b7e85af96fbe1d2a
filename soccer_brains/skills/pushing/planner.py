"""What a pushing robot remembers of its plan, and what it works out once for all the rollouts of a search."""

from soccer_brains.geometry import NEVER, ORIGIN, Vec
from soccer_brains.intent import Action
from soccer_brains.native import Record
from soccer_brains.observation import NOBODY
from soccer_brains.pitch import in_their_area
from soccer_brains.player import Player
from soccer_brains.prediction.motion import ball_roll, interception_time
from soccer_brains.skills.pushing.bounds import barred
from soccer_brains.skills.pushing.manoeuvre import Manoeuvre
from soccer_brains.skills.pushing.others import Keeper, keeper_of
from soccer_brains.world import Robot, World


class Planner(Record):
    plan: Manoeuvre
    planned_at: float
    interval: float  # The time from then to the next search.
    rehearsed_until: float  # The plan is a set piece's, and stands until then.
    aimed: bool  # The ball is to go to `aim`, and not into their goal.
    offering: bool  # It may go to either, since a teammate waits at `aim`.
    aim: Vec
    barred_ahead: bool  # The robot would be one too many in their area,
    barred_behind: bool  # or in ours.
    keeper: Keeper
    rival_time: float  # How soon an opponent can be at the ball.
    ball_was: Vec  # Where the ball last was while it moved,
    still_since: float  # and when.
    astray_for: float  # For how long the ball has seemed to be away from `ball_was`.


def survey(planner: Planner, me: Player, world: World, robot: Robot) -> None:
    """Their keeper is whoever stands in goal, since a league team may give that job to any shirt."""
    pitch, path, nearest = world.pitch, ball_roll(world), NEVER
    planner.aim = me.intent.target
    planner.aimed = me.intent.action != Action.INTERCEPT and not in_their_area(pitch, planner.aim, 0.0)
    planner.offering = me.intent.action == Action.PASS and me.intent.other != NOBODY and me.intent.speed == 0.0
    planner.aimed = planner.aimed and not planner.offering
    planner.barred_ahead, planner.barred_behind = barred(world, robot, 1.0), barred(world, robot, -1.0)
    planner.rival_time, planner.keeper = NEVER, Keeper(NOBODY, ORIGIN, 0.0, 0.0, False)
    for opponent in world.opponents:
        at = opponent.position
        if in_their_area(pitch, at, 0.0) and abs(at.y) < nearest:
            planner.keeper, nearest = keeper_of(world, opponent), abs(at.y)
    for opponent in world.opponents:
        in_goal = opponent.shirt == planner.keeper.shirt and not planner.keeper.charging
        if not in_goal or in_their_area(pitch, world.ball.position, 0.0):
            planner.rival_time = min(planner.rival_time, interception_time(opponent, path))
