"""A trained network as a member of a team. Only a team that has one imports numpy."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from soccer_brains.intent import Intent
from soccer_brains.native import Plug

SUFFIX = ".npz"


@dataclass(frozen=True)
class SavedPolicy:
    """The content of a policy file. Two are equal if their files are."""

    digest: str
    controls: str
    frame_skip: int
    activation: str
    players: int
    shirts: tuple[int, ...]  # Those in which it was trained.
    # Each layer's weights, with a row for each output, and its biases.
    layers: tuple[tuple[Any, Any], ...] = field(repr=False, compare=False)
    path: str = field(repr=False, compare=False)
    content: bytes = field(repr=False, compare=False)

    def plug(self, shirt: int) -> Plug[Intent]:
        """The tactic of the player with that shirt."""
        from soccer_brains.policy.controls import Controller
        from soccer_brains.policy.network import NetworkPlayer, follow_network

        controller = Controller(shirt=shirt, uses_skills=self.controls == "skills", frame_skip=self.frame_skip)
        return Plug(follow_network, NetworkPlayer(controller=controller, network=_shared_network(self)))


def is_policy(name: object) -> bool:
    return isinstance(name, str) and name.lower().endswith(SUFFIX)


@lru_cache(maxsize=64)
def _shared_network(policy: SavedPolicy) -> Plug[None]:
    from soccer_brains.policy.network import Activation, new_network

    return new_network(policy.layers, Activation[policy.activation.upper()])
