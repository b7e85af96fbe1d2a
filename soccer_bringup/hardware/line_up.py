"""Driving to a set piece, since nobody can put a real robot there."""

from soccer_brains.geometry import angle_to, distance, dot, polar, sign, within
from soccer_brains.pitch import Spot
from soccer_brains.player import Player
from soccer_brains.skills.drive import steer, stopping_speed
from soccer_brains.skills.navigate import get_unstuck, round_robots
from soccer_brains.world import World
from soccer_sim.scene import Scene

NEAR = 0.5  # Body sizes from its spot,
ALIGNED = 0.2  # and radians from its heading, within which a robot is in place.
CAREFUL = 4.0  # Body sizes from the ball within which it goes at half the pace.
AT_REST, PACE = 0.1, 0.5  # In m/s. The operator has only just stepped back.


def line_up(me: Player, world: World, scene: Scene, index: int, spot: Spot) -> bool:
    """Write the robot's command, and say whether it is in place. `world` is scratch space."""
    body, players = scene.bodies[index], scene.pitch.players
    for other in scene.bodies:
        side = world.teammates if other.index < players else world.opponents
        side[other.shirt].position = scene.ball.position if other.index == index else other.position  # Avoid the ball.
    span, ahead = distance(body.position, spot.position), polar(spot.heading)
    there = span < body.build.size * (NEAR if abs(body.speed) < AT_REST else NEAR / 2)
    if there:
        steer(me, world, body, ahead, 0.0)
    else:  # Nose or tail first, whichever needs less of a turn: a square robot cannot turn against a wall.
        way = round_robots(me, world, body, spot.position) - body.position
        careful = within(body.position, scene.ball.position, CAREFUL * body.build.size)
        speed = min(stopping_speed(me, world, body, span), PACE / 2 if careful else PACE)
        steer(me, world, body, way, speed * sign(dot(body.facing, way)))
        get_unstuck(me, world, body)
    return there and abs(angle_to(body.facing, ahead)) < ALIGNED
