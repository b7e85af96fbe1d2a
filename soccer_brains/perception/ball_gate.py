"""The validation gate for the ball: the less likely a measurement is, the longer it must last to be believed."""

from soccer_brains.geometry import NEVER, Vec, distance, dot, polar, unit, within
from soccer_brains.observation import NOBODY
from soccer_brains.perception.ball_filter import GATE, restart_ball, update_ball
from soccer_brains.perception.belief import Belief
from soccer_brains.perception.candidate import (
    CONFIRMATION,
    Candidate,
    drop_candidate,
    extend_candidate,
    has_lasted,
    start_candidate,
)
from soccer_brains.pitch import Pitch
from soccer_brains.senses import BallBlob, Picture, Senses

MAX_MISSED = 2  # A ball unseen for more frames than this must be seen twice to be believed elsewhere.
AHEAD = 0.7  # The cosine of how far from a holder's estimated heading its kick may go.
STRUCK = 3.0  # A robot can strike the ball to this many times its own top speed.
IN_THE_NET = 0.2  # A ball that appears at rest in a goal must be seen there for this long, in s.


class BallCandidate(Candidate):
    reachable: bool  # The ball had time to get to where the candidate first appeared.
    deepest: Vec  # The measurement furthest from the halfway line.
    confirmed_at: int  # The frame in which it last replaced the track.


def observe_ball(belief: Belief, candidate: BallCandidate, pitch: Pitch, picture: Picture, senses: Senses) -> None:
    """Take the measurement nearest to the prediction, and update the track or else the candidate."""
    if len(picture.balls) == 0:
        return
    blob, least = picture.balls[0], NEVER
    for each in picture.balls:
        gap = distance(each.position, belief.ball.position)
        if gap < least:
            blob, least = each, gap
    if _in_gate(belief, pitch, blob):
        update_ball(belief, pitch, blob, senses.jitter)
        return
    missed, before = belief.frame - candidate.last_at, candidate.last
    since, pending = missed * pitch.frame, candidate.last_at > belief.ball.seen_at
    if pending and missed <= MAX_MISSED and within(blob.position, before, _fastest(pitch) * since + GATE * blob.noise):
        extend_candidate(candidate, belief.frame, blob.position)
    elif pending and within(blob.position, before, _slack(pitch, blob)):
        extend_candidate(candidate, belief.frame, blob.position)  # A false ball may flicker, but it stays in place.
        candidate.first_at += missed - 1
    else:
        start_candidate(candidate, belief.frame, blob.position)
        candidate.reachable, candidate.deepest = _reachable(belief, pitch, blob), blob.position
        return
    if abs(blob.position.x) > abs(candidate.deepest.x):
        candidate.deepest = blob.position
    if _confirmed(belief, candidate, pitch, blob, senses.memory):
        restart_ball(belief, pitch, blob, before, since)
        drop_candidate(candidate)
        candidate.confirmed_at = belief.frame


def _in_gate(belief: Belief, pitch: Pitch, blob: BallBlob) -> bool:
    """Whether the measurement is near the prediction, or where a touch that has just happened could send the ball."""
    ball, slack = belief.ball, _slack(pitch, blob)
    if within(blob.position, ball.position, slack):
        return True
    unseen, way = belief.frame - ball.seen_at, blob.position - ball.seen_in
    if abs(way) > pitch.kicker.top_speed * pitch.frame * min(unseen, MAX_MISSED) + slack:
        return False
    if ball.holder != NOBODY:
        return dot(unit(way), polar(belief.state.robots[ball.holder].heading)) > AHEAD
    return unseen <= MAX_MISSED


def _reachable(belief: Belief, pitch: Pitch, blob: BallBlob) -> bool:
    ball = belief.ball
    run = max(_fastest(pitch), abs(ball.velocity)) * (belief.frame - ball.seen_at) * pitch.frame
    return within(blob.position, ball.seen_in, run + _slack(pitch, blob))


def _confirmed(belief: Belief, candidate: BallCandidate, pitch: Pitch, blob: BallBlob, memory: float) -> bool:
    """A ball out of reach was put there by hand, which scores no goal: in a goal it waits until the track is lost."""
    if abs(candidate.first.x) < pitch.length / 2 - pitch.ball.radius or abs(candidate.first.y) > pitch.goal.width / 2:
        return candidate.reachable or has_lasted(candidate, pitch, CONFIRMATION)
    if not candidate.reachable:
        return (belief.frame - belief.ball.seen_at) * pitch.frame > memory + IN_THE_NET
    rolling = candidate.count > 2 and not within(blob.position, candidate.first, pitch.ball.radius + GATE * blob.noise)
    return rolling or has_lasted(candidate, pitch, IN_THE_NET)


def _fastest(pitch: Pitch) -> float:
    return max(pitch.kicker.top_speed, STRUCK * pitch.builds[-1].top_speed)


def _slack(pitch: Pitch, blob: BallBlob) -> float:
    return pitch.builds[-1].reach + 2.0 * GATE * blob.noise
