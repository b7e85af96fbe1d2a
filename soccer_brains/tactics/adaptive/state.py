"""All that one player of `adaptive` remembers, and how it learns from each iteration."""

from soccer_brains.geometry import sign
from soccer_brains.player import Player
from soccer_brains.tactics.adaptive.availability import Availability, update_availability
from soccer_brains.tactics.adaptive.blocking import Blocking, score_blockers
from soccer_brains.tactics.adaptive.loose_balls import LooseBalls, update_map
from soccer_brains.tactics.adaptive.parameters import ITERATION_FRAMES, Parameters
from soccer_brains.tactics.adaptive.poaching import Poaching, choose_spot, score_outcome, score_visit
from soccer_brains.tactics.adaptive.scouting import Scouting, scout
from soccer_brains.world import Possession, World

MIDDLE = 0.08  # The ball changes flanks only this far past the middle, in pitch widths.


class Adaptive(Parameters):
    forwards: int  # A bit mask of shirts.
    free: int  # A bit mask of the shirts that have no role yet, while roles are assigned.
    iteration: int
    flank: float  # The ball's flank: 1 for the left, -1 for the right, 0 at first.
    availability: Availability
    scouting: Scouting
    blocking: Blocking
    poaching: Poaching
    loose_balls: LooseBalls


def learn(state: Adaptive, me: Player, world: World) -> None:
    if state.learns_poaching:
        score_outcome(state, state.poaching, me, world)
    iteration = world.frame // ITERATION_FRAMES + 1
    if iteration == state.iteration:
        return
    state.iteration = iteration
    update_availability(state.availability, me, world, ITERATION_FRAMES * world.pitch.frame)
    scout(state.scouting, world)
    score_blockers(state, state.blocking, world)
    if state.learns_poaching:
        score_visit(state, state.poaching, me, world)
        if world.possession == Possession.THEIRS or world.ball.position.x < 0.0:  # Between attacks.
            choose_spot(state.poaching, world)
    if state.maps_loose_balls:
        update_map(state.loose_balls, world)


def follow_flank(state: Adaptive, world: World, across: float) -> None:
    if abs(across) > MIDDLE * world.pitch.width:
        state.flank = sign(across)
    elif state.flank == 0.0:
        state.flank = 1.0
