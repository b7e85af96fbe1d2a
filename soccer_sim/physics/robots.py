"""How robots drive, jump and dive, and how they push each other.

Robots push each other by mass, counted as 4 to 1 at most, and up to 1.4 top speeds.
"""

import math

from soccer_brains.geometry import TINY, Vec, clamp, dot, left_of, polar, rotated
from soccer_brains.pitch import GRAVITY, Dive, Pitch
from soccer_brains.prediction.motion import dive_pose
from soccer_brains.prediction.motors import motor_step
from soccer_brains.prediction.walls import wall_contact
from soccer_brains.world import Robot
from soccer_sim.physics.scene import Body

ROBOT_BOUNCE = 0.25
LEAST_SHARE = 0.2  # The heavier robot takes at least this much of a collision, or it would crush the lighter.
SHOVE = 1.4  # The fastest that a shove leaves a robot, in top speeds of the faster of the two.
SERIES_TURN = 2.0  # The widest turn in one step for which a series is exact enough, in rad.


def start_leap(pitch: Pitch, body: Body) -> None:
    """Begin the dive or the jump that the command asks for, if the robot can."""
    command, diving = body.command, pitch.diving
    if command.dive != Dive.NONE and body.build.dives:
        move = diving.moves[command.dive]
        body.dive, body.dive_time, body.dive_shift = command.dive, 0.0, 0.0
        body.climb = move.push * math.cos(move.lean)
        body.still_for = diving.down_time if move.lean != 0.0 else diving.down_time / 2
        body.busy_for = body.still_for + diving.recovery - diving.down_time
    elif command.jump > 0.0 and body.build.jumps:
        body.climb = min(command.jump, pitch.jumping.top_speed)
        body.busy_for = pitch.jumping.recovery


def move(pitch: Pitch, body: Body, time: float) -> None:
    """Advance one robot, as if it were alone."""
    speed, spin = body.speed, body.spin
    if body.height > 0.0 or body.climb > 0.0:  # In the air, wheels do nothing.
        jump_on(body, time)
    else:
        step = motor_step(body.build, speed, spin, body.command.left, body.command.right, time)
        body.speed, body.spin, speed, spin = step.speed, step.spin, step.mean_speed, step.mean_spin
    follow_arc(body, speed * time, spin * time)
    if body.dive != Dive.NONE:
        dive_on(pitch, body, time)


def jump_on(body: Body, time: float) -> None:
    body.height += (body.climb - GRAVITY * time / 2) * time
    body.climb -= GRAVITY * time
    if body.height <= 0.0:
        body.height = body.climb = 0.0


def follow_arc(body: Body, length: float, turn: float) -> None:
    if abs(turn) < SERIES_TURN:
        square = turn * turn / 4
        chord = 1.0 - square * (1 / 6 - square * (1 / 120))
        half_turn = Vec(1.0 - square * (1 / 2 - square * (1 / 24)), chord * turn / 2)
    else:
        half_turn = polar(turn / 2)
        chord = 2.0 * half_turn.y / turn
    midway = rotated(body.facing, half_turn)
    body.position += midway * (length * chord)
    body.facing = rotated(midway, half_turn)
    body.heading += turn


def dive_on(pitch: Pitch, body: Body, time: float) -> None:
    body.dive_time += time
    pose = dive_pose(pitch.diving, pitch.diving.moves[body.dive], body.dive_time)
    body.position += left_of(body.facing) * (pose.shift - body.dive_shift)
    body.lean, body.dive_shift = pose.lean, pose.shift
    if body.still_for <= 0.0:
        body.dive, body.lean = Dive.NONE, 0.0


def collide(a: Robot, b: Robot) -> None:
    """Part two overlapping robots. The lighter gives way more, and each keeps only its forward speed."""
    offset = b.position - a.position
    touching = a.build.radius + b.build.radius
    if dot(offset, offset) >= touching * touching:
        return
    gap = abs(offset)
    normal = offset * (1.0 / gap) if gap > TINY else a.facing
    share = clamp(b.build.mass / (a.build.mass + b.build.mass), LEAST_SHARE, 1.0 - LEAST_SHARE)
    a.position -= normal * ((touching - gap) * share)
    b.position += normal * ((touching - gap) * (1.0 - share))
    a_along, b_along = dot(a.facing, normal), dot(b.facing, normal)
    closing = (a.speed * a_along - b.speed * b_along) * (1.0 + ROBOT_BOUNCE)
    if closing > 0.0:
        most = SHOVE * max(a.build.top_speed, b.build.top_speed)
        a.speed = clamp(a.speed - closing * share * a_along, -most, most)
        b.speed = clamp(b.speed + closing * (1.0 - share) * b_along, -most, most)


def stop_at(body: Robot, normal: Vec, depth: float) -> None:
    """Push a robot out of something that does not give."""
    body.position += normal * depth
    along = dot(body.facing, normal)
    if body.speed * along < 0.0:
        body.speed *= 1.0 - along * along


def keep_inside(pitch: Pitch, body: Body) -> None:
    for _ in range(2):  # Two walls meet in a corner.
        contact = wall_contact(pitch, body.position, body.build.radius, 0.0)
        if contact.depth <= 0.0:
            return
        stop_at(body, contact.normal, contact.depth)
