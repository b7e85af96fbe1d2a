"""Driving to a set piece, since nobody can put a real robot there."""

from soccer_brains.geometry import angle_to, polar, within
from soccer_brains.pitch import Spot
from soccer_brains.player import Player
from soccer_brains.skills.drive import drive_to
from soccer_brains.skills.navigate import get_unstuck, round_robots
from soccer_brains.world import World
from soccer_sim.scene import Scene

NEAR = 0.7  # Body sizes from its spot,
ALIGNED = 0.2  # and radians from its heading, within which a robot is in place.


def line_up(me: Player, world: World, scene: Scene, index: int, spot: Spot) -> bool:
    """Write the robot's command, and say whether it is in place. `world` is scratch space."""
    body, players = scene.bodies[index], scene.pitch.players
    for other in scene.bodies:
        side = world.teammates if other.index < players else world.opponents
        side[other.shirt].position = scene.ball.position if other.index == index else other.position  # Avoid the ball.
    look_at = spot.position + polar(spot.heading) * scene.pitch.length
    drive_to(me, world, body, spot.position, round_robots(me, world, body, spot.position), look_at)
    get_unstuck(me, world, body)
    near = within(body.position, spot.position, NEAR * body.build.size)
    return near and abs(angle_to(body.facing, polar(spot.heading))) < ALIGNED
