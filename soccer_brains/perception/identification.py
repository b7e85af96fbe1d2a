"""Online system identification: learns how our robots and the ball differ from the pitch file.

It uses only stretches in which nothing can have touched them. What it learns goes into the world's builds and ball
model, so the filters, the skills and the predictions all use it.

It compares each 0.24 s of a teammate's motion with the motor model's, and fits a parabola to each free roll of the
ball. The top speed is kept a little high, so that a faster robot is found out. Opponents' commands are unknown, so
they keep the pitch file's values.
"""

from soccer_brains.geometry import ORIGIN, Vec, clamp, dot, polar, within, wrapped
from soccer_brains.native import Record, Slots, append, slots
from soccer_brains.observation import NOBODY, Phase, has_bit
from soccer_brains.perception.belief import Belief, Inputs
from soccer_brains.pitch import BallModel, Build, Pitch, set_drag, set_errors
from soccer_brains.prediction.motors import motor_step
from soccer_brains.senses import Picture, Senses

WINDOW = 0.24  # A robot's motion is compared with its model's over this time, in s.
PROBE = -0.25  # The change of an estimate that shows its effect, as a share of its bound.
HEADROOM = 0.2  # Skills may ask for this share of its bound above the estimated top speed, or it could never rise.
DRIFT = 1e-4  # What each correction adds to a variance, in bounds squared, since batteries and floors change.
SLIP, YAW = 0.006, 0.04  # What the model misses in a window even when it is right, in m and rad.
GATE = 3.0  # A residual of more standard deviations than this is an outlier.
SKID, LONGEST_ROLL = 0.15, 1.2  # A roll counts from this long after a contact, and for at most this long, in s.
SLOWEST_ROLL = 0.1  # In m/s.
BUMPINESS = 0.001  # How far a free roll strays from a parabola, in m.


class Estimate(Record):
    """A relative error, with a scalar Kalman filter."""

    error: float
    variance: float
    bound: float  # The most that it can be either way.


class Rollout(Record):
    """Where a robot would be under one model."""

    build: Build
    position: Vec
    heading: float
    speed: float
    spin: float


class RobotModel(Record):
    nominal: Build
    estimates: Slots[Estimate] = slots(3)  # Of its acceleration, its top speed and its wheels' imbalance.
    rollouts: Slots[Rollout] = slots(4)  # With each estimate changed in turn, and last with none changed.
    age: float  # Of the window, in s. It is 0 if none is open.


class RollModel(Record):
    """The sums for a least-squares parabola through the ball's measured positions x at the times t."""

    nominal: BallModel
    estimate: Estimate
    age: float  # Time since the ball was last near anything.
    noise: float  # Of the latest measurement.
    count: int
    t: float
    tt: float
    ttt: float
    tttt: float
    x: Vec
    tx: Vec
    ttx: Vec


def new_robot_model(build: Build, senses: Senses) -> RobotModel:
    model = RobotModel(nominal=build)
    for bound in (senses.model_error, senses.model_error, senses.wheel_error):
        append(model.estimates, _new_estimate(bound))
    model.rollouts.count = 4
    return model


def new_roll_model(ball: BallModel, senses: Senses) -> RollModel:
    return RollModel(nominal=ball, estimate=_new_estimate(senses.model_error))


def _new_estimate(bound: float) -> Estimate:
    return Estimate(variance=bound * bound / 3, bound=bound)


def _correct(estimate: Estimate, slope: float, residual: float, variance: float) -> None:
    """Take a residual of that total variance, which changes by `slope` for each unit of the error."""
    gain = estimate.variance * slope / variance
    estimate.error = clamp(estimate.error + gain * residual, -estimate.bound, estimate.bound)
    estimate.variance = min(estimate.variance * (1.0 - gain * slope) + DRIFT * estimate.bound**2, estimate.bound**2)


def _is_clear(belief: Belief, pitch: Pitch, point: Vec, reach: float, robot: int) -> bool:
    """Whether no wall, and no robot but that one, is within reach of the point."""
    to_end, to_side = pitch.length / 2 - abs(point.x), pitch.width / 2 - abs(point.y)
    if min(to_end, to_side, 0.7 * (to_end + to_side - pitch.corner_cut)) < reach:
        return False
    for index, other in enumerate(belief.state.robots):
        if index != robot and within(other.position, point, reach + 0.75 * pitch.builds[0].size):
            return False
    return True


def learn_robot(
    model: RobotModel, build: Build, belief: Belief, pitch: Pitch, inputs: Inputs, shirt: int, senses: Senses
) -> None:
    """Follow a teammate through the frame that has just been filtered, and correct `build` when a window ends."""
    index = inputs.first + shirt
    robot, seen = belief.state.robots[index], belief.tracks[index].seen_at == belief.frame
    driven = has_bit(inputs.commanded, shirt) and robot.active and not robot.busy and belief.ball.holder != index
    playing = inputs.status.game.phase != Phase.STOPPED and not inputs.put_down
    if not (driven and playing and _is_clear(belief, pitch, robot.position, 0.8 * build.size, index)):
        model.age = 0.0
        return
    if model.age > 0.0:
        model.age += pitch.frame
        for rollout in model.rollouts:
            _roll_out(rollout, inputs.commands[shirt].left, inputs.commands[shirt].right, pitch.frame)
        if not seen or model.age < WINDOW:
            return
        _compare(model, robot.position, robot.heading, senses)
        _set_build(build, model, -1)
        build.top_speed += HEADROOM * model.estimates[1].bound * model.nominal.top_speed
    for changed, rollout in enumerate(model.rollouts):
        rollout.build = model.nominal
        _set_build(rollout.build, model, changed)
        rollout.position, rollout.heading = robot.position, robot.heading
        rollout.speed, rollout.spin = robot.speed, robot.spin
    model.age = pitch.frame / 2 if seen else 0.0


def _set_build(build: Build, model: RobotModel, changed: int) -> None:
    power, top, wheels = model.estimates[0], model.estimates[1], model.estimates[2]
    set_errors(
        build,
        model.nominal,
        power.error + PROBE * power.bound * (changed == 0),
        top.error + PROBE * top.bound * (changed == 1),
        wheels.error + PROBE * wheels.bound * (changed == 2),
    )


def _roll_out(rollout: Rollout, left: float, right: float, frame: float) -> None:
    top = rollout.build.top_speed
    step = motor_step(
        rollout.build, rollout.speed, rollout.spin, clamp(left, -top, top), clamp(right, -top, top), frame
    )
    rollout.position += polar(rollout.heading + step.mean_spin * frame / 2) * (step.mean_speed * frame)
    rollout.heading += step.mean_spin * frame
    rollout.speed, rollout.spin = step.speed, step.spin


def _compare(model: RobotModel, position: Vec, heading: float, senses: Senses) -> None:
    """Correct the estimates by the residuals of the turn and of the distance along the final heading."""
    expected = model.rollouts[-1]
    ahead = polar(expected.heading)
    for along in (False, True):
        residual = dot(position - expected.position, ahead) if along else wrapped(heading - expected.heading)
        variance = (SLIP + senses.position_noise if along else YAW + senses.heading_noise) ** 2
        for which, estimate in enumerate(model.estimates):
            variance += estimate.variance * _slope(model, which, ahead, along) ** 2
        if residual * residual < GATE * GATE * variance:
            for which, estimate in enumerate(model.estimates):
                _correct(estimate, _slope(model, which, ahead, along), residual, variance)


def _slope(model: RobotModel, which: int, ahead: Vec, along: bool) -> float:
    changed, expected, bound = model.rollouts[which], model.rollouts[-1], model.estimates[which].bound
    effect = dot(changed.position - expected.position, ahead) if along else changed.heading - expected.heading
    return effect / (PROBE * bound) if bound > 0.0 else 0.0


def learn_roll(model: RollModel, belief: Belief, pitch: Pitch, inputs: Inputs, picture: Picture) -> None:
    """Follow the ball through the frame that has just been filtered, and correct `pitch.ball` when a roll ends."""
    ball = belief.ball
    loose = ball.holder == NOBODY and ball.height == 0.0 and not inputs.put_down and abs(ball.velocity) > SLOWEST_ROLL
    rolling = loose and _is_clear(belief, pitch, ball.position, 1.5 * pitch.ball.radius, NOBODY)
    model.age += pitch.frame
    counts = rolling and model.age > SKID and ball.seen_at == belief.frame
    for blob in picture.balls:
        if counts and within(blob.position, ball.position, pitch.ball.radius + GATE * blob.noise):
            _add_sample(model, model.age, blob.position)
            model.noise = blob.noise
            break
    if not rolling or model.age > SKID + LONGEST_ROLL:
        if model.count >= 8:
            _fit_roll(model)
            set_drag(pitch.ball, model.nominal, model.estimate.error)
        model.age, model.count = SKID if rolling else 0.0, 0
        model.t = model.tt = model.ttt = model.tttt = 0.0
        model.x = model.tx = model.ttx = ORIGIN


def _add_sample(model: RollModel, t: float, x: Vec) -> None:
    model.count += 1
    model.t, model.tt = model.t + t, model.tt + t * t
    model.ttt, model.tttt = model.ttt + t * t * t, model.tttt + t * t * t * t
    model.x, model.tx, model.ttx = model.x + x, model.tx + x * t, model.ttx + x * (t * t)


def _fit_roll(model: RollModel) -> None:
    """Compare the parabola's deceleration with the model's at the roll's mean speed."""
    mean_t, mean_tt = model.t / model.count, model.tt / model.count
    spread, skew = model.tt - mean_t * model.t, model.ttt - mean_t * model.tt
    velocity = (model.tx - model.x * mean_t) / spread
    curve = model.tttt - mean_tt * model.tt - skew * skew / spread  # What a straight line leaves of t².
    speed, estimate = abs(velocity), model.estimate
    if speed > SLOWEST_ROLL:
        slowing = -2.0 * dot(model.ttx - model.x * mean_tt - velocity * skew, velocity) / (curve * speed)
        nominal = model.nominal.deceleration + model.nominal.drag * speed
        residual = slowing - nominal * (1.0 + estimate.error)
        variance = (2.0 * (model.noise + BUMPINESS)) ** 2 / curve + estimate.variance * nominal * nominal
        if residual * residual < GATE * GATE * variance:
            _correct(estimate, nominal, residual, variance)
