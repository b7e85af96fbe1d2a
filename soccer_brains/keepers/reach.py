"""Which balls a keeper can reach. A gap is the signed distance between ball and body: below zero they touch."""

import math
from typing import NamedTuple

from soccer_brains.geometry import NEVER, Vec, clamp, cross, dot, left_of, polar, relative, unit
from soccer_brains.native import value
from soccer_brains.pitch import GRAVITY, Build, Dive, Pitch
from soccer_brains.prediction.flight import Crossing, Flight, passing_either_way
from soccer_brains.prediction.motion import dive_pose

GLANCING = 0.3  # A ball that meets a keeper's line of reach at less than this sine is not stopped there.
TO_THE_LEFT = (Dive.FALL_LEFT, Dive.TILT_LEFT, Dive.LOW_LEFT, Dive.HIGH_LEFT, Dive.LEAP, Dive.HOP)
TO_THE_RIGHT = (Dive.FALL_RIGHT, Dive.TILT_RIGHT, Dive.LOW_RIGHT, Dive.HIGH_RIGHT, Dive.LEAP, Dive.HOP)


@value
class Stance(NamedTuple):
    position: Vec
    facing: Vec


@value
class Attempt(NamedTuple):
    gap: float
    dive: Dive = Dive.NONE


def _box_gap(pitch: Pitch, beyond: Vec) -> float:
    """The gap between the ball and a box, given how far the ball's centre is beyond it along each axis."""
    outside = beyond.x > 0.0 and beyond.y > 0.0
    return (abs(beyond) if outside else max(beyond.x, beyond.y)) - pitch.ball.radius


def upright_gap(pitch: Pitch, build: Build, aside: float, height: float) -> float:
    return _box_gap(pitch, Vec(abs(aside) - build.size / 2, height + pitch.ball.radius - build.height))


def rise(take_off: float, time: float) -> float:
    return max(0.0, (take_off - GRAVITY * time / 2) * time)


def dive_gap(pitch: Pitch, build: Build, dive: Dive, time: float, left: float, height: float) -> float:
    """The gap to a ball that passes `left` of the keeper at that height, `time` after the dive starts."""
    move, half = pitch.diving.moves[dive], build.size / 2
    pose = dive_pose(pitch.diving, move, time)
    above = height + pitch.ball.radius - half - rise(move.push * math.cos(move.lean), time)
    axial = relative(Vec(above, left - pose.shift), polar(pose.lean))
    return _box_gap(pitch, Vec(max(axial.x + half - pitch.diving.reach, -axial.x - half), abs(axial.y) - half))


def best_dive(pitch: Pitch, build: Build, time: float, left: float, height: float) -> Attempt:
    """The dive, or standing still, that covers a ball best `time` after it starts."""
    best = Attempt(upright_gap(pitch, build, left, height))
    if build.dives and time > 0.0:
        for dive in TO_THE_LEFT if left > 0.0 else TO_THE_RIGHT:
            gap = dive_gap(pitch, build, dive, time, left, height)
            if gap < best.gap:
                best = Attempt(gap, dive)
    return best


def diving_gap(pitch: Pitch, build: Build, time: float, left: float, height: float) -> float:
    """The gap of the best dive that starts now or in any later frame, for a ball that arrives in `time`."""
    time = min(time, pitch.diving.push_end + pitch.frame / 2)
    gap = best_dive(pitch, build, time, left, height).gap
    while time > pitch.frame:
        time -= pitch.frame
        gap = min(gap, best_dive(pitch, build, time, left, height).gap)
    return gap


def _lowest(build: Build, flight: Flight, at: Crossing) -> float:
    """The ball's height on meeting a body, less what it drops while passing over."""
    return max(0.0, at.height + min(at.climb, 0.0) * build.size / abs(flight.velocity))


def at_dive_plane(pitch: Pitch, build: Build, stance: Stance, flight: Flight) -> Crossing:
    """The flight's arrival at the plane in which the keeper dives."""
    if abs(dot(stance.facing, unit(flight.velocity))) < GLANCING:
        return Crossing(NEVER)
    return passing_either_way(pitch, flight, stance.position, stance.facing, build.size / 2)


def at_drive_line(pitch: Pitch, build: Build, stance: Stance, flight: Flight) -> Crossing:
    """The flight's arrival at the line along which the keeper drives."""
    if abs(cross(stance.facing, unit(flight.velocity))) < GLANCING:
        return Crossing(NEVER)
    return passing_either_way(pitch, flight, stance.position, left_of(stance.facing), build.size / 2)


def run_length(build: Build, speed: float, time: float) -> float:
    """How far a robot that starts at `speed` drives flat out."""
    ramp = clamp((build.top_speed - speed) / build.acceleration, 0.0, time)
    return speed * time + build.acceleration * ramp * (time - ramp / 2)


def jump_height(pitch: Pitch, build: Build, time: float) -> float:
    """The highest that a robot can be, at most `time` after taking off."""
    take_off = pitch.jumping.top_speed if build.jumps else 0.0
    return rise(take_off, clamp(time, 0.0, take_off / GRAVITY))


def driving_gap(pitch: Pitch, build: Build, short: float, height: float, time: float) -> float:
    """The gap after a run that ends `short` of the ball, with `time` for a jump. `short` may be negative."""
    over = height + pitch.ball.radius - build.height - jump_height(pitch, build, time)
    return _box_gap(pitch, Vec(short - build.size / 2, over))


def margin(pitch: Pitch, build: Build, stance: Stance, flight: Flight, warning: float) -> float:
    """The gap by which a kick beats all that a keeper at rest can do.

    The keeper sees the ball a frame after it leaves, and may start to drive `warning` earlier.
    """
    gap = pitch.goal.width
    at = at_dive_plane(pitch, build, stance, flight)
    if at.time < NEVER:
        time, left = at.time - pitch.frame, cross(stance.facing, at.point - stance.position)
        gap = diving_gap(pitch, build, time, left, _lowest(build, flight, at))
        gap = min(gap, upright_gap(pitch, build, left, _lowest(build, flight, at) - jump_height(pitch, build, time)))
    at = at_drive_line(pitch, build, stance, flight)
    if at.time < NEVER:
        ahead, time = dot(stance.facing, at.point - stance.position), at.time - pitch.frame
        short = abs(ahead) - run_length(build, 0.0, max(time + warning, 0.0))
        gap = min(gap, driving_gap(pitch, build, short, _lowest(build, flight, at), time))
    return gap
