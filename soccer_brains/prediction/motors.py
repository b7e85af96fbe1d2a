"""The motor model of a differential drive, which the physics, the tracker and the skills share."""

from typing import NamedTuple

from soccer_brains.geometry import clamp
from soccer_brains.native import value
from soccer_brains.pitch import Build


@value
class Step(NamedTuple):
    """A robot's forward speed and spin at the end of a time step, and their means over it."""

    speed: float
    spin: float
    mean_speed: float
    mean_spin: float
    left: float  # The rims' speeds at the end.
    right: float


def motor_step(build: Build, speed: float, spin: float, left: float, right: float, time: float) -> Step:
    """Drive for up to a frame towards the rim speeds `left` and `right`, which the caller keeps within the top speed.

    Each motor gives the force that brings its wheel to its speed, up to a limit. The sum of the two forces, less a
    constant friction, changes the speed, and their difference changes the spin. So a robot brakes harder than it
    speeds up, and it does not steer while both motors are saturated the same way.
    """
    thrust = (build.acceleration + build.braking) / 2
    limit = (thrust + build.turning) / 2 * time  # What one motor adds to its own wheel's speed,
    coupling = (thrust - build.turning) / (thrust + build.turning)  # and the share of that for the other wheel.
    turn = spin * (build.axle / 2)
    left_error = left * (1.0 - build.imbalance) - (speed - turn)
    right_error = right * (1.0 + build.imbalance) - (speed + turn)
    left_push, right_push = clamp(left_error, -limit, limit), clamp(right_error, -limit, limit)
    left_gain, right_gain = left_push, right_push
    if coupling != 0.0 or build.braking != build.acceleration or build.tyre_width + build.turning_friction > 0.0:
        most, slip = (build.braking - thrust) * time, abs(spin) * build.tyre_width / 2
        friction = clamp(speed + (left_push + right_push) / 2 * (1.0 + coupling), -most, most)
        scrub = clamp(spin, -build.turning_friction * time, build.turning_friction * time) * (build.axle / 2)
        left_loss, right_loss = friction - scrub, friction + scrub
        for _ in range(2):  # Each motor allows for the other's push.
            left_push = _push(left_error + left_loss - coupling * right_push, slip, limit)
            right_push = _push(right_error + right_loss - coupling * left_push, slip, limit)
        left_gain = left_push + coupling * right_push - left_loss
        right_gain = right_push + coupling * left_push - right_loss
    # A wheel ramps until it has its speed, and then keeps it.
    per_axle, per_limit = 1.0 / build.axle, 0.5 / limit
    left_mean = left_gain - left_gain * per_limit * abs(left_push)
    right_mean = right_gain - right_gain * per_limit * abs(right_push)
    return Step(
        speed + (left_gain + right_gain) / 2,
        spin + (right_gain - left_gain) * per_axle,
        speed + (left_mean + right_mean) / 2,
        spin + (right_mean - left_mean) * per_axle,
        speed - turn + left_gain,
        speed + turn + right_gain,
    )


def _push(error: float, slip: float, limit: float) -> float:
    """In a turn a tyre's edges differ in speed, so it gives no force until its wheel is off by more than `slip`."""
    return clamp(error - clamp(error, -slip, slip), -limit, limit)
