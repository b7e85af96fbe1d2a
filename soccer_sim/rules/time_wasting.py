"""The rule against time-wasting, for pitches that set a `hold_time`.

A side wastes time if it keeps the ball in its own area for that long, or causes a deadlock by shielding the ball.
The opponents then get a set piece. Without the rule, each deadlock would hand the ball back to the side that caused it.
"""

from soccer_brains.geometry import NEVER, distance, sign
from soccer_brains.native import append
from soccer_brains.observation import NOBODY, Side
from soccer_brains.pitch import Restart, in_their_area
from soccer_sim.physics.scene import Call, Event, Scene
from soccer_sim.rules.referee import Referee, Timers, attacking_side, award, lasted


def call_time_wasting(referee: Referee, scene: Scene, offender: int) -> None:
    """A goal kick in the opponents' half, and a corner in the offender's: a penalty if it mostly carried the ball."""
    restart = Restart.PENALTY if referee.timers.carried_for > scene.pitch.rules.hold_time / 2 else Restart.CORNER
    append(scene.events, Event(Call.TIME_WASTING, offender))
    award(referee, scene, Restart.GOAL_KICK if offender == attacking_side(scene) else restart, 1 - offender)


def held_in_area(referee: Referee, scene: Scene) -> bool:
    """Time the defenders' ball in their area, and say whether they have had it for too long.

    Only an attacker's touch or a set piece starts the count again, so stepping over the line and back gains nothing.
    """
    timers, ball, last_touch = referee.timers, scene.ball.position, scene.game.last_touch
    if last_touch != NOBODY and scene.bodies[last_touch].side == attacking_side(scene):
        timers.held_for = timers.carried_for = 0.0
    elif in_their_area(scene.pitch, ball * sign(ball.x), 0.0):
        timers.held_for += scene.pitch.frame * (last_touch != NOBODY or referee.restart == Restart.GOAL_KICK)
        timers.carried_for += scene.pitch.frame * (scene.game.holder != NOBODY)
    return lasted(scene, timers.held_for, scene.pitch.rules.hold_time)


def time_shielding(timers: Timers, scene: Scene) -> None:
    """Count the time for which one side has the ball to itself, while a deadlock builds up."""
    if timers.slow_for + timers.crowded_for + timers.confined_for == 0.0:
        timers.shielded_for = 0.0
    side = _shielding_side(scene)
    timers.shielded_for += scene.pitch.frame * (int(side == Side.RED) - int(side == Side.BLUE))


def deadlock_offender(timers: Timers, scene: Scene) -> int:
    """The side that has shielded the ball for half of `hold_time` longer than the other, or NOBODY."""
    if not lasted(scene, abs(timers.shielded_for), scene.pitch.rules.hold_time / 2):
        return NOBODY
    return Side.RED.value if timers.shielded_for > 0.0 else Side.BLUE.value


def _shielding_side(scene: Scene) -> int:
    """The holder's side, or else the nearest robot's if it is at the ball and no opponent is within reach of it."""
    if scene.game.holder != NOBODY:
        return scene.bodies[scene.game.holder].side
    red = blue = NEVER
    for body in scene.bodies:
        gap = distance(body.position, scene.ball.position)
        red, blue = (min(red, gap), blue) if body.side == Side.RED else (red, min(blue, gap))
    if min(red, blue) > scene.pitch.rules.crowd_radius or max(red, blue) < scene.pitch.dribbler.reach:
        return NOBODY
    return Side.RED.value if red < blue else Side.BLUE.value
