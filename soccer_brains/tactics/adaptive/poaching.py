"""Learning which poaching spot pays (the paper's Algorithm 1). Each player signals what it has found itself."""

from soccer_brains.geometry import NEVER, Vec, distance
from soccer_brains.intent import Action
from soccer_brains.native import Record
from soccer_brains.player import Player
from soccer_brains.signals import POACHING_SPOTS, Duty
from soccer_brains.tactics.adaptive.evaluation import KICK_DELAY, lane_chance, threat
from soccer_brains.tactics.adaptive.parameters import Parameters
from soccer_brains.world import Possession, World

ON_SPOT = 0.07  # In pitch lengths. Near is twice that.
SHOT = 10.0  # The score for a shot from the spot, and again if it goes in. Losing the ball there costs as much.
PRIOR_SCORE = 30.0  # A spot starts with this score from `PRIOR_VISITS` visits, so that each is tried.
PRIOR_VISITS = 10.0
FOLLOW_UP = 5.0  # A goal this soon after a shot from the spot is credited to the spot, in s.


class Poaching(Record):
    spot: int  # For this attack.
    on_duty: bool  # The player's last role was to poach, and it was near the spot,
    had_ball: bool  # and then the ball was played to it.
    shot_from: int
    shot_at: float
    goals: int


def poaching_spot(params: Parameters, world: World, spot: int, flank: float) -> Vec:
    """The position of that poaching spot, on the far side from the ball's flank."""
    first, second = Vec(params.poach_1_depth, params.poach_1_wide), Vec(params.poach_2_depth, params.poach_2_wide)
    at = first if spot == 0 else second if spot == 1 else Vec(params.poach_3_depth, params.poach_3_wide)
    pitch = world.pitch
    return Vec(pitch.length / 2 - at.x * pitch.penalty_area.depth, -flank * at.y * pitch.width)


def normalised_score(world: World, spot: int) -> float:
    score, visits = PRIOR_SCORE, PRIOR_VISITS
    for signal in world.signals:
        if spot < len(signal.poaching):
            score, visits = score + signal.poaching[spot].score, visits + signal.poaching[spot].visits
    return score / visits


def choose_spot(poaching: Poaching, world: World) -> None:
    best = -NEVER
    for spot in range(POACHING_SPOTS):
        if normalised_score(world, spot) > best:
            poaching.spot, best = spot, normalised_score(world, spot)


def score_visit(params: Parameters, poaching: Poaching, me: Player, world: World) -> None:
    """Count an iteration near the spot, and score up to one point for an open passing lane and a good shot."""
    me.signal.poaching.count = POACHING_SPOTS
    pitch, here = world.pitch, world.teammates[me.shirt].position
    if me.signal.duty == Duty.POACH and world.ball.position.x > 0.0 and _off_spot(params, poaching, me, world) < 2.0:
        record = me.signal.poaching[poaching.spot]
        record.visits += 1
        if world.possession == Possession.OURS:
            lane = lane_chance(params, world, world.ball.position, here, pitch.kicker.top_speed, KICK_DELAY)
            record.score += lane * threat(world, here)


def score_outcome(params: Parameters, poaching: Poaching, me: Player, world: World) -> None:
    """Score the outcome of a ball that was played to the poacher."""
    records, goals = me.signal.poaching, world.lead + world.conceded
    records.count = POACHING_SPOTS
    if goals > poaching.goals and 0.0 < poaching.shot_at > world.time - FOLLOW_UP:
        records[poaching.shot_from].score += SHOT
    poaching.goals = goals
    duty = me.signal.duty
    if poaching.had_ball and me.intent.action == Action.SHOOT and world.teammates[me.shirt].busy:
        records[poaching.spot].score += SHOT
        poaching.on_duty, poaching.shot_from, poaching.shot_at = False, poaching.spot, world.time
    elif poaching.had_ball and world.possession == Possession.THEIRS:
        records[poaching.spot].score -= SHOT if _off_spot(params, poaching, me, world) < 1.0 else SHOT / 2
        poaching.on_duty = False
    elif duty != Duty.RECEIVE and duty != Duty.CHALLENGE and duty != Duty.CARRY:
        poaching.on_duty = duty == Duty.POACH and _off_spot(params, poaching, me, world) < 2.0
    poaching.had_ball = poaching.on_duty and (duty == Duty.RECEIVE or duty == Duty.CARRY)


def _off_spot(params: Parameters, poaching: Poaching, me: Player, world: World) -> float:
    """The distance to the spot in units of `ON_SPOT`. Its mirror image counts too, as the ball may change flanks."""
    spot, here = poaching_spot(params, world, poaching.spot, 1.0), world.teammates[me.shirt].position
    return distance(Vec(spot.x, abs(spot.y)), Vec(here.x, abs(here.y))) / (ON_SPOT * world.pitch.length)
