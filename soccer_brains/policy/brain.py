"""Lets a trained policy play as a user's brain."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any

import numpy as np

from soccer_brains.custom import Me
from soccer_brains.errors import BadInput, shown, suggestion
from soccer_brains.intent import Intent
from soccer_brains.native import Copyable, compiled
from soccer_brains.observation import Command
from soccer_brains.policy.controls import CONTROLS, MAX_FRAME_SKIP, ActionWriter, Controller, apply_action
from soccer_brains.policy.features import FeatureReader, Features, bytes_of, observe
from soccer_brains.world import World


class Policy(ABC):
    """Override `decide`, and give `controls` and `frame_skip` the values that they had in training."""

    controls = "wheels"
    frame_skip = 2
    random: Random  # The robot's own stream, seeded by the match, for `decide` to draw from.

    _adapter: "PolicyAdapter | None" = None  # Made on first use, so that a subclass's `__init__` need not call ours.

    @abstractmethod
    def decide(self, observation: np.ndarray) -> Any:
        """One robot's action for its observation."""

    def act(self, me: Me, world: World) -> Intent | Command:
        if not self._adapter:
            self._adapter, self.random = PolicyAdapter(self, me.shirt, world.pitch.players), me.random
        adapter, controller = self._adapter, self._adapter.controller
        if world.frame % controller.frame_skip == 0:
            adapter.observe(adapter.features, world, controller.shirt)
            adapter.writer.write(self.decide(adapter.reader.read()))
        adapter.apply_action(controller, world)
        return controller.intent if controller.uses_skills else controller.command


class PolicyAdapter(Copyable):
    """Turns the world into a policy's observation, and its action into an intent or a command."""

    derived = ("reader", "writer")

    def __init__(self, policy: Policy, shirt: int, players: int) -> None:
        name, controls, frame_skip = type(policy).__name__, policy.controls, policy.frame_skip
        if controls not in CONTROLS:
            raise BadInput(f"{name}: controls: unknown name {shown(controls)}{suggestion(controls, CONTROLS)}")
        if frame_skip not in range(1, MAX_FRAME_SKIP + 1):
            raise BadInput(f"{name}: frame_skip: must be from 1 to {MAX_FRAME_SKIP}, not {shown(frame_skip)}")
        self.features, self._controls = Features(), controls
        self.controller = Controller(shirt=shirt, uses_skills=controls == "skills", frame_skip=int(frame_skip))
        self.observe, self.apply_action, self._players = compiled(observe), compiled(apply_action), players
        self.derive()

    def derive(self) -> None:
        self.reader = FeatureReader(Features, 2 * self._players - 1, bytes_of(self.features))
        self.writer = ActionWriter(self._controls, self._players, bytes_of(self.controller), ())
