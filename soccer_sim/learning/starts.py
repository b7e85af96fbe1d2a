"""The ways in which an episode can be set out."""

import math
from enum import IntEnum

from soccer_brains.geometry import Vec, within
from soccer_brains.native.rng import Rng, uniform
from soccer_brains.observation import Side
from soccer_brains.pitch import in_our_area, in_their_area
from soccer_sim.physics.scene import Scene, place_ball, place_robot
from soccer_sim.rules.referee import play_on, resume
from soccer_sim.simulator import Simulator

PLACING_TRIES = 100
RUN_UP = 0.25  # How far behind the ball an attacker may start, in pitch lengths.


class Start(IntEnum):
    KICK_OFF = 0
    SCATTERED = 1
    ATTACK = 2  # Red has the ball before it in blue's half.
    DEFENCE = 3  # The same for blue.
    SCENARIO = 4


def set_out(simulator: Simulator, start: Start, rng: Rng) -> None:
    """Rearrange a match that stands at red's kick-off."""
    referee, scene = simulator.referee, simulator.scene
    if start == Start.KICK_OFF:
        if uniform(rng) < 0.5:
            scene.events.count, referee.restart_side = 0, Side.BLUE.value
            resume(referee, scene)
    elif start != Start.SCENARIO:
        scene.events.count = 0
        _scatter(scene, rng, 1.0 if start == Start.ATTACK else -1.0 if start == Start.DEFENCE else 0.0)


def copy_scenario(scene: Scene, source: Scene) -> None:
    """Put the ball and the robots as they are in another scene, with their speeds and its set piece."""
    scene.events.count = 0
    place_ball(scene, source.ball.position, 0.0)
    scene.ball = source.ball
    for body in scene.bodies:
        given = source.bodies[body.index]
        place_robot(scene, body, given.position, given.heading)
        body.speed, body.spin, body.active = given.speed, given.spin, given.active
    game, other = scene.game, source.game
    game.phase, game.taker, game.holder, game.last_touch = other.phase, other.taker, other.holder, other.last_touch


def _scatter(scene: Scene, rng: Rng, attack: float) -> None:
    """Open play, outside the areas. In an attack towards +x (1) or -x (-1), each side is behind the ball."""
    half = scene.pitch.length / 2
    end = attack * (half - scene.pitch.penalty_area.depth - 2.0 * scene.pitch.builds[-1].size)
    ball = _free_spot(scene, rng, 0.0, end) if attack else _free_spot(scene, rng, -half, half)
    place_ball(scene, ball, 0.0)
    for body in scene.bodies:
        if not body.keeper:
            attacker = (body.side == Side.RED) == (attack > 0.0)
            behind = ball.x - attack * RUN_UP * scene.pitch.length if attacker else attack * half
            spot = _free_spot(scene, rng, ball.x, behind) if attack else _free_spot(scene, rng, -half, half)
            place_robot(scene, body, spot, math.tau * uniform(rng))
    play_on(scene)


def _free_spot(scene: Scene, rng: Rng, one: float, other: float) -> Vec:
    """A random free spot between two values of x. If there is none, the physics will separate the robots."""
    pitch, spot = scene.pitch, scene.ball.position
    room = 2.0 * pitch.builds[-1].size
    margin = room + pitch.corner_cut
    low, high = max(min(one, other), (margin - pitch.length) / 2), min(max(one, other), (pitch.length - margin) / 2)
    for _ in range(PLACING_TRIES):
        spot = Vec(low + uniform(rng) * (high - low), (uniform(rng) - 0.5) * (pitch.width - margin))
        taken = in_our_area(pitch, spot, 0.0) or in_their_area(pitch, spot, 0.0)
        for body in scene.bodies:
            taken = taken or within(spot, body.position, room)
        if not taken and not within(spot, scene.ball.position, room):
            break
    return spot
