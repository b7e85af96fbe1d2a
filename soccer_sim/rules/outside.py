"""The calls of an outside referee, which takes the place of the rules and places the bodies itself.

A goal is `referee.score`, a set piece is `referee.award`, and the other calls are here. Pass the calls of a frame
to those, and then end the frame with `simulator.follow`.
"""

from soccer_brains.native import append
from soccer_brains.observation import NOBODY, Phase
from soccer_brains.restarts import has_restart
from soccer_sim.physics.scene import Call, Event, Scene
from soccer_sim.rules.referee import Referee, play_on, stop
from soccer_sim.rules.restarts import announce


def call_play(referee: Referee, scene: Scene) -> None:
    """Start the set piece that was called, from where everything stands. One that our rules lack is open play."""
    scene.game.holder = scene.game.last_touch = referee.pusher = NOBODY
    scene.game.placements += 1
    referee.timers.restart_for = 0.0
    if has_restart(scene.pitch, referee.restart):
        announce(scene, referee.restart, referee.restart_side)
    else:
        play_on(scene)


def call_half_time(scene: Scene) -> None:
    stop(scene, Phase.STOPPED)
    scene.game.half = 2
    append(scene.events, Event(Call.HALF_TIME))


def call_full_time(scene: Scene) -> None:
    stop(scene, Phase.FULL_TIME)
    append(scene.events, Event(Call.FULL_TIME))
