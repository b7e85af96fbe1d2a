"""Steering within the motors' limits. A robot whose motors are both saturated does not steer at all."""

import math

from soccer_brains.geometry import TINY, Vec, clamp, cross, dot, sign, unit
from soccer_brains.pitch import GRAVITY, Build
from soccer_brains.player import Player
from soccer_brains.world import Robot, World

GAIN = 0.36  # The spin for each radian of heading error, as a share of the root of the angular acceleration,
FREE_GAIN = 0.45  # and this much more for a robot with a `spare_thrust` of 1.
GRIP = 0.75  # The share of the tyres' friction that it corners with.
STEERING = 0.97  # The most of the motors' force that goes into turning.
EAGERNESS = 1.3  # It asks for this many times the gain in speed that it expects, in case the motors have more.
CREEP = 0.02  # A slower robot may set off either way, in m/s.


def spare_thrust(build: Build) -> float:
    """The share of the motors' force that friction leaves. With little, any steering stops a robot from speeding up."""
    return min(2.0 * build.acceleration / (build.acceleration + build.braking), 1.0)


def turn_rate(build: Build, nose: Vec, way: Vec) -> float:
    """The spin that brings the nose round to the way."""
    cosine, sine = dot(nose, unit(way)), cross(nose, unit(way))
    error = 3.0 * sine / (2.0 + cosine) if cosine > 0.0 else sign(sine) * (1.5 - 0.7 * cosine)  # About the angle.
    return (GAIN + FREE_GAIN * spare_thrust(build)) * math.sqrt(2.0 * build.turning / build.axle) * error


def cornering_speed(build: Build, spin: float) -> float:
    """The highest speed at which the tyres hold at that spin."""
    return GRIP * GRAVITY * build.tyre_friction / (abs(spin) + TINY)


def reachable(build: Build, speed: float, spin: float, wanted: tuple[float, float], step: float) -> tuple[float, float]:
    """The speed and spin nearest to those wanted that `motor_step` reaches in the step. The spin comes first."""
    arm, thrust = build.axle / 2, (build.acceleration + build.braking) / 2
    effort = clamp((wanted[1] - spin) * arm / (build.turning * step), -STEERING, STEERING)
    spin = clamp(spin + effort * build.turning * step / arm, -build.top_speed / arm, build.top_speed / arm)
    spent, way = thrust * abs(effort), sign(speed if abs(speed) > CREEP else wanted[0])
    fastest = min(max(speed * way + (build.acceleration - spent) * step, 0.0), build.top_speed - abs(spin) * arm)
    return way * min(max(wanted[0] * way, speed * way - (build.braking - spent) * step), fastest), spin


def command_wheels(me: Player, world: World, robot: Robot, wanted: tuple[float, float]) -> None:
    """Approach that speed and spin as fast as the motors can follow."""
    speed, spin = reachable(robot.build, robot.speed, robot.spin, wanted, world.pitch.frame)
    if abs(robot.speed) < abs(speed) < abs(wanted[0]):
        speed = robot.speed + EAGERNESS * (speed - robot.speed)
    me.command.left, me.command.right = _rim_speed(robot, speed, spin, -1.0), _rim_speed(robot, speed, spin, 1.0)


def _rim_speed(robot: Robot, speed: float, spin: float, side: float) -> float:
    """The command for the right wheel, or with a `side` of -1 for the left. It makes up for scrub and imbalance."""
    build, arm = robot.build, side * robot.build.axle / 2
    change, slip = speed - robot.speed + (spin - robot.spin) * arm, abs(robot.spin) * build.tyre_width / 2
    return (speed + spin * arm + clamp(4.0 * change, -slip, slip)) / (1.0 + side * build.imbalance)
