"""Playing the ball without a kicker or a dribbler, by model-predictive control.

Every few frames the robot rolls out its manoeuvre again, with some variations of it and some new ones, and goes on
with the best. So a stochastic search runs for as long as the robot is after the ball.
"""

from soccer_brains.geometry import NEVER, Vec, clamp, sign, within
from soccer_brains.native.rng import uniform
from soccer_brains.player import Player
from soccer_brains.prediction.motion import ball_roll, interception_time, position_at
from soccer_brains.prediction.sprint import tempo
from soccer_brains.skills.pushing.manoeuvre import control, motion_of
from soccer_brains.skills.pushing.penalty import take_short_penalty
from soccer_brains.skills.pushing.planner import Planner, survey
from soccer_brains.skills.pushing.rollout import HORIZON, Outcome, roll_out
from soccer_brains.skills.pushing.sampling import new_manoeuvre, variation_of
from soccer_brains.skills.pushing.steering import command_wheels
from soccer_brains.world import Robot, World

PATIENCE = 0.22  # The robot searches again after this share of the time to its next touch,
LATEST = 0.2  # but after at most this time, in s,
SOONEST = 0.05  # and at least this,
SOONEST_AT_GOAL = 0.03  # or this
AT_GOAL = 0.35  # within this share of the pitch's length from a goal.
ROLLOUTS = 8  # A search has this many rollouts, twice as many if there is no plan, thrice for a ball with a target,
SET_PIECE = 20  # or this many times as many at a whistle.
NEW = 0.68  # The share of them that are new manoeuvres.
DETOUR = 0.35  # A rollout is given up if it is this much later at the ball than the best, in the time of `tempo`.
HYSTERESIS = 0.012  # Another manoeuvre must be better by this, in goals.


def push(planner: Planner, me: Player, world: World, robot: Robot) -> None:
    pitch, age = world.pitch, world.time - planner.planned_at
    stale = world.whistle or planner.plan.pace == 0.0 or not 0.0 <= age < planner.interval + 3.0 * pitch.frame
    if not take_short_penalty(planner, world, robot) and (stale or age > planner.interval):
        _search(planner, me, world, robot, stale)
    command_wheels(me, world, robot, control(pitch, robot.build, planner.plan, motion_of(world, robot), world.time))


def _search(planner: Planner, me: Player, world: World, robot: Robot, stale: bool) -> None:
    survey(planner, me, world, robot)
    planner.planned_at, path = world.time, ball_roll(world)
    time = min(interception_time(robot, path), HORIZON)
    best, meeting = Outcome(-NEVER, NEVER), position_at(path, time)
    detour = NEVER if world.whistle or planner.aimed else DETOUR * tempo(world)
    for index in range(ROLLOUTS * (SET_PIECE if world.whistle else 3 if planner.aimed else 2 if stale else 1)):
        if index == 0 and not stale:
            plan = planner.plan
        elif (stale and index < 1.5 * ROLLOUTS) or uniform(me.rng) < NEW:
            plan = new_manoeuvre(planner, me.rng, world, robot, meeting, time)
        else:
            plan = variation_of(me.rng, world, robot, planner.plan)
        outcome = roll_out(planner, world, robot, plan, best.struck + detour)
        if outcome.worth > best.worth:
            best, planner.plan = Outcome(outcome.worth + HYSTERESIS * (index == 0), outcome.struck), plan
    goal = Vec(sign(meeting.x) * world.pitch.length / 2, 0.0)
    soonest = SOONEST_AT_GOAL if within(meeting, goal, AT_GOAL * world.pitch.length) else SOONEST
    planner.interval = clamp(PATIENCE * best.struck, soonest, LATEST)
