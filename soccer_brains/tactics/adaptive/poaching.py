"""Learning which poaching spot pays (the paper's Algorithm 1). Each player signals what it has found itself."""

from soccer_brains.geometry import NEVER, Vec, distance
from soccer_brains.intent import Action
from soccer_brains.native import Record
from soccer_brains.player import Player
from soccer_brains.tactics.adaptive.plan import Plan
from soccer_brains.tactics.adaptive.worth import KICK_DELAY, lane_chance, threat
from soccer_brains.world import POACHING_SPOTS, Duty, Possession, World

ON_SPOT = 0.07  # In pitch lengths. Near is twice that.
SHOT = 10.0  # The score for a shot from the spot, and again if it goes in. Losing the ball there costs as much.
HOPE = 30.0  # A spot starts with this score from `HUNCH` visits, so that each is tried.
HUNCH = 10.0
FOLLOW_UP = 5.0  # A goal this soon after its shot is the spot's, in s.


class Poaching(Record):
    spot: int  # For this attack.
    on_duty: bool  # Its last role was to poach, and it was near the spot,
    had_ball: bool  # and then the ball was played to it.
    shot_from: int
    shot_at: float
    goals: int


def poaching_spot(plan: Plan, world: World, spot: int, flank: float) -> Vec:
    """On the far side from the ball's flank."""
    first, second = Vec(plan.poach_1_depth, plan.poach_1_wide), Vec(plan.poach_2_depth, plan.poach_2_wide)
    pitch, at = world.pitch, first if spot == 0 else second if spot == 1 else Vec(plan.poach_3_depth, plan.poach_3_wide)
    return Vec(pitch.length / 2 - at.x * pitch.penalty_area.depth, -flank * at.y * pitch.width)


def normalised_score(world: World, spot: int) -> float:
    score, visits = HOPE, HUNCH
    for signal in world.signals:
        if spot < len(signal.poaching):
            score, visits = score + signal.poaching[spot].score, visits + signal.poaching[spot].visits
    return score / visits


def choose_spot(poaching: Poaching, world: World) -> None:
    best = -NEVER
    for spot in range(POACHING_SPOTS):
        if normalised_score(world, spot) > best:
            poaching.spot, best = spot, normalised_score(world, spot)


def score_visit(plan: Plan, poaching: Poaching, me: Player, world: World) -> None:
    """One iteration near the spot, with up to a point for the chance that it sees: an open lane and a shot."""
    me.signal.poaching.count = POACHING_SPOTS
    pitch, here = world.pitch, world.teammates[me.shirt].position
    if me.signal.duty == Duty.POACH and world.ball.position.x > 0.0 and _off_spot(plan, poaching, me, world) < 2.0:
        tally = me.signal.poaching[poaching.spot]
        tally.visits += 1
        if world.possession == Possession.OURS:
            lane = lane_chance(plan, world, world.ball.position, here, pitch.kicker.top_speed, KICK_DELAY)
            tally.score += lane * threat(world, here)


def score_outcome(plan: Plan, poaching: Poaching, me: Player, world: World) -> None:
    """What came of a ball that was played to the poacher."""
    tallies, goals = me.signal.poaching, world.lead + world.conceded
    tallies.count = POACHING_SPOTS
    if goals > poaching.goals and 0.0 < poaching.shot_at > world.time - FOLLOW_UP:
        tallies[poaching.shot_from].score += SHOT
    poaching.goals = goals
    duty = me.signal.duty
    if poaching.had_ball and me.intent.action == Action.SHOOT and world.teammates[me.shirt].busy:
        tallies[poaching.spot].score += SHOT
        poaching.on_duty, poaching.shot_from, poaching.shot_at = False, poaching.spot, world.time
    elif poaching.had_ball and world.possession == Possession.THEIRS:
        tallies[poaching.spot].score -= SHOT if _off_spot(plan, poaching, me, world) < 1.0 else SHOT / 2
        poaching.on_duty = False
    elif duty != Duty.RECEIVE and duty != Duty.CHALLENGE and duty != Duty.CARRY:
        poaching.on_duty = duty == Duty.POACH and _off_spot(plan, poaching, me, world) < 2.0
    poaching.had_ball = poaching.on_duty and (duty == Duty.RECEIVE or duty == Duty.CARRY)


def _off_spot(plan: Plan, poaching: Poaching, me: Player, world: World) -> float:
    """Under 1 on the spot, and under 2 near it. Its mirror image counts too, as the ball may have changed flanks."""
    spot, here = poaching_spot(plan, world, poaching.spot, 1.0), world.teammates[me.shirt].position
    return distance(Vec(spot.x, abs(spot.y)), Vec(here.x, abs(here.y))) / (ON_SPOT * world.pitch.length)
