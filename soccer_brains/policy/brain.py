"""Lets a trained policy play as a user's brain."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any

import numpy as np

from soccer_brains.custom import Me
from soccer_brains.files.reader import section, validate
from soccer_brains.intent import Intent
from soccer_brains.native import Linked, compiled
from soccer_brains.observation import Command
from soccer_brains.policy.controls import CHECKS, Inlet, Pilot, carry_out
from soccer_brains.policy.features import Features, Readout, bytes_of, observe
from soccer_brains.world import World


class Policy(ABC):
    """Write `decide`, and give `controls` and `frame_skip` the values that they had in training."""

    controls = "wheels"
    frame_skip = 2
    random: Random  # The robot's own stream, seeded by the match, for `decide` to draw from.

    _hands: "Hands | None" = None  # Made on first use, so that a subclass's `__init__` need not call ours.

    @abstractmethod
    def decide(self, observation: np.ndarray) -> Any:
        """One robot's action for its observation."""

    def act(self, me: Me, world: World) -> Intent | Command:
        if not self._hands:
            self._hands, self.random = Hands(self, me.shirt, world.pitch.players), me.random
        hands, pilot = self._hands, self._hands.pilot
        if world.frame % pilot.frame_skip == 0:
            hands.observe(hands.features, world, pilot.shirt)
            hands.inlet.write(self.decide(hands.readout.read()))
        hands.carry_out(pilot, world)
        return pilot.intent if pilot.skilled else pilot.command


class Hands(Linked):
    """All that joins one policy to its robot."""

    derived = ("readout", "inlet")

    def __init__(self, policy: Policy, shirt: int, players: int) -> None:
        given = validate(type(policy).__name__, section(CHECKS), {name: getattr(policy, name) for name in CHECKS})
        self.features = Features()
        self.pilot = Pilot(shirt=shirt, skilled=given["controls"] == "skills", frame_skip=given["frame_skip"])
        self.observe, self.carry_out, self._players = compiled(observe), compiled(carry_out), players
        self.derive()

    def derive(self) -> None:
        self.readout = Readout(Features, 2 * self._players - 1, bytes_of(self.features))
        self.inlet = Inlet(self.pilot.skilled, self._players, bytes_of(self.pilot), ())
