"""How the ball rolls, flies and bounces.

Bodies that may touch move in substeps of at most 10 ms, and the ball never moves more than 0.8 of its radius
unchecked. The ball does not slow a robot, so a touch is limited to the speed of the fastest kick, or three times the
fastest robot's speed if that is more. That keeps a lively ball from gaining speed between robots.
"""

import math

from soccer_brains.geometry import TINY, Vec, clamp, dot, left_of, relative, rotated, sign
from soccer_brains.observation import Ball
from soccer_brains.pitch import GRAVITY, Dive, Pitch, fastest_robot
from soccer_brains.prediction.motion import ball_step
from soccer_brains.prediction.walls import Contact, roof_contact, wall_contact
from soccer_sim.physics.scene import Body

SETTLED = 0.15  # A bounce slower than this ends on the floor, in m/s.
GRIP = 2 / 7  # The most of its speed along a surface that a ball loses by starting to roll on it.
INERTIA = 0.4  # Of a solid sphere, in its mass times its radius squared.
STRIKE = 3.0  # A spinning robot's corner sends the ball off no faster than this, in top speeds.
STILL = Vec(0.0, 0.0)


def fly(pitch: Pitch, ball: Ball, time: float) -> None:
    airborne = ball.height > 0.0 or ball.climb != 0.0
    span, kept = ball_step(pitch.ball, ball.velocity, airborne, time)
    ball.position += ball.velocity * span
    ball.velocity *= kept
    if airborne:
        ball.height += (ball.climb - GRAVITY * time / 2) * time
        ball.climb -= GRAVITY * time
        if ball.height <= 0.0:
            # The step ends below the floor, and the speed gained down there must not add energy. So the ball keeps
            # at most the share `restitution` of the energy with which it reached the floor.
            restitution, energy = pitch.ball.floor_bounce, max(ball.climb**2 / 2 + GRAVITY * ball.height, 0.0)
            rebound = min(-ball.climb * restitution, math.sqrt(2.0 * energy * restitution))
            ball.height, ball.climb = 0.0, rebound if rebound > SETTLED else 0.0


def bounce(ball: Ball, contact: Contact, surface: Vec, restitution: float) -> None:
    """Push the ball out of a surface that moves at `surface`, and let it rebound."""
    ball.position += contact.normal * contact.depth
    ball.height = max(ball.height + contact.up * contact.depth, 0.0)
    slip = ball.velocity - surface
    into = -dot(slip, contact.normal) - ball.climb * contact.up
    if into <= 0.0:
        return
    along, along_up = slip + contact.normal * into, ball.climb + contact.up * into
    sliding = math.sqrt(dot(along, along) + along_up * along_up)
    kept = 1.0 - min(GRIP, into * (1.0 + restitution) / max(sliding, TINY))
    ball.velocity = surface + along * kept + contact.normal * (into * restitution)
    ball.climb = along_up * kept + contact.up * into * restitution


def bounce_off_walls(pitch: Pitch, ball: Ball) -> None:
    model = pitch.ball
    if ball.height + 2.0 * model.radius > pitch.goal.height and abs(ball.position.y) < pitch.goal.width / 2:
        contact = roof_contact(pitch, ball.position, model.radius, ball.height + model.radius)
        if contact.depth > 0.0:
            bounce(ball, contact, STILL, model.frame_bounce)
    for _ in range(2):  # Two walls meet in a corner.
        past_line = abs(ball.position.x) > pitch.length / 2
        if past_line and ball.height > pitch.goal.height:  # It has gone over, and is out.
            return
        contact = wall_contact(pitch, ball.position, model.radius, ball.height)
        if contact.depth <= 0.0:
            return
        bounce(ball, contact, STILL, model.frame_bounce if past_line else model.wall_bounce)


def body_contact(pitch: Pitch, ball: Ball, body: Body) -> Contact:
    """The ball's overlap with the robot's box, which tips about its base and lengthens in a dive."""
    half, radius = body.build.size / 2, pitch.ball.radius
    flat = relative(ball.position - body.position, body.facing)
    if abs(flat.x) >= half + radius:
        return Contact(0.0)
    tilt, top = Vec(1.0, 0.0), body.build.height - half
    if body.dive != Dive.NONE:
        tilt, top = Vec(math.cos(body.lean), math.sin(body.lean)), pitch.diving.reach - half
    axial = relative(Vec(ball.height + radius - body.height - half, flat.y), tilt)  # Up the body, and to its left.
    ahead = flat.x - clamp(flat.x, -half, half)
    outside = Vec(axial.x - clamp(axial.x, -half, top), axial.y - clamp(axial.y, -half, half))
    gap = math.sqrt(ahead * ahead + dot(outside, outside))
    if gap < TINY:  # Its centre is inside: it leaves by the front or the back.
        return Contact(half + radius - abs(flat.x), body.facing * sign(flat.x))
    upright = rotated(outside, tilt) * (1.0 / gap)
    return Contact(radius - gap, rotated(Vec(ahead / gap, upright.y), body.facing), upright.x)


def bounce_off_body(pitch: Pitch, ball: Ball, body: Body) -> bool:
    """Bounce the ball off the robot. Return whether they touch."""
    contact = body_contact(pitch, ball, body)
    if contact.depth <= 0.0:
        return False
    if contact.up < 0.0 and ball.height == 0.0:  # Under a falling body: the floor does not give.
        sideways = abs(contact.normal) > 0.1
        contact = Contact(contact.depth, contact.normal * (1.0 / abs(contact.normal)) if sideways else body.facing)
    arm = ball.position - contact.normal * pitch.ball.radius - body.position
    before = _speed(ball)
    bounce(ball, contact, body.facing * body.speed + left_of(arm) * body.spin, pitch.ball.robot_bounce)
    # The ball does not slow a robot, so a lively one that rattles between two would gain speed without end.
    after, most = _speed(ball), max(before, pitch.kicker.top_speed, STRIKE * fastest_robot(pitch))
    if after > most:
        ball.velocity *= most / after
        ball.climb *= most / after
    return True


def _speed(ball: Ball) -> float:
    return math.sqrt(dot(ball.velocity, ball.velocity) + ball.climb * ball.climb)
