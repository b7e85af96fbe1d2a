"""Walls, the running test that gives them up, and the press (the paper's deFuik)."""

from soccer_brains.native import Record
from soccer_brains.tactics.adaptive.contest import Contest
from soccer_brains.tactics.adaptive.parameters import Parameters, Press
from soccer_brains.world import Possession, World

BLOCKERS = 2  # With the challenger, the paper's three.
MIN_ITERATIONS = 50  # Iterations before a score counts.
FAILING = 0.5  # Below this mean score, blockers give up for the rest of the match.
HOLDING = 0.8  # From this mean score on, the guard joins a press.
CLEAR_LEAD = 1.2


class BlockScore(Record):
    iterations: int
    total: float


class Blocking(Record):
    wall: BlockScore
    press: BlockScore
    walling: bool
    pressing: bool


def mean(score: BlockScore, at_first: float) -> float:
    return score.total / score.iterations if score.iterations >= MIN_ITERATIONS else at_first


def choose_blocking(params: Parameters, blocking: Blocking, world: World, contest: Contest) -> None:
    in_their_half = not contest.attacking and contest.ball.x > 0.0
    restarting = 0.0 <= world.time - world.their_restart_at < params.wall_time
    leading = world.lead > 0 and world.lead + world.conceded >= CLEAR_LEAD * world.conceded
    wanted = params.press == Press.PERMANENT or (params.press == Press.CONDITIONAL and leading)
    blocking.pressing = in_their_half and wanted and mean(blocking.press, FAILING) >= FAILING
    blocking.walling = in_their_half and params.walls and restarting and mean(blocking.wall, FAILING) >= FAILING


def all_press(blocking: Blocking) -> bool:
    """Whether the press is in its second stage, in which the guard joins it."""
    return blocking.pressing and mean(blocking.press, 0.0) >= HOLDING


def blockers_due(blocking: Blocking) -> int:
    return BLOCKERS + all_press(blocking) if blocking.walling or blocking.pressing else 0


def score_blockers(params: Parameters, blocking: Blocking, world: World) -> None:
    """Equation 1, in soccer: the outfield opponents held behind the wall, less the blockers that hold them.

    Blockers that have given up still count. Otherwise the last one would score well, and go on blocking alone.
    """
    if world.possession == Possession.OURS:  # Whoever won the ball has not chosen since.
        blocking.walling = blocking.pressing = False
    if not blocking.walling and not blocking.pressing:
        return
    score = blocking.press if blocking.pressing else blocking.wall
    line = world.ball.position.x - 2.0 * params.wall_gap * world.pitch.length
    score.total -= blockers_due(blocking)
    score.iterations += 1
    for opponent in world.opponents:
        score.total += opponent.position.x > line and not opponent.keeper
