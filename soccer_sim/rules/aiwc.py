"""The AI World Cup's rules. The referee looks at centre points once a frame.

Three rules keep a match from stalling on any pitch:

- If a set piece itself puts too many robots in an area, there is no foul until that area has been in order once.
- After 15 s with no touch in open play, no area foul is called, and every deadlock is a dropped ball.
- A dropped ball is not dropped again before it has settled or been touched.

The rule against time-wasting, which the platform lacks, is in `time_wasting.py`.
"""

import math

from soccer_brains.geometry import ORIGIN, Vec, distance, polar, sign, within
from soccer_brains.native import append
from soccer_brains.observation import NOBODY, Phase
from soccer_brains.pitch import Restart, in_our_area, in_their_area, on_pitch
from soccer_brains.player import Stateless
from soccer_brains.restarts import flipped
from soccer_sim.physics.scene import Body, Call, Event, Scene, place_ball, place_robot, towards
from soccer_sim.rules.referee import (
    Referee,
    attacking_side,
    award,
    in_goal_mouth,
    lasted,
    robots_near,
    score,
)
from soccer_sim.rules.time_wasting import call_time_wasting, deadlock_offender, held_in_area, time_shielding

UNPLAYED = 15.0  # After this long with no touch in open play, a foul or a deadlock gives no set piece. In s.
AROUND = tuple(polar(math.tau * step / 8) for step in range(8))


def officiate(_: Stateless, referee: Referee, scene: Scene) -> None:
    if referee.just_restarted:
        referee.set_out_overfull = scene.game.phase != Phase.PLAY and _area_offender(scene) != NOBODY
    if abs(scene.ball.position.x) > scene.pitch.length / 2:
        _goal_or_out(referee, scene)
    elif referee.calls_fouls and scene.game.phase == Phase.PLAY and not _area_foul(referee, scene):
        for body in scene.bodies:
            _check_loitering(referee, scene, body)
        if held_in_area(referee, scene):
            call_time_wasting(referee, scene, 1 - attacking_side(scene))
        else:
            _check_deadlock(referee, scene)


def _goal_or_out(referee: Referee, scene: Scene) -> None:
    game, attackers = scene.game, attacking_side(scene)
    if in_goal_mouth(scene.pitch, scene.ball):
        score(referee, scene, attackers)
    elif game.last_touch != NOBODY and scene.bodies[game.last_touch].side == attackers:
        award(referee, scene, Restart.GOAL_KICK, 1 - attackers)
    else:
        award(referee, scene, Restart.CORNER, attackers)


def _area_offender(scene: Scene) -> int:
    """The side that has too many robots in an area with the ball, or NOBODY."""
    pitch, end = scene.pitch, sign(scene.ball.position.x)
    if not in_their_area(pitch, scene.ball.position * end, 0.0):
        return NOBODY
    attackers, attacking, defending = attacking_side(scene), 0, 0
    for body in scene.bodies:
        if in_their_area(pitch, body.position * end, 0.0):
            attacking += body.side == attackers
            defending += body.side != attackers
    if defending > pitch.rules.area_defenders:
        return 1 - attackers
    return attackers if attacking > pitch.rules.area_attackers else NOBODY


def _area_foul(referee: Referee, scene: Scene) -> bool:
    """Call a foul if an area has held too many for too long."""
    offender, timers = _area_offender(scene), referee.timers
    if offender == NOBODY:
        timers.overfull_for, referee.set_out_overfull = 0.0, False
        return False
    timers.overfull_for += scene.pitch.frame
    excused = referee.set_out_overfull or referee.unplayed_for > UNPLAYED
    if excused or not lasted(scene, timers.overfull_for, scene.pitch.rules.area_time):
        return False
    append(scene.events, Event(Call.AREA_FOUL, offender))
    award(referee, scene, Restart.GOAL_KICK if offender == attacking_side(scene) else Restart.PENALTY, 1 - offender)
    return True


def _check_loitering(referee: Referee, scene: Scene, body: Body) -> None:
    """Send home a robot that loiters in the opposing area, or a keeper that stays out of its own."""
    pitch, forward, timers = scene.pitch, towards(scene, body.side), referee.timers
    here = body.position * forward
    astray = not in_our_area(pitch, here, 0.0) if body.keeper else in_their_area(pitch, here, 0.0)
    time = timers.astray_for[body.index] + pitch.frame if astray and body.active and referee.moves_robots else 0.0
    if lasted(scene, time, pitch.rules.loiter_time):
        home = flipped(pitch.layouts[Restart.KICK_OFF].facing[body.shirt], forward)
        spot, touched = _free_spot(scene, body, home.position), body.touched
        place_robot(scene, body, spot, home.heading)
        body.touched = touched  # The ball is still in play, with whatever that touch gave it.
        append(scene.events, Event(Call.LOITERING, body.side, body.shirt))
        time = 0.0
    timers.astray_for[body.index] = time


def _free_spot(scene: Scene, body: Body, home: Vec) -> Vec:
    """The spot itself or, if a robot or the ball is on it, a free one near by."""
    room = 1.5 * body.build.size
    for ring in range(len(scene.bodies)):
        for way in AROUND:
            spot = on_pitch(scene.pitch, home + way * (ring * room * towards(scene, body.side)), body.build.radius)
            if robots_near(scene, spot, room) == 0 and not within(scene.ball.position, spot, room):
                return spot
    return home


def _check_deadlock(referee: Referee, scene: Scene) -> None:
    pitch, rules, ball, timers = scene.pitch, scene.pitch.rules, scene.ball, referee.timers
    slow = within(ball.velocity, ORIGIN, rules.deadlock_speed)
    crowded = robots_near(scene, ball.position, rules.crowd_radius) >= rules.crowd
    timers.slow_for = timers.slow_for + pitch.frame if slow else 0.0
    timers.crowded_for = timers.crowded_for + pitch.frame if crowded else 0.0
    timers.confined_for += pitch.frame
    if not within(ball.position, referee.confined_to, max(rules.crowd_radius, 2.0 * pitch.ball.radius)):
        referee.confined_to, timers.confined_for = ball.position, 0.0
    time_shielding(timers, scene)
    stalled = lasted(scene, timers.slow_for, rules.deadlock_time)
    if not stalled and not lasted(scene, max(timers.crowded_for, timers.confined_for), rules.crowd_time):
        return
    if ball.height > 0.0 and scene.game.last_touch == NOBODY:  # The last drop has yet to land.
        return
    append(scene.events, Event(Call.DEADLOCK))
    offender = deadlock_offender(timers, scene)
    timers.slow_for = timers.crowded_for = timers.confined_for = timers.shielded_for = 0.0
    at_an_end = abs(ball.position.x) > pitch.length / 2 - pitch.penalty_area.depth
    if offender != NOBODY and referee.unplayed_for <= UNPLAYED:
        call_time_wasting(referee, scene, offender)
    elif stalled and at_an_end and referee.unplayed_for <= UNPLAYED:
        owner = _region_owner(scene)
        if _region(scene, ball.position) == 0:
            restart = Restart.PENALTY if owner == attacking_side(scene) else Restart.GOAL_KICK
        else:
            restart = Restart.CORNER if owner == attacking_side(scene) else Restart.OWN_CORNER
        award(referee, scene, restart, owner)
    else:
        spot = Vec(pitch.drop_spot.x * sign(ball.position.x), pitch.drop_spot.y * sign(ball.position.y))
        covered = robots_near(scene, spot, 2.0 * pitch.builds[0].reach) > 0
        place_ball(scene, spot, rules.drop_height + (pitch.builds[0].height if covered else 0.0))


def _region(scene: Scene, point: Vec) -> int:
    """At either end: 0 in the penalty area, and ±1 in the corners beside it."""
    return 0 if abs(point.y) < scene.pitch.penalty_area.width / 2 else int(sign(point.y))


def _region_owner(scene: Scene) -> int:
    """The side with more robots in the ball's region; then the nearer one; then the attackers."""
    pitch, ball, attackers = scene.pitch, scene.ball.position, attacking_side(scene)
    majority, further = 0, 0.0  # Both in the attackers' terms.
    for body in scene.bodies:
        at_that_end = body.position.x * sign(ball.x) > pitch.length / 2 - pitch.penalty_area.depth
        if at_that_end and _region(scene, body.position) == _region(scene, ball):
            weight = 1 if body.side == attackers else -1
            majority += weight
            further += weight * distance(body.position, ball)
    return attackers if majority > 0 or (majority == 0 and further <= 0.0) else 1 - attackers
