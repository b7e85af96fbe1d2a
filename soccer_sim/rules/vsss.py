"""The rules of IEEE Very Small Size Soccer, as the league's VSSReferee (CBR2021) applies them.

An attack lasts while the ball is in an area. Too many robots there are a foul from the first frame, but it is called
only when the attack ends, or when they have stayed for `area_time`.
"""

from soccer_brains.geometry import ORIGIN, sign, within
from soccer_brains.native import append
from soccer_brains.pitch import Restart, in_their_area, in_their_outer_area
from soccer_brains.player import Stateless
from soccer_sim.physics.scene import Call, Event, Scene
from soccer_sim.rules.referee import Referee, attacking_side, award, in_goal_mouth, lasted, score


def officiate(_: Stateless, referee: Referee, scene: Scene) -> None:
    pitch, timers, attackers = scene.pitch, referee.timers, attacking_side(scene)
    ball = scene.ball.position * sign(scene.ball.position.x)
    over_the_line = ball.x > pitch.length / 2 + pitch.ball.radius
    attack = in_their_outer_area(pitch, ball, 0.0) and not over_the_line
    defending = referee.calls_fouls and _too_many(scene, 1 - attackers)
    attacking = referee.calls_fouls and _too_many(scene, attackers)
    timers.overfull_for = timers.overfull_for + pitch.frame if defending else 0.0
    timers.overrun_for = timers.overrun_for + pitch.frame if attacking else 0.0
    referee.penalty_due |= attack and defending
    referee.goal_kick_due |= attack and attacking
    if over_the_line and not referee.goal_kick_due and in_goal_mouth(pitch, scene.ball):
        score(referee, scene, attackers)
    elif not attack and (referee.penalty_due or referee.goal_kick_due):
        penalty = referee.penalty_due and (not referee.goal_kick_due or timers.overfull_for >= timers.overrun_for)
        _call_foul(referee, scene, penalty)
    elif attacking and lasted(scene, timers.overrun_for, pitch.rules.area_time):
        _call_foul(referee, scene, False)
    elif defending and lasted(scene, timers.overfull_for, pitch.rules.area_time):
        _call_foul(referee, scene, True)
    elif over_the_line:  # It has gone over a wall, for which the league has no rule.
        award(referee, scene, Restart.FREE_BALL, attackers)
    elif referee.calls_fouls:
        _check_stuck_ball(referee, scene, in_their_area(pitch, ball, 0.0))


def _too_many(scene: Scene, side: int) -> bool:
    """Whether that side has too many robots in the penalty area with the ball, or in the outer area with it."""
    pitch, rules, end = scene.pitch, scene.pitch.rules, sign(scene.ball.position.x)
    if not in_their_outer_area(pitch, scene.ball.position * end, 0.0):
        return False
    inner, outer = 0, 0
    for body in scene.bodies:
        if body.side == side:
            inner += in_their_area(pitch, body.position * end, 0.0)
            outer += in_their_outer_area(pitch, body.position * end, 0.0)
    attacks = side == attacking_side(scene)
    if outer > (rules.outer_attackers if attacks else rules.outer_defenders):
        return True
    too_many = inner > (rules.area_attackers if attacks else rules.area_defenders)
    return too_many and in_their_area(pitch, scene.ball.position * end, 0.0)


def _call_foul(referee: Referee, scene: Scene, penalty: bool) -> None:
    """Award a penalty against the defenders, or else a goal kick against the attackers."""
    offender = 1 - attacking_side(scene) if penalty else attacking_side(scene)
    append(scene.events, Event(Call.AREA_FOUL, offender))
    award(referee, scene, Restart.PENALTY if penalty else Restart.GOAL_KICK, 1 - offender)


def _check_stuck_ball(referee: Referee, scene: Scene, in_area: bool) -> None:
    """The count starts again when the ball enters or leaves a penalty area."""
    rules, timers = scene.pitch.rules, referee.timers
    slow = within(scene.ball.velocity, ORIGIN, rules.deadlock_speed) and in_area == referee.ball_in_area
    timers.slow_for, referee.ball_in_area = timers.slow_for + scene.pitch.frame if slow else 0.0, in_area
    if lasted(scene, timers.slow_for, rules.deadlock_time):
        append(scene.events, Event(Call.DEADLOCK))
        penalty = in_area and not (_contests(scene, 0) and _contests(scene, 1))
        award(referee, scene, Restart.PENALTY if penalty else Restart.FREE_BALL, attacking_side(scene))


def _contests(scene: Scene, side: int) -> bool:
    near = False
    for body in scene.bodies:
        near |= body.side == side and within(body.position, scene.ball.position, scene.pitch.rules.contest_radius)
    return near
