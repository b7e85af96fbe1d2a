"""Robots and a ball that differ from the pitch file, as real ones do. The players are not told how."""

from soccer_brains.native.rng import new_rng, uniform
from soccer_brains.pitch import set_drag, set_errors
from soccer_brains.senses import Senses
from soccer_sim.physics.scene import Scene


def draw_errors(scene: Scene, senses: Senses, seed: int) -> None:
    """Draw each error evenly from the range that the senses give it."""
    rng = new_rng(seed, "model errors")

    def up_to(bound: float) -> float:
        return bound * (2.0 * uniform(rng) - 1.0)

    most = senses.model_error
    set_drag(scene.pitch.ball, scene.pitch.ball.copy(), up_to(most))
    for body in scene.bodies:
        set_errors(body.build, scene.pitch.builds[body.shirt], up_to(most), up_to(most), up_to(senses.wheel_error))
