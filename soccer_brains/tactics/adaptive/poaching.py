"""Learning which poaching spot pays (the paper's Algorithm 1). Each player signals what it has found itself."""

from soccer_brains.geometry import NEVER, Vec, distance
from soccer_brains.intent import Action
from soccer_brains.native import Record
from soccer_brains.player import Player
from soccer_brains.tactics.adaptive.plan import Plan
from soccer_brains.tactics.adaptive.worth import KICK_DELAY, lane_chance
from soccer_brains.world import POACHING_SPOTS, Duty, Possession, World

ON_SPOT = 0.07  # In pitch lengths. Near is twice that.
SHOT = 10.0  # The score for a shot from the spot, and again if it goes in. Losing the ball there costs as much.
HOPE = 30.0  # A spot starts with this score from `HUNCH` visits, so that each is tried.
HUNCH = 10.0
FOLLOW_UP = 5.0  # A goal this soon after its shot is the spot's, in s.


class Poaching(Record):
    spot: int  # For this attack.
    had_ball: bool  # It was poaching when the ball came to it.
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
    """One iteration near the spot, with a point for each chance that it sees: a teammate with an open lane to it."""
    me.signal.poaching.count = POACHING_SPOTS
    pitch, here = world.pitch, world.teammates[me.shirt].position
    if me.signal.duty == Duty.POACH and world.ball.position.x > 0.0 and _off_spot(plan, poaching, me, world) < 2.0:
        tally = me.signal.poaching[poaching.spot]
        tally.visits += 1
        if world.possession == Possession.OURS:
            tally.score += lane_chance(plan, world, world.ball.position, here, pitch.kicker.top_speed, KICK_DELAY) > 0.5


def score_outcome(plan: Plan, poaching: Poaching, me: Player, world: World) -> None:
    """What came of a ball that was played to the poacher."""
    tallies, goals = me.signal.poaching, world.lead + world.conceded
    tallies.count = POACHING_SPOTS
    if goals > poaching.goals and 0.0 < poaching.shot_at > world.time - FOLLOW_UP:
        tallies[poaching.shot_from].score += SHOT
    poaching.goals = goals
    if me.signal.duty == Duty.POACH:
        poaching.had_ball = False
    elif me.signal.duty == Duty.RECEIVE and not poaching.had_ball:
        poaching.had_ball = _off_spot(plan, poaching, me, world) < 2.0
    elif poaching.had_ball and me.intent.action == Action.SHOOT and world.teammates[me.shirt].busy:
        tallies[poaching.spot].score += SHOT
        poaching.had_ball, poaching.shot_from, poaching.shot_at = False, poaching.spot, world.time
    elif poaching.had_ball and world.possession == Possession.THEIRS:
        tallies[poaching.spot].score -= SHOT if _off_spot(plan, poaching, me, world) < 1.0 else SHOT / 2
        poaching.had_ball = False
    elif me.signal.duty != Duty.RECEIVE and me.signal.duty != Duty.CARRY:
        poaching.had_ball = False


def _off_spot(plan: Plan, poaching: Poaching, me: Player, world: World) -> float:
    """Under 1 on the spot, and under 2 near it. Its mirror image counts too, as the ball may have changed flanks."""
    spot, here = poaching_spot(plan, world, poaching.spot, 1.0), world.teammates[me.shirt].position
    return distance(Vec(spot.x, abs(spot.y)), Vec(here.x, abs(here.y))) / (ON_SPOT * world.pitch.length)
