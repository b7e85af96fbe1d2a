"""What a player learns of the opponents: the flank that they favour, and who poaches."""

from soccer_brains.geometry import NEVER, distance, dot, sign, unit, within
from soccer_brains.native import Record, Slots, slots
from soccer_brains.observation import NOBODY, has_bit
from soccer_brains.pitch import MAX_PLAYERS, our_goal
from soccer_brains.tactics.adaptive.parameters import Parameters, Reassignment
from soccer_brains.world import Possession, World

MIN_SAMPLES = 50  # Iterations with their ball on a flank, before the player judges which they favour.
FAVOURED = 0.1  # A favoured flank leads by this share of those.
LURKING = 0.3  # A poacher waits this near our goal while the ball is in their half, in pitch lengths.
FADE = 0.1  # The weight of each iteration in the moving average `lurks`.
FACING = 0.03  # An opponent that faces the ball ranks as if this much nearer our goal, in pitch lengths.
RUN = 0.3  # How far ahead the player predicts an opponent's run, in s.


class Scouting(Record):
    on_flanks: int
    leftness: float  # How many more of those were on our left.
    lurks: Slots[float] = slots(MAX_PLAYERS)  # By shirt: the recent share of time spent near our goal.


def scout(scouting: Scouting, world: World) -> None:
    pitch, ball = world.pitch, world.ball.position
    if world.possession == Possession.THEIRS and abs(ball.y) > pitch.width / 6:
        scouting.on_flanks += 1
        scouting.leftness += sign(ball.y)
    scouting.lurks.count = len(world.opponents)
    if ball.x > 0.0:
        for opponent in world.opponents:
            lurking = within(opponent.position, our_goal(pitch), LURKING * pitch.length)
            scouting.lurks[opponent.shirt] += FADE * opponent.confidence * (lurking - scouting.lurks[opponent.shirt])


def reassigned_shift(params: Parameters, scouting: Scouting, world: World) -> float:
    """How far to the left a reassigned player moves."""
    known = scouting.on_flanks >= MIN_SAMPLES and abs(scouting.leftness) > FAVOURED * scouting.on_flanks
    if params.reassignment == Reassignment.NEVER or not known:
        return 0.0
    towards = 1.0 if params.reassignment == Reassignment.AGGRESSIVE else -1.0
    return towards * sign(scouting.leftness) * params.reassigned_by * world.pitch.width


def poacher(scouting: Scouting) -> int:
    found, most = NOBODY, 0.5
    for shirt, lurks in enumerate(scouting.lurks):
        if lurks > most:
            found, most = shirt, lurks
    return found


def most_dangerous(world: World, taken: int, reach: float) -> int:
    """The paper's ranking of targets: by nearness to our goal, and higher if ready to take a pass."""
    pitch, chosen, least = world.pitch, NOBODY, NEVER
    for opponent in world.opponents:
        if not opponent.keeper and not has_bit(taken, opponent.shirt):
            gap = distance(opponent.position + opponent.velocity * RUN, our_goal(pitch))
            ranked = gap - FACING * pitch.length * dot(opponent.facing, unit(world.ball.position - opponent.position))
            if gap < reach and ranked < least:
                chosen, least = opponent.shirt, ranked
    return chosen
