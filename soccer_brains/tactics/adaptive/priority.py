"""The priority list (the paper's Algorithm 2), which overrides any role."""

from soccer_brains.forecast import forecast, meet
from soccer_brains.geometry import NEVER, Vec, sign
from soccer_brains.intent import Action, Intent
from soccer_brains.observation import NOBODY, Phase
from soccer_brains.player import Player
from soccer_brains.tactics.adaptive.carrying import carry
from soccer_brains.tactics.adaptive.plan import Plan
from soccer_brains.tactics.adaptive.roles import assign, deny_spot, guard_spot, most_dangerous, open_spot
from soccer_brains.world import Duty, Possession, World, has_ball, pass_coming


class Adaptive(Plan):
    flank: float


def adapt(play: Adaptive, me: Player, world: World) -> Intent:
    robot, pitch = world.teammates[me.shirt], world.pitch
    present = (1 << pitch.players) - 2
    me.thinks_every = 4
    if has_ball(world, me.shirt):
        me.thinks_every, me.signal.duty = 1, Duty.CARRY
        return me.intent if robot.busy and me.intent.speed > 0.0 else carry(play, me, world, present)
    if pass_coming(world, me.shirt):
        me.signal.duty = Duty.RECEIVE
        call = world.signals[world.carrier].pass_to
        walled = abs(call.y) > pitch.width / 2 - 2.0 * pitch.ball.radius
        return Intent(Action.FACE, "called for a pass", call if walled else world.ball.position)
    ours, theirs, first, rival, ball = NEVER, NEVER, NOBODY, NOBODY, world.ball.position
    if world.possession == Possession.OURS:
        ours, first = 0.0, world.carrier
    else:
        ahead, best = forecast(world), NEVER
        for mate in world.teammates:
            signal = world.signals[mate.shirt]
            if present >> mate.shirt & 1 or signal.claim:
                meeting = meet(mate, ahead)
                time = meeting.time - play.ball_loyalty * (signal.claim + 3.0 * (signal.duty == Duty.RECEIVE))
                time += 0.3 * mate.busy
                if time < best:
                    best, ours, first, ball = time, meeting.time, mate.shirt, meeting.point
        if world.possession == Possession.THEIRS:
            theirs, rival, ball = -NEVER, world.carrier, world.ball.position
        else:
            for opponent in world.opponents:
                meeting = meet(opponent, ahead)
                if meeting.time < theirs and not opponent.keeper and not opponent.busy:
                    theirs, rival = meeting.time, opponent.shirt
                    if theirs < ours:
                        ball = meeting.point
        if first == me.shirt:
            if me.signal.duty != Duty.RECEIVE or world.possession == Possession.THEIRS:
                me.signal.duty = Duty.CHALLENGE
            return Intent(Action.INTERCEPT, "first to the ball", ball)
    free = present & ~(1 << first)
    if abs(ball.y) > 0.08 * pitch.width or play.flank == 0.0:
        play.flank = sign(ball.y)
    attacking = ours < theirs + play.boldness
    spot = guard_spot(world, ball, play.guard_follow if attacking else play.guard_share)
    chosen = assign(play, world, free, Duty.GUARD, spot)
    if chosen == me.shirt:
        me.signal.duty = Duty.GUARD
        return Intent(Action.RUN, "guarding", spot)
    free &= ~(1 << chosen)
    if not attacking:
        taken, reach = 1 << max(rival, 0), 0.75 * pitch.length
        for _ in range(pitch.players - 3):
            mark = most_dangerous(world, taken, reach)
            if mark == NOBODY:
                break
            spot = deny_spot(play, world, mark, ball)
            chosen = assign(play, world, free, Duty.DENY, spot)
            if chosen == me.shirt:
                me.signal.duty = Duty.DENY
                return Intent(Action.RUN, "denying", spot)
            free &= ~(1 << chosen)
            taken, reach = taken | 1 << mark, play.deny_range * pitch.length
    area = pitch.penalty_area.depth
    spot = Vec(pitch.length / 2 - play.poach_depth * area, -play.flank * play.poach_wide * pitch.width)
    sweep = Vec(
        min(ball.x + play.sweep_ahead * pitch.length, pitch.length / 2 - play.sweep_depth * area),
        play.flank * play.sweep_wide * pitch.width,
    )
    if attacking and assign(play, world, free, Duty.POACH, spot) == me.shirt:
        me.signal.duty = Duty.POACH
        return Intent(Action.RUN, "poaching", open_spot(play, me, world, spot, ball))
    me.signal.duty = Duty.SWEEP
    return Intent(Action.RUN, "sweeping", open_spot(play, me, world, sweep, ball))
