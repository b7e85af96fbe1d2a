"""Where a player believes the ball and the robots to be, for setting beside the truth."""

import ctypes
import math
from typing import Any

import numpy as np

from soccer_brains.native import Copyable, Record
from soccer_brains.observation import Side, attack_direction
from soccer_brains.pitch import Pitch, lag_frames
from soccer_brains.senses import Senses
from soccer_brains.world import World

FIELDS = ("x", "y", "heading", "confidence")
WORD = 8  # The bytes of a float.

Belief = Any  # An array in the pitch's frame: `FIELDS` for the ball, and then for each robot, red first.


def may_err(pitch: Pitch, senses: Senses | None) -> bool:
    """Whether a player's world can differ from the observation. Under a command lag it is a forecast."""
    return (senses is not None and not senses.exact) or lag_frames(pitch) > 0


def address_of(record: Record) -> int:
    return ctypes.addressof(record)  # type: ignore[arg-type]


class BeliefReader(Copyable):
    """Gathers a belief from a world's memory in one step, since it is read for each player in every frame."""

    derived = ("_words",)

    def __init__(self, world: World) -> None:
        def word(record: Record, field: str) -> int:
            return (address_of(record) + record.offsets[field] - address_of(world)) // WORD

        teams = (world.teammates, world.opponents)[:: 1 if world.side == Side.RED else -1]
        ball = word(world.ball, "position")
        rows = [[ball, ball + 1, ball, word(world, "ball_confidence")]]  # The ball's heading is scaled to 0.
        for robot in (*teams[0], *teams[1]):
            x = word(robot, "position")
            rows.append([x, x + 1, word(robot, "heading"), word(robot, "confidence")])
        self._world, self._places = world, np.array(rows)
        self._turns = {half: _turn(len(rows), attack_direction(world.pitch, world.side, half)) for half in (1, 2)}
        self.derive()

    def derive(self) -> None:
        self._words = np.frombuffer(self._world, np.float64)  # type: ignore[call-overload]

    def read(self, half: int) -> Belief:
        """`half` is that of the frame which the player last saw."""
        scale, shift = self._turns[half]
        return self._words[self._places] * scale + shift


def _turn(bodies: int, direction: float) -> tuple[Any, Any]:
    """The scale and the shift that take a belief from the team's frame to the pitch's."""
    scale = np.tile([direction, direction, 1.0, 1.0], (bodies, 1))
    shift = np.tile([0.0, 0.0, math.pi * (direction < 0), 0.0], (bodies, 1))
    scale[0, 2] = shift[0, 2] = 0.0
    return scale, shift
