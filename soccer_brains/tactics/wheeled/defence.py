"""Paint defence: a target's reward is the danger of its place, and its cost is the time to get there."""

from soccer_brains.geometry import Vec, distance, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.observation import NOBODY
from soccer_brains.pitch import Role, our_goal
from soccer_brains.player import Player
from soccer_brains.prediction.motion import time_to
from soccer_brains.skills.navigate import marking_spot
from soccer_brains.tactics.foundation import cover, guard_post, race
from soccer_brains.tactics.swarm import carries
from soccer_brains.tactics.wheeled.parameters import Parameters
from soccer_brains.tactics.wheeled.timing import danger, next_touch
from soccer_brains.world import ZONE, Possession, World

CLOSING_GAP = 1.5  # How far goal side of a receiver its marker waits, in body sizes.
DEEPEST_MARK = 0.43  # A marker goes at most this share of the way from its opponent to the ball.


def next_carrier(play: Parameters, world: World) -> int:
    """The opponent who has the ball or will get it, or NOBODY."""
    if world.possession != Possession.LOOSE:
        return world.carrier if world.possession == Possession.THEIRS else NOBODY
    contest = race(play, world)
    return contest.rival if contest.theirs < contest.ours else NOBODY


def beaten_to_ball(play: Parameters, world: World) -> bool:
    """Whether chasing a loose ball is hopeless, as when a pass has gone by."""
    contest = race(play, world)
    return contest.ours > contest.theirs + play.paint_lost


def paint_target(play: Parameters, me: Player, world: World) -> None:
    """Paint the most profitable opponent, or the zone, for the ball's next touch."""
    pitch, ball, carrier = world.pitch, next_touch(play, world), next_carrier(play, world)
    threat = play.paint_base + danger(play, pitch, -ball)
    best, most = ZONE, _profit(play, me, world, ZONE, play.paint_zone * threat, _zone_spot(play, world, ball), 0.0)
    for opponent in world.opponents:
        if opponent.shirt == carrier:
            profit = _profit(play, me, world, carrier, play.paint_carrier * threat, ball, most)
        elif not opponent.keeper:
            reward = play.paint_base + danger(play, pitch, -opponent.position)
            profit = _profit(play, me, world, opponent.shirt, reward, opponent.position, most)
        else:
            continue
        if profit > most:
            best, most = opponent.shirt, profit
    me.signal.mark = best


def _profit(play: Parameters, me: Player, world: World, target: int, reward: float, spot: Vec, rival: float) -> float:
    """The reward for covering the target from that spot, divided by the cost, if that can beat a `rival` profit.

    A teammate's paint counts only if that teammate would be there about as soon. Otherwise it is painted over.
    """
    if me.role == Role.DEFENDER and spot.x > 0.0:
        reward *= play.paint_stay
    if reward <= rival:
        return 0.0
    time = time_to(world.teammates[me.shirt], spot)
    profit = reward / (1.0 + (time / play.paint_time) ** 2)
    for mate in world.teammates:
        painted = world.signals[mate.shirt].mark == target and mate.shirt != me.shirt
        if painted and profit > rival and time_to(mate, spot) < time + play.paint_respect:
            profit *= play.paint_share
    return profit


def _zone_spot(play: Parameters, world: World, ball: Vec) -> Vec:
    post = guard_post(play, world, ball)
    return post + (ball - post) * play.paint_guard


def cover_target(play: Parameters, me: Player, world: World) -> Intent:
    """Tackle the carrier, or be in the way of the next shot or pass before it is made."""
    mark, ball, size = me.signal.mark, next_touch(play, world), world.teammates[me.shirt].build.size
    if mark < 0:
        return Intent(Action.RUN, "guarding the area", _zone_spot(play, world, ball))
    opponent = world.opponents[mark]
    if carries(world, opponent):
        return cover(play, world, mark)
    if mark == next_carrier(play, world):
        spot = ball + unit(our_goal(world.pitch) - ball) * (CLOSING_GAP * size)
        return Intent(Action.RUN, "closing down the receiver", spot, mark)
    gap = min(me.skills.marking_gap * size, DEEPEST_MARK * distance(opponent.position, ball))
    return Intent(Action.RUN, "covering", marking_spot(world.pitch, opponent, ball, me.skills.ball_side, gap), mark)
