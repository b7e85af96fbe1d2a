"""How the predictive keeper stops a ball that is going in, by model-predictive control.

It tries a run to each of several points on the ball's path, with a jump where the ball is high. It rolls each run out
with the motor model, and starts on the one that meets the ball most squarely. It dives only if none does.
"""

from typing import NamedTuple

from soccer_brains.geometry import (
    NEVER,
    TINY,
    Vec,
    clamp,
    cross,
    dot,
    left_of,
    polar,
    relative,
    rotated,
    sign,
    unit,
)
from soccer_brains.intent import Action, Intent
from soccer_brains.keepers.ball_handling import timed_dive
from soccer_brains.keepers.reach import GLANCING, rise
from soccer_brains.keepers.steering import drive_along, speed_to_cover, speed_to_stop
from soccer_brains.native import Record, value
from soccer_brains.observation import Command
from soccer_brains.pitch import GRAVITY, Dive, Pitch
from soccer_brains.player import Player
from soccer_brains.prediction.flight import Crossing, Flight, at_goal_line, going_in, passing
from soccer_brains.prediction.loose_ball import ROLLING
from soccer_brains.prediction.motors import motor_step
from soccer_brains.world import Robot, World

LONGEST_ROLLOUT = 1.2  # In s.
RETREATS = (0.0, 1.0, -1.0, 2.5, 4.5, 7.0)  # The points to try, down the path from the nearest, in body sizes.
NEIGHBOURS = (Vec(0.0, 0.4), Vec(0.0, -0.4), Vec(0.5, 0.0), Vec(-0.5, 0.0), Vec(0.0, 0.2), Vec(0.0, -0.2))
BLOCKS = (0.7, 0.95)  # Other values of `Run.block` to try.
SLACK = 0.4  # A keeper this far short of the ball's line still blocks it, in body sizes.
SOLID = -1.9  # A block with this gap needs no better, in ball radii.
FAIR = -0.75  # The same during a wind-up: more haste would carry the keeper past a lob.
GLANCE = 2.4  # What a miss, or a deflection into the goal, adds to the gap, in ball radii.
RECOVERY = 1.0  # The keeper can stop a deflection that takes longer than this to go in, in s.
STEADY = 0.3  # It dives only when slower than this share of its top speed.


@value
class Run(NamedTuple):
    point: Vec  # On or beside the ball's path.
    turns: bool  # Otherwise the keeper drives straight.
    stops: bool  # It gets there as soon as it can, and stops. Otherwise it passes there just in time.
    block: float = 0.88  # It jumps to meet a high ball at this share of its height.


class Save(Record):
    """The shot that the keeper is to stop, and its plan."""

    flight: Flight
    delay: float  # Until the ball sets off.
    run: Run
    gap: float  # Between ball and keeper when they meet, by the run's rollout.
    planned_at: int  # The frame.
    model: Robot  # The keeper in a rollout.


def behind(robot: Robot, flight: Flight) -> bool:
    """Whether the ball has passed the robot."""
    return dot(flight.velocity, flight.position - robot.position) > 0.0


def save(plan: Save, me: Player, world: World, flight: Flight, delay: float) -> Intent:
    """Stop a ball that sets off on that flight after `delay`."""
    pitch, robot = world.pitch, world.teammates[me.shirt]
    if behind(robot, flight):
        return Intent(Action.DASH, "chasing back", at_goal_line(pitch, flight).point)
    plan.flight, plan.delay = flight, delay
    if robot.height == 0.0:
        _choose_run(plan, me, world, robot)
    steady = abs(robot.speed) < STEADY * robot.build.top_speed and not robot.busy
    if plan.gap > 0.0 and delay == 0.0 and robot.build.dives and steady:
        diving = timed_dive(world, robot)
        if diving.gap < min(plan.gap - GLANCE * pitch.ball.radius, 0.0) + pitch.ball.radius / 2 and _clears_the_frame(
            pitch, flight
        ):
            action = Action.HOLD if diving.dive == Dive.NONE else Action.DIVE
            return Intent(action, "a shot", plan.run.point, dive=diving.dive)
    _start(plan, me, world, robot, plan.run, _meeting(plan, pitch, plan.run.point), 0.0)
    return Intent(Action.DRIVE, "reading the kick" if delay > 0.0 else "blocking a shot", plan.run.point)


def _choose_run(plan: Save, me: Player, world: World, robot: Robot) -> None:
    """Try the last frame's run, straight ones, turns to points along the path, and then neighbours of the best."""
    flight, course, size = plan.flight, unit(plan.flight.velocity), robot.build.size
    plan.gap = NEVER
    if plan.planned_at == world.frame - 1 and plan.delay == 0.0:
        _try(plan, me, world, plan.run)
    plan.planned_at = world.frame if plan.delay == 0.0 else 0
    aside, slant = cross(course, robot.position - flight.position), cross(robot.facing, course)
    nearest = robot.position - left_of(course) * aside
    span = aside / slant if abs(slant) > GLANCING else 0.0
    _try(plan, me, world, Run(robot.position + robot.facing * span, False, True))
    _try(plan, me, world, Run(robot.position + robot.facing * (span - sign(span) * SLACK * size), False, False))
    _try(plan, me, world, Run(robot.position + robot.facing * span, False, False))
    room = dot(at_goal_line(world.pitch, flight).point - nearest, course)
    for retreat in RETREATS:
        for stops in (True, False):
            if (retreat - 1.5) * size < max(room, 0.0):
                _try(plan, me, world, Run(nearest + course * min(retreat * size, room), True, stops))
    for block in BLOCKS:
        _try(plan, me, world, Run(plan.run.point, plan.run.turns, plan.run.stops, block))
    for step in NEIGHBOURS:
        _try(
            plan,
            me,
            world,
            Run(plan.run.point + rotated(step, course) * size, plan.run.turns, plan.run.stops, plan.run.block),
        )


def _try(plan: Save, me: Player, world: World, run: Run) -> None:
    """Keep that run if the plan so far leaves room for doubt, and this one is clearly better."""
    if plan.gap > (FAIR if plan.delay > 0.0 else SOLID) * world.pitch.ball.radius:
        gap = _rolled_out(plan, me, world, run)
        if gap < plan.gap - 0.1 * world.pitch.ball.radius:
            plan.run, plan.gap = run, gap


def _clears_the_frame(pitch: Pitch, flight: Flight) -> bool:
    """Whether the ball goes in without touching the bar or, at whatever angle it comes, a post."""
    inside = pitch.goal.width / 2 - abs(at_goal_line(pitch, flight).point.y)
    return going_in(pitch, flight, -pitch.ball.radius) and inside * abs(unit(flight.velocity).x) > pitch.ball.radius


def _meeting(plan: Save, pitch: Pitch, point: Vec) -> Crossing:
    """When and how high the ball meets a keeper at that point. A ball that is already there meets it at once."""
    flight, course = plan.flight, unit(plan.flight.velocity)
    front = point - course * (pitch.builds[0].size / 2 + pitch.ball.radius)
    if dot(front - flight.position, course) <= 0.0:
        return Crossing(plan.delay, flight.position, flight.height, flight.climb)
    at = passing(pitch, flight, front, -course)
    return Crossing(at.time + plan.delay, at.point, at.height, at.climb)


def _start(plan: Save, me: Player, world: World, robot: Robot, run: Run, at: Crossing, now: float) -> None:
    """Write the command for a robot that is `now` into a run, at whose end the ball comes as `at` says."""
    pitch, build, course = world.pitch, robot.build, unit(plan.flight.velocity)
    way, left = run.point - robot.position, max(at.time - now, pitch.frame)
    axis, span = way if run.turns else robot.facing, dot(way, robot.facing)
    if run.turns and abs(way) < 0.4 * build.size:  # The ball drops dead off a face that is square to it.
        axis = course if abs(dot(course, robot.facing)) > 0.7 else left_of(course)
    high = build.jumps and at.height + 2.0 * pitch.ball.radius > build.height
    drive_along(
        me,
        world,
        robot,
        axis,
        speed_to_stop(robot, span, pitch.frame) if run.stops else speed_to_cover(robot, span, left),
    )
    lift = at.height + pitch.ball.radius - run.block * build.height
    me.command.jump = _take_off(pitch, lift, left) if high and not robot.busy else 0.0


def _take_off(pitch: Pitch, lift: float, time: float) -> float:
    """The jump to make now so as to be that high in that time, or 0. It comes late, as wheels do nothing in the air."""
    top, later = pitch.jumping.top_speed, time - pitch.frame
    if later > top / GRAVITY - pitch.frame / 2 or rise(top, later) > lift:
        return 0.0
    return min(top, lift / time + GRAVITY * time / 2)


def _rolled_out(plan: Save, me: Player, world: World, run: Run) -> float:
    """The gap between the ball and a keeper that makes that run."""
    pitch, robot, model = world.pitch, world.teammates[me.shirt], plan.model
    model.build, model.position, model.facing = robot.build, robot.position, robot.facing
    model.speed, model.spin, model.busy = robot.speed, robot.spin, robot.busy
    now, time, take_off, took_off = 0.0, pitch.frame, 0.0, 0.0
    end, at = _meeting(plan, pitch, run.point), _meeting(plan, pitch, model.position)
    while now < min(at.time - pitch.frame / 10, LONGEST_ROLLOUT):
        if take_off == 0.0 and time == pitch.frame:
            _start(plan, me, world, model, run, end, now)
            take_off, took_off = me.command.jump, now
        time = clamp(at.time - now, pitch.frame / 5, pitch.frame)
        _move(model, me.command, time, take_off == 0.0)
        now += time
        at = _meeting(plan, pitch, model.position)
    course = unit(plan.flight.velocity)
    aside = cross(course, model.position - plan.flight.position)
    ball = Flight(model.position - left_of(course) * aside, plan.flight.velocity, at.height, at.climb)
    over = at.height + pitch.ball.radius - model.build.height - rise(take_off, min(at.time, now) - took_off)
    late = -pitch.length / 2 - ball.position.x + course.x * model.build.reach  # The ball is over the line by then.
    gap = max(abs(aside) - model.build.size / 2 - pitch.ball.radius, over, late)
    return gap + GLANCE * pitch.ball.radius * (gap >= 0.0 or _glances_in(pitch, model, ball))


def _move(robot: Robot, command: Command, time: float, grounded: bool) -> None:
    speed, spin = robot.speed, robot.spin
    if grounded:
        step = motor_step(robot.build, speed, spin, command.left, command.right, time)
        robot.speed, robot.spin, speed, spin = step.speed, step.spin, step.mean_speed, step.mean_spin
    half_turn = polar(spin * time / 2)
    midway = rotated(robot.facing, half_turn)
    robot.position += midway * (speed * time)
    robot.facing = rotated(midway, half_turn)


def _glances_in(pitch: Pitch, robot: Robot, flight: Flight) -> bool:
    """Whether a ball whose line runs through the robot slides off it into the goal."""
    half, reach = robot.build.size / 2, robot.build.size / 2 + pitch.ball.radius
    point, way = relative(flight.position - robot.position, robot.facing), relative(unit(flight.velocity), robot.facing)
    entry = max(
        (-reach - point.x * sign(way.x)) / max(abs(way.x), TINY),
        (-reach - point.y * sign(way.y)) / max(abs(way.y), TINY),
    )
    point += way * entry
    normal = rotated(unit(point - Vec(clamp(point.x, -half, half), clamp(point.y, -half, half))), robot.facing)
    surface = robot.facing * robot.speed
    along = left_of(normal) * (cross(normal, flight.velocity - surface) * ROLLING)
    leaving = Flight(
        robot.position + rotated(point, robot.facing), surface + along, flight.height, flight.climb * ROLLING
    )
    return at_goal_line(pitch, leaving).time < RECOVERY and going_in(pitch, leaving, 0.0)
