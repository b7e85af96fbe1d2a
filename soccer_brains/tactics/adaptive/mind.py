"""All that one player of `adaptive` remembers, and how it learns from each iteration."""

from soccer_brains.geometry import sign
from soccer_brains.player import Player
from soccer_brains.tactics.adaptive.attendance import Attendance, call_roll
from soccer_brains.tactics.adaptive.blocking import Blocking, score_blockers
from soccer_brains.tactics.adaptive.loose_balls import LooseBalls, update_map
from soccer_brains.tactics.adaptive.plan import LESSON_EVERY, Plan
from soccer_brains.tactics.adaptive.poaching import Poaching, choose_spot, score_outcome, score_visit
from soccer_brains.tactics.adaptive.scouting import Scouting, scout
from soccer_brains.world import Possession, World

MIDDLE = 0.08  # The ball changes flanks only this far past the middle, in pitch widths.


class Mind(Plan):
    forwards: int  # One bit a shirt.
    free: int  # The same for those without a role yet, while it hands them out.
    iteration: int
    flank: float  # The ball's: 1 for the left, -1 for the right, 0 at first.
    attendance: Attendance
    scouting: Scouting
    blocking: Blocking
    poaching: Poaching
    loose_balls: LooseBalls


def learn(mind: Mind, me: Player, world: World) -> None:
    if mind.learns_poaching:
        score_outcome(mind, mind.poaching, me, world)
    iteration = world.frame // LESSON_EVERY + 1
    if iteration == mind.iteration:
        return
    mind.iteration = iteration
    call_roll(mind.attendance, me, world, LESSON_EVERY * world.pitch.frame)
    scout(mind.scouting, world)
    score_blockers(mind, mind.blocking, world)
    if mind.learns_poaching:
        score_visit(mind, mind.poaching, me, world)
        if world.possession == Possession.THEIRS or world.ball.position.x < 0.0:  # Between attacks.
            choose_spot(mind.poaching, world)
    if mind.maps_loose_balls:
        update_map(mind.loose_balls, world)


def follow_flank(mind: Mind, world: World, across: float) -> None:
    if abs(across) > MIDDLE * world.pitch.width:
        mind.flank = sign(across)
    elif mind.flank == 0.0:
        mind.flank = 1.0
