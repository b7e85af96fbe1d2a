"""Putting the ball and robots down on request."""

import math
from collections.abc import Mapping, Sequence

from soccer_brains.errors import BadInput
from soccer_brains.files.reader import number, one_of, validate
from soccer_brains.geometry import Vec
from soccer_brains.observation import robot_names
from soccer_bringup.messages import topics
from soccer_sim.physics.scene import Scene, place_ball, place_robot
from soccer_sim.rules.referee import play_on

MAX_HEIGHT = 10.0


def place(scene: Scene, wanted: Mapping[str, Sequence[float]]) -> None:
    """Put down all that is named, or else nothing: the ball at [x, y, height], and robots at [x, y, heading].
    The third number may be left out. Placing the ball ends a set piece."""
    pitch, robots = scene.pitch, robot_names(scene.pitch.players)
    spots = {}
    for given, numbers in wanted.items():
        name = validate("place", one_of([topics.BALL, *robots]), given)
        third, limits = ("height", (0, MAX_HEIGHT)) if name == topics.BALL else ("heading", (-math.tau, math.tau))
        if len(numbers) not in (2, 3):
            raise BadInput(f"place: {name}: expected [x, y] or [x, y, {third}] in double_array_value")
        bounds = {"x": (-pitch.length / 2, pitch.length / 2), "y": (-pitch.width / 2, pitch.width / 2), third: limits}
        spots[name] = [
            validate(f"place: {name}: {axis}", number(*bounds[axis]), each)
            for axis, each in zip(bounds, [*numbers, 0.0], strict=False)
        ]
    if not spots:
        raise BadInput("place: expected the name of the ball or of a robot")
    for name, (x, y, last) in spots.items():
        if name == topics.BALL:
            place_ball(scene, Vec(x, y), last)
            play_on(scene)
        else:
            place_robot(scene, scene.bodies[robots.index(name)], Vec(x, y), last)
