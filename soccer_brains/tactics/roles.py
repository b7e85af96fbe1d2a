"""The state of a tactic that needs to know its teammates' roles."""

from typing import Protocol

from soccer_brains.observation import has_bit
from soccer_brains.pitch import Role
from soccer_brains.tactics.foundation import Foundation
from soccer_brains.world import Robot


class Roles(Foundation):
    forwards: int  # A bit mask of shirts.


class KnowsRoles(Protocol):
    forwards: int


def line_up(play: KnowsRoles, roles: list[Role]) -> None:
    play.forwards = sum(1 << shirt for shirt, role in enumerate(roles) if role == Role.FORWARD)


def role_of(play: Roles, mate: Robot) -> Role:
    if mate.keeper:
        return Role.KEEPER
    return Role.FORWARD if has_bit(play.forwards, mate.shirt) else Role.DEFENDER
