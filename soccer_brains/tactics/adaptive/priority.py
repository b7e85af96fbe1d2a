"""The priority list (the paper's Algorithm 2), which overrides any role."""

from soccer_brains.geometry import ORIGIN, Vec, unit, within
from soccer_brains.intent import Action, Intent, is_kick
from soccer_brains.observation import Phase
from soccer_brains.pitch import only_pushes
from soccer_brains.player import Player
from soccer_brains.tactics.adaptive.attendance import stuck
from soccer_brains.tactics.adaptive.blocking import choose_blocking
from soccer_brains.tactics.adaptive.carrying import carry
from soccer_brains.tactics.adaptive.contest import Contest, contest_of
from soccer_brains.tactics.adaptive.loose_balls import likeliest_place
from soccer_brains.tactics.adaptive.mind import Mind, follow_flank, learn
from soccer_brains.tactics.adaptive.plan import LESSON_EVERY
from soccer_brains.tactics.adaptive.roles import play_role
from soccer_brains.tactics.pushing import sweep, well_placed
from soccer_brains.world import Duty, Possession, World, has_ball, pass_coming

LOST = 0.4  # With less confidence than this in the ball, it searches by its map.


def follow_priorities(mind: Mind, me: Player, world: World) -> Intent:
    learn(mind, me, world)
    robot, mine = world.teammates[me.shirt], has_ball(world, me.shirt)
    pushing = only_pushes(robot.build) and world.phase == Phase.PLAY
    me.thinks_every = 1 if mine else LESSON_EVERY
    if mine:
        me.signal.duty, mind.attendance.stuck_for = Duty.CARRY, 0.0
        if pushing:
            return Intent(Action.INTERCEPT, "going for goal", world.ball.position)
        return me.intent if robot.busy and is_kick(me.intent) else carry(mind, me, world, mind.attendance.present)
    if stuck(mind.attendance):  # It says so, and the others take over until it is free.
        me.signal.duty = Duty.ESCAPE
        return Intent(Action.RUN, "escaping", robot.position + unit(ORIGIN - robot.position) * (6.0 * robot.build.size))
    if pass_coming(world, me.shirt):
        me.signal.duty = Duty.RECEIVE
        return Intent(Action.FACE, "called for a pass", _comes_from(world))
    contest = contest_of(mind, world, mind.attendance.present)
    choose_blocking(mind, mind.blocking, world, contest)
    follow_flank(mind, world, contest.ball.y)
    if mind.maps_loose_balls and world.ball_confidence < LOST and contest.first != me.shirt:
        return _search(mind, me, world)
    if pushing:
        return _push_or_cover(mind, me, world, contest)
    if contest.first != me.shirt:
        return play_role(mind, me, world, contest)
    if me.signal.duty == Duty.RECEIVE and world.possession == Possession.LOOSE:
        return Intent(Action.INTERCEPT, "receiving", contest.ball)
    me.signal.duty = Duty.CHALLENGE
    return Intent(Action.INTERCEPT, "first to the ball" if contest.attacking else "challenging", contest.ball)


def _push_or_cover(mind: Mind, me: Player, world: World, contest: Contest) -> Intent:
    """Reaching the ball first wins nothing without a dribbler: it goes to whoever is behind it."""
    robot = world.teammates[me.shirt]
    if well_placed(world, robot):
        me.signal.duty = Duty.CHALLENGE
        return Intent(Action.INTERCEPT, "first to the ball", world.ball.position)
    intent, me.signal.duty = sweep(world, robot), Duty.GUARD
    return play_role(mind, me, world, contest) if intent.action == Action.NONE else intent


def _comes_from(world: World) -> Vec:
    """The ball, or the wall that a pass is to come off."""
    pitch, call = world.pitch, world.signals[world.carrier].pass_to
    return call if abs(call.y) > pitch.width / 2 - 1.5 * pitch.ball.radius else world.ball.position


def _search(mind: Mind, me: Player, world: World) -> Intent:
    """An area's score is wiped when a teammate gets there, which sends the searcher on to the next."""
    here = world.teammates[me.shirt].position
    place = likeliest_place(mind.loose_balls, world, here)
    me.signal.duty = Duty.SWEEP if within(place, here, world.pitch.ball.radius) else Duty.SEARCH
    return Intent(Action.RUN, "searching where loose balls turn up", place)
