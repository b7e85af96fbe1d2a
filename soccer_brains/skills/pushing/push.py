"""Playing the ball without a kicker or a dribbler, by model-predictive control.

Every few frames the robot rolls out its manoeuvre again, with some variations of it and some new ones, and goes on
with the best. So a stochastic search runs for as long as the robot is after the ball.
"""

from soccer_brains.geometry import NEVER, Vec, clamp, dot, left_of, polar, rotated, sign, unit
from soccer_brains.native.rng import Rng, uniform
from soccer_brains.pitch import on_pitch
from soccer_brains.player import Player
from soccer_brains.prediction.motion import ball_roll, interception_time, position_at
from soccer_brains.skills.pushing.manoeuvre import Manoeuvre, control, motion_of
from soccer_brains.skills.pushing.penalty import take_short_penalty
from soccer_brains.skills.pushing.planner import Planner, survey
from soccer_brains.skills.pushing.rollout import CARRY, HORIZON, score
from soccer_brains.skills.pushing.steering import command_wheels
from soccer_brains.world import Robot, World

REPLAN = 0.025  # The robot searches again in the first frame after this time, in s,
ROLLOUTS = 8  # with this many rollouts, or three times as many if it has no plan.
SET_PIECE = 60  # At a whistle it takes this many times as many.
NEW = 0.5  # The share of them that are new manoeuvres.
WAYPOINTS = 0.25  # The share of the new ones that have a waypoint,
SPINS = 0.3  # and of those that spin.
LATE_SPINS = 0.3  # The share of the spins that come after carrying the ball.
GENTLEST = 0.2  # The least `gain`.
HYSTERESIS = 0.006  # Another manoeuvre must be better by this, in goals.


def push(planner: Planner, me: Player, world: World, robot: Robot) -> None:
    pitch, age = world.pitch, world.time - planner.planned_at
    stale = world.whistle or planner.plan.pace == 0.0 or not 0.0 <= age < 3.0 * REPLAN
    if not take_short_penalty(planner, world, robot) and (stale or age > REPLAN):
        _search(planner, me, world, robot, stale)
    command_wheels(me, world, robot, control(pitch, robot.build, planner.plan, motion_of(world, robot), world.time))


def _search(planner: Planner, me: Player, world: World, robot: Robot, stale: bool) -> None:
    survey(planner, me, world, robot)
    planner.planned_at, path = world.time, ball_roll(world)
    time = min(interception_time(robot, path), HORIZON)
    best, meeting = -NEVER, position_at(path, time)
    for index in range(ROLLOUTS * (SET_PIECE if world.whistle else 3 if stale else 1)):
        if index == 0 and not stale:
            plan = planner.plan
        elif (stale and index < 2 * ROLLOUTS) or uniform(me.rng) < NEW:
            plan = _drawn(planner, me.rng, world, robot, meeting, time)
        else:
            plan = _varied(me.rng, world, robot, planner.plan)
        worth = score(planner, world, robot, plan) + (HYSTERESIS if index == 0 else 0.0)
        if worth > best:
            best, planner.plan = worth, plan


def _spread(rng: Rng) -> float:
    """A random number between -1 and 1, most often near 0."""
    return uniform(rng) - uniform(rng)


def _drawn(planner: Planner, rng: Rng, world: World, robot: Robot, meeting: Vec, time: float) -> Manoeuvre:
    """A new manoeuvre, for a ball that the robot can first reach at that place and time."""
    pitch, build, bearing, kind = world.pitch, robot.build, unit(meeting - robot.position), uniform(rng)
    if kind < 0.45 and planner.aimed:
        course = unit(planner.aim - meeting)
    elif kind < 0.45:
        course = unit(Vec(pitch.length / 2, (uniform(rng) - 0.5) * pitch.goal.width) - meeting)
    elif kind < 0.8:
        course = rotated(bearing, polar(1.2 * _spread(rng)))
    elif pitch.length / 2 - abs(meeting.x) < 1.5 * build.size:
        course = rotated(Vec(0.0, -sign(meeting.x * meeting.y)), polar(0.6 * _spread(rng)))
    else:
        course = polar(1.5 * _spread(rng))
    face = sign(dot(robot.facing, bearing) + robot.speed / build.top_speed + 1.2 * _spread(rng))
    waypoint, waypoint_face, until = meeting, face, -NEVER
    if uniform(rng) < WAYPOINTS:
        behind = course * (1.0 + 3.0 * uniform(rng)) + left_of(course) * (2.0 * _spread(rng))
        waypoint = on_pitch(pitch, meeting - behind * build.size, build.radius)
        way = waypoint - robot.position
        waypoint_face = sign(dot(robot.facing, unit(way)) + robot.speed / build.top_speed + 0.5 * _spread(rng))
        face = waypoint_face * sign(dot(unit(way), course) + 0.3 + 0.5 * _spread(rng))
        until = world.time + (0.3 + 0.9 * uniform(rng)) * (2.0 * abs(way) / build.acceleration) ** 0.5
    spin, spin_from, offset = 0.0, NEVER, 0.3 * build.size * _spread(rng)
    if uniform(rng) < SPINS:
        spin = (2.0 * uniform(rng) - 1.0) * 2.0 * build.top_speed / build.axle
        spin_from, offset = world.time + 0.4 * _spread(rng) + time * uniform(rng), offset * 3.0
        if uniform(rng) < LATE_SPINS:  # It carries the ball first.
            spin_from, offset = world.time + time + CARRY * uniform(rng), offset / 3.0
    pace = build.top_speed * min(0.2 + 2.0 * uniform(rng), 1.0)
    gain = GENTLEST + (1.0 - GENTLEST) * uniform(rng)
    curl, lead, spin_range = 0.8 * uniform(rng), 1.0 + 0.6 * _spread(rng), build.reach * (1.1 + uniform(rng))
    return Manoeuvre(
        face, course, offset, curl, lead, pace, gain, waypoint, waypoint_face, until, spin, spin_from, spin_range
    )


def _varied(rng: Rng, world: World, robot: Robot, plan: Manoeuvre) -> Manoeuvre:
    """The manoeuvre with its numbers changed, by a little or a lot."""
    build, scale, spin, spin_from = robot.build, uniform(rng), plan.spin, plan.spin_from
    if uniform(rng) < 0.15:
        spin = _spread(rng) * 2.0 * build.top_speed / build.axle
        spin_from = NEVER if spin_from < NEVER / 2 else world.time + 0.5 * uniform(rng)
    return Manoeuvre(
        plan.face,
        rotated(plan.course, polar(0.5 * scale * _spread(rng))),
        plan.offset + 0.3 * build.size * scale * _spread(rng),
        clamp(plan.curl + 0.3 * scale * _spread(rng), 0.0, 0.9),
        plan.lead + 0.3 * scale * _spread(rng),
        clamp(plan.pace * (1.0 + 0.5 * scale * _spread(rng)), 0.1 * build.top_speed, build.top_speed),
        clamp(plan.gain + 0.3 * scale * _spread(rng), GENTLEST, 1.0),
        plan.waypoint + Vec(_spread(rng), _spread(rng)) * (build.size * scale),
        plan.waypoint_face,
        plan.waypoint_until + 0.2 * scale * _spread(rng),
        spin * (1.0 + 0.5 * scale * _spread(rng)),
        spin_from + 0.1 * scale * _spread(rng),
        plan.spin_range * (1.0 + 0.3 * scale * _spread(rng)),
    )
