"""The manoeuvres that a search tries."""

from soccer_brains.geometry import NEVER, Vec, clamp, dot, left_of, polar, rotated, sign, unit
from soccer_brains.native.rng import Rng, uniform
from soccer_brains.pitch import on_pitch
from soccer_brains.skills.pushing.manoeuvre import Manoeuvre
from soccer_brains.skills.pushing.planner import Planner
from soccer_brains.skills.pushing.rollout import CARRY
from soccer_brains.skills.pushing.steering import spare_thrust
from soccer_brains.world import Robot, World

ON_TARGET = 0.35  # The share of new manoeuvres whose course is to the goal or the target,
DIRECT = 0.36  # whose course is about the way that the robot comes,
WAYPOINTS = 0.1  # that have a waypoint,
SPINS = 0.25  # and that spin.
LATE_SPINS = 0.3  # The share of the spins that come after carrying the ball.
SLOWEST = 0.6  # The least `pace` of a new one, as a share of the top speed,
SLOWEST_AIMED = 0.1  # and for a ball that is to stop at a target.
GENTLEST = 0.6  # The least `gain`, with a `spare_thrust` of 1.
VARIATION = 1.8  # The scale of the largest variation.


def _spread(rng: Rng) -> float:
    """A random number between -1 and 1, most often near 0."""
    return uniform(rng) - uniform(rng)


def new_manoeuvre(planner: Planner, rng: Rng, world: World, robot: Robot, meeting: Vec, time: float) -> Manoeuvre:
    """A new manoeuvre, for a ball that the robot can first reach at that place and time."""
    pitch, build, bearing, kind = world.pitch, robot.build, unit(meeting - robot.position), uniform(rng)
    if kind < ON_TARGET * (planner.aimed + planner.offering / 2):
        course = unit(planner.aim - meeting)
    elif kind < ON_TARGET:
        course = unit(Vec(pitch.length / 2, (uniform(rng) - 0.5) * pitch.goal.width) - meeting)
    elif kind < ON_TARGET + DIRECT:
        course = rotated(bearing, polar(1.2 * _spread(rng)))
    elif pitch.length / 2 - abs(meeting.x) < 1.5 * build.size:
        course = rotated(Vec(0.0, -sign(meeting.x * meeting.y)), polar(0.6 * _spread(rng)))
    else:
        course = polar(1.5 * _spread(rng))
    face = sign(dot(robot.facing, bearing) + robot.speed / build.top_speed + 0.7 * _spread(rng))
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
    pace = build.top_speed * min((SLOWEST_AIMED if planner.aimed else SLOWEST) + 2.0 * uniform(rng), 1.0)
    gain = 1.0 - (1.0 - GENTLEST * spare_thrust(build)) * uniform(rng)
    curl, lead, spin_range = 0.65 * uniform(rng), 1.0 + 0.65 * _spread(rng), build.reach * (1.1 + uniform(rng))
    return Manoeuvre(
        face, course, offset, curl, lead, pace, gain, waypoint, waypoint_face, until, spin, spin_from, spin_range
    )


def variation_of(rng: Rng, world: World, robot: Robot, plan: Manoeuvre) -> Manoeuvre:
    """The manoeuvre with its numbers changed, by a little or a lot."""
    build, scale, spin, spin_from = robot.build, VARIATION * uniform(rng), plan.spin, plan.spin_from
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
        clamp(plan.gain + 0.3 * scale * _spread(rng), GENTLEST * spare_thrust(build), 1.0),
        plan.waypoint + Vec(_spread(rng), _spread(rng)) * (build.size * scale),
        plan.waypoint_face,
        plan.waypoint_until + 0.2 * scale * _spread(rng),
        spin * (1.0 + 0.5 * scale * _spread(rng)),
        spin_from + 0.1 * scale * _spread(rng),
        plan.spin_range * (1.0 + 0.3 * scale * _spread(rng)),
    )
