"""A Kalman filter for the ball's roll and flight, which restarts at each touch."""

import math

from soccer_brains.geometry import NEVER, ORIGIN, TINY, Vec, clamp, distance, dot, polar, sign, unit, within
from soccer_brains.observation import NOBODY, Phase, has_bit
from soccer_brains.perception.belief import Belief, Inputs
from soccer_brains.pitch import GRAVITY, Pitch
from soccer_brains.prediction.loose_ball import rebound_of
from soccer_brains.prediction.motion import ball_step
from soccer_brains.senses import BallBlob, BallTrack

PROCESS_NOISE = 1.0  # The process noise: the standard deviation of a free ball's acceleration, in m/s².
TOUCH_NOISE = 1.0  # The standard deviation of the ball's speed after a touch, in m/s.
GATE = 4.0  # An innovation of more standard deviations than this means a touch, or a false ball.
MAX_INTERVAL = 0.2  # Two measurements further apart than this say nothing of the ball's speed, in s.
EXACT = 1e-6  # The variance of a ball that is in one's own dribbler, or that the referee has put down.


def predict_ball(belief: Belief, pitch: Pitch, inputs: Inputs) -> None:
    """Predict the ball's state in the frame of those inputs. The robots must be predicted first."""
    ball, status = belief.ball, inputs.status
    if inputs.put_down:
        ball.position, ball.velocity, ball.height, ball.climb = status.spot, ORIGIN, 0.0, 0.0
        ball.holder = belief.last_touch = NOBODY
        _set_covariance(belief, EXACT, TOUCH_NOISE * TOUCH_NOISE)
    if status.game.holder != NOBODY:
        ball.holder = belief.last_touch = status.game.holder
        _set_covariance(belief, EXACT, EXACT)
    elif ball.holder != NOBODY and (has_bit(status.sensed, ball.holder) or status.game.phase != Phase.PLAY):
        _release(belief)
    if ball.holder != NOBODY:
        _carry(belief, pitch)
    elif not inputs.put_down:
        start = ball.position
        _fly(ball, pitch)
        _meet_robots(belief, pitch, start)
        _meet_walls(ball, pitch)
    if status.game.holder == NOBODY:
        belief.kick = 0.0


def _set_covariance(belief: Belief, variance: float, speed_variance: float) -> None:
    ball = belief.ball
    ball.seen_at, ball.seen_in = belief.frame, ball.position
    ball.variance, ball.covariance, ball.speed_variance = variance, 0.0, speed_variance


def _release(belief: Belief) -> None:
    """Our dribbler has lost the ball. If we asked for a kick, we know where it has gone."""
    ball = belief.ball
    if belief.kick > 0.0:
        ball.velocity = polar(belief.state.robots[ball.holder].heading) * (belief.kick * math.cos(belief.loft))
        ball.climb = belief.kick * math.sin(belief.loft)
    ball.holder, ball.seen_in, ball.speed_variance = NOBODY, ball.position, TOUCH_NOISE * TOUCH_NOISE


def _carry(belief: Belief, pitch: Pitch) -> None:
    ball, holder = belief.ball, belief.state.robots[belief.ball.holder]
    facing = polar(holder.heading)
    ball.seen_in, ball.position = ball.position, holder.position + facing * pitch.dribbler.carry
    ball.velocity, ball.height, ball.climb = facing * holder.speed, 0.0, 0.0


def _fly(ball: BallTrack, pitch: Pitch) -> None:
    time, airborne = pitch.frame, ball.height > 0.0 or ball.climb > 0.0
    span, kept = ball_step(pitch.ball, ball.velocity, airborne, time)
    ball.position += ball.velocity * span
    ball.velocity *= kept
    if airborne:
        landing = math.sqrt(ball.climb * ball.climb + 2.0 * GRAVITY * ball.height)
        aloft = (ball.climb + landing) / GRAVITY
        if aloft < time:
            ball.height, ball.climb, time = 0.0, landing * pitch.ball.floor_bounce, time - aloft
        ball.height += (ball.climb - GRAVITY * time / 2) * time
        ball.climb -= GRAVITY * time
        if ball.height <= 0.0:
            ball.height = ball.climb = 0.0
    time, jolt = pitch.frame, (PROCESS_NOISE * pitch.frame) ** 2
    ball.variance += time * (2.0 * ball.covariance + time * (ball.speed_variance + jolt / 4))
    ball.covariance += time * (ball.speed_variance + jolt / 2)
    ball.speed_variance += jolt


def _meet_robots(belief: Belief, pitch: Pitch, start: Vec) -> None:
    """A ball that has run squarely into a robot since `start` stops there."""
    ball = belief.ball
    way = ball.position - start
    length, reach = abs(way), pitch.builds[-1].reach
    if length < TINY or ball.height > pitch.builds[-1].height:
        return
    course = way * (1.0 / length)
    for robot in belief.state.robots:
        offset = robot.position - start
        ahead = dot(offset, course)
        if (ahead > 0.0) & (ahead < length + reach) & (dot(offset, offset) - ahead * ahead < 0.3 * reach * reach):
            fleeing = clamp(dot(polar(robot.heading), course) * robot.speed, -NEVER, abs(ball.velocity))
            ball.position, ball.velocity = start + course * (ahead - reach), course * fleeing
            _inflate_covariance(ball, pitch)
            return


def _meet_walls(ball: BallTrack, pitch: Pitch) -> None:
    at, velocity, bounce = ball.position, ball.velocity, pitch.ball.wall_bounce
    depth = pitch.goal.depth if abs(at.y) < pitch.goal.width / 2 else 0.0
    past_end = abs(at.x) + pitch.ball.radius - pitch.length / 2 - depth
    past_side = abs(at.y) + pitch.ball.radius - pitch.width / 2
    if past_end > 0.0 and at.x * velocity.x > 0.0:
        ball.position -= Vec(sign(at.x) * past_end * (1.0 + bounce), 0.0)
        swapped = rebound_of(pitch, Vec(velocity.y, velocity.x))  # An end wall is a side wall with the axes swapped.
        ball.velocity = Vec(swapped.y, swapped.x)
        _inflate_covariance(ball, pitch)
    elif past_side > 0.0 and at.y * velocity.y > 0.0:
        ball.position -= Vec(0.0, sign(at.y) * past_side * (1.0 + bounce))
        ball.velocity = rebound_of(pitch, velocity)
        _inflate_covariance(ball, pitch)


def _inflate_covariance(ball: BallTrack, pitch: Pitch) -> None:
    """A collision may have changed the ball's speed in the last frame."""
    ball.variance += (TOUCH_NOISE * pitch.frame) ** 2
    ball.covariance += TOUCH_NOISE * TOUCH_NOISE * pitch.frame
    ball.speed_variance += TOUCH_NOISE * TOUCH_NOISE


def update_ball(belief: Belief, pitch: Pitch, blob: BallBlob, jitter: float) -> None:
    """Update the track with a measurement, or restart it if the innovation shows a touch."""
    ball = belief.ball
    noise = blob.noise * blob.noise + dot(ball.velocity, ball.velocity) * jitter * jitter + EXACT
    innovation, rise = blob.position - ball.position, blob.height - ball.height
    if ball.holder != NOBODY:
        if within(innovation, ORIGIN, pitch.ball.radius + (GATE - 1.0) * blob.noise):
            _set_covariance(belief, noise, TOUCH_NOISE * TOUCH_NOISE)
        else:
            restart_ball(belief, pitch, blob, ball.seen_in, pitch.frame)
    elif dot(innovation, innovation) + rise * rise > GATE * GATE * (ball.variance + noise):
        restart_ball(belief, pitch, blob, ball.seen_in, (belief.frame - ball.seen_at) * pitch.frame)
        belief.last_touch = _nearest_robot(belief, blob.position - ball.velocity * pitch.frame)
    else:
        gain, speed_gain = ball.variance / (ball.variance + noise), ball.covariance / (ball.variance + noise)
        ball.position += innovation * gain
        ball.velocity += innovation * speed_gain
        if ball.height > 0.0 or blob.height > (GATE - 1.0) * blob.noise:
            ball.height, ball.climb = max(ball.height + rise * gain, 0.0), ball.climb + rise * speed_gain
        ball.seen_at, ball.seen_in = belief.frame, ball.position
        ball.speed_variance = max(ball.speed_variance - speed_gain * ball.covariance, 0.0)
        ball.variance, ball.covariance = (1.0 - gain) * ball.variance, (1.0 - gain) * ball.covariance


def restart_ball(belief: Belief, pitch: Pitch, blob: BallBlob, before: Vec, since: float) -> None:
    """Start the track again at the measurement, with the velocity from where the ball was `since` seconds before."""
    ball, top, noise = belief.ball, pitch.kicker.top_speed, blob.noise * blob.noise + EXACT
    height = blob.height if blob.height > (GATE - 1.0) * blob.noise else 0.0
    if 0.0 < since <= MAX_INTERVAL:
        way = blob.position - before
        ball.velocity = unit(way) * min(abs(way) / since, top)
        rising = height > 0.0 and ball.height == 0.0  # A dropped ball does not move sideways, so it gets no climb.
        ball.climb = min(height / since - GRAVITY * since / 2, abs(ball.velocity) * 1.2) if rising else ball.climb
    else:
        ball.velocity, ball.climb = ORIGIN, 0.0
    ball.position, ball.height, ball.holder = blob.position, height, NOBODY
    if height == 0.0:
        ball.climb = 0.0
    _set_covariance(belief, noise, top * top / 4)


def _nearest_robot(belief: Belief, point: Vec) -> int:
    nearest, least = NOBODY, NEVER
    for index, robot in enumerate(belief.state.robots):
        gap = distance(robot.position, point)
        if gap < least:
            nearest, least = index, gap
    return nearest


def guess_holder(belief: Belief, pitch: Pitch, first: int, noise: float) -> None:
    """Give a free ball to the opponent, of those numbered from `first`, in whose dribbler it seems to be."""
    ball, dribbler = belief.ball, pitch.dribbler
    if ball.holder != NOBODY or ball.height > pitch.ball.radius:
        return
    hidden = (dribbler.reach - dribbler.carry) * (
        ball.seen_at < belief.frame
    )  # A robot may hide the ball that it takes.
    for shirt, build in enumerate(pitch.builds):
        robot = belief.state.robots[first + shirt]
        if (
            build.dribbles
            and robot.active
            and within(robot.position, ball.position, dribbler.carry + 2.0 * noise + hidden)
        ):
            facing = polar(robot.heading)
            snug = within(robot.position + facing * dribbler.carry, ball.position, pitch.ball.radius + noise + hidden)
            if snug and dot(ball.velocity, facing) < robot.speed + 1.5 * TOUCH_NOISE:
                ball.holder = belief.last_touch = first + shirt
                return
