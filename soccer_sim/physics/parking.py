"""Taking a robot off the pitch."""

from soccer_brains.geometry import NEVER, Vec
from soccer_brains.observation import Side
from soccer_sim.physics.scene import Body, Scene, place_robot


def park_robot(scene: Scene, body: Body) -> None:
    """Put it well beyond the touchline, where no wall reaches and the referee leaves it until the next restart."""
    spot = Vec(2.0 * body.build.size * (body.shirt + 1), 1.5 * scene.pitch.width)
    place_robot(scene, body, spot if body.side == Side.BLUE else -spot, 0.0)
    body.active, body.build.radius = False, -NEVER
