"""Setting out a set piece."""

import math

from soccer_brains.geometry import Vec
from soccer_brains.native import append
from soccer_brains.native.rng import normal
from soccer_brains.observation import Phase
from soccer_brains.pitch import Restart, Spot
from soccer_sim.physics.scene import Body, Call, Event, Scene, place_ball, place_robot, towards

MISPLACEMENT = 0.1  # In radii of the ball.

# The phase and the call of each `Restart` have its name, but a corner in one's own half is a corner too.
_NAMES = [restart.name.removeprefix("OWN_") for restart in Restart]
PHASES, CALLS = tuple(Phase[name] for name in _NAMES), tuple(Call[name] for name in _NAMES)


def set_out(scene: Scene, restart: Restart, side: int, flank: float) -> None:
    """Place the ball and all robots for that side's set piece, on the flank with the sign of `flank`."""
    layout, forward = scene.pitch.layouts[restart], towards(scene, side)
    mirror = -1.0 if layout.ball.y * forward * flank < 0.0 else 1.0
    place_ball(scene, Vec(layout.ball.x, layout.ball.y * mirror) * forward, 0.0)
    if not scene.pitch.builds[layout.taker].kicks:  # With no kick to scatter, every seed would give one match.
        scene.ball.position += Vec(0.0, MISPLACEMENT * scene.pitch.ball.radius * normal(scene.rng))
    for body in scene.bodies:
        put_on(scene, body, layout.taking[body.shirt] if body.side == side else layout.facing[body.shirt], mirror)
    announce(scene, restart, side)


def announce(scene: Scene, restart: Restart, side: int) -> None:
    """Start that side's set piece."""
    game, shirt = scene.game, scene.pitch.layouts[restart].taker
    game.phase, game.taker = PHASES[restart.value], side * scene.pitch.players + shirt
    for body in scene.bodies:
        body.active = body.index == game.taker
    append(scene.events, Event(CALLS[restart.value], side, shirt))


def put_on(scene: Scene, body: Body, spot: Spot, mirror: float) -> None:
    """Put a robot on a spot given in its team's frame."""
    forward = towards(scene, body.side)
    position = Vec(spot.position.x, spot.position.y * mirror) * forward
    place_robot(scene, body, position, spot.heading * mirror + (0.0 if forward > 0.0 else math.pi))
