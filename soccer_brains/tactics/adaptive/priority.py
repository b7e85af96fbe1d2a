"""The priority list (the paper's Algorithm 2), which overrides any role.

A player does the first of these that applies: play the ball, get free after 2.5 s stuck, wait for a pass, search for
a lost ball, go for the ball if it is first there or can double a tackle, or play a role.
"""

from soccer_brains.geometry import ORIGIN, Vec, unit, within
from soccer_brains.intent import Action, Intent, is_kick
from soccer_brains.observation import NOBODY
from soccer_brains.player import Player
from soccer_brains.signals import Duty
from soccer_brains.tactics.adaptive.availability import stuck
from soccer_brains.tactics.adaptive.blocking import choose_blocking
from soccer_brains.tactics.adaptive.carrying import carry
from soccer_brains.tactics.adaptive.contest import Contest, contest_of, joins_tackle
from soccer_brains.tactics.adaptive.loose_balls import likeliest_place
from soccer_brains.tactics.adaptive.parameters import ITERATION_FRAMES
from soccer_brains.tactics.adaptive.roles import play_role
from soccer_brains.tactics.adaptive.state import Adaptive, follow_flank, learn
from soccer_brains.world import Possession, World, has_ball, pass_coming

LOST = 0.4  # With less confidence than this in the ball, a player searches by its map.


def follow_priorities(state: Adaptive, me: Player, world: World) -> Intent:
    update(state, me, world)
    if has_ball(world, me.shirt):
        kicking = world.teammates[me.shirt].busy and is_kick(me.intent)
        return me.intent if kicking else carry(state, me, world, state.availability.present)
    intent, contest = top_priority(state, me, world)
    if intent.action != Action.NONE:
        return intent
    if contest.first != me.shirt and not joins_tackle(state, world, contest, me.shirt):
        return play_role(state, me, world, contest)
    if me.signal.duty == Duty.RECEIVE and world.possession == Possession.LOOSE:
        return Intent(Action.INTERCEPT, "receiving", contest.ball)
    me.signal.duty = Duty.CHALLENGE
    return Intent(Action.INTERCEPT, "first to the ball" if contest.attacking else "challenging", contest.ball)


def update(state: Adaptive, me: Player, world: World) -> None:
    """Learn from the play. The ball carrier thinks in every frame."""
    learn(state, me, world)
    me.thinks_every = ITERATION_FRAMES
    if has_ball(world, me.shirt):
        me.thinks_every, me.signal.duty, state.availability.stuck_for = 1, Duty.CARRY, 0.0


def top_priority(state: Adaptive, me: Player, world: World) -> tuple[Intent, Contest]:
    """An off-ball player's intent to escape, receive or search, or else NONE; and the contest for the ball."""
    robot, undecided = world.teammates[me.shirt], Contest(NOBODY, NOBODY, ORIGIN, False)
    if stuck(state.availability):  # The player signals it, and the others take over until it is free.
        me.signal.duty = Duty.ESCAPE
        inwards = robot.position + unit(ORIGIN - robot.position) * (6.0 * robot.build.size)
        return Intent(Action.RUN, "escaping", inwards), undecided
    if pass_coming(world, me.shirt):
        me.signal.duty = Duty.RECEIVE
        return Intent(Action.FACE, "called for a pass", _comes_from(world)), undecided
    contest = contest_of(state, world, state.availability.present)
    choose_blocking(state, state.blocking, world, contest)
    follow_flank(state, world, contest.ball.y)
    lost = state.maps_loose_balls and world.ball_confidence < LOST and contest.first != me.shirt
    return _search(state, me, world) if lost else Intent(Action.NONE), contest


def _comes_from(world: World) -> Vec:
    """The ball, or the wall that a pass is to come off."""
    pitch, call = world.pitch, world.signals[world.carrier].pass_to
    return call if abs(call.y) > pitch.width / 2 - 1.5 * pitch.ball.radius else world.ball.position


def _search(state: Adaptive, me: Player, world: World) -> Intent:
    """An area's score is wiped when a teammate gets there, which sends the searcher on to the next."""
    here = world.teammates[me.shirt].position
    place = likeliest_place(state.loose_balls, world, here)
    me.signal.duty = Duty.SWEEP if within(place, here, world.pitch.ball.radius) else Duty.SEARCH
    return Intent(Action.RUN, "searching where loose balls turn up", place)
