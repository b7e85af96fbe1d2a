"""A team as genes: its declared parameters, and each outfield player's lane and role."""

import math
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from fnmatch import fnmatchcase
from typing import Any

from soccer_brains.errors import BadInput, suggestion
from soccer_brains.files.team_file import OUTFIELD_ROLES, WIDEST_LANE, parameter_of
from soccer_brains.native import Setting
from soccer_brains.team.lineup import Position, Team
from soccer_sim.tuning.evolution import Gene, Values

STEP = 0.1  # A step is this share of a gene's range,
OWN_STEP = 0.4  # or of its value if that is less (a tolerance of 0.03 that may reach 0.5 needs fine steps),
FINEST_STEP = 0.02  # but no finer than this much of the range.
WHOLE_STEP = 0.35  # About one first mutant in twenty flips a given switch.


class TeamGenes:
    """The genes of a team that match a pattern of `only`, if there is any, and none of `fix`."""

    def __init__(self, team: Team, players: int, only: Sequence[str] = (), fix: Sequence[str] = ()) -> None:
        self.team, self._positions = team, team.positions(players - 1)
        self._choices: dict[str, Sequence[Any]] = {}  # What each index stands for.
        every = [self._gene(name, *each, parameter_of(team, name)) for name, each in team.declared().items()]
        lanes = Setting(-WIDEST_LANE, WIDEST_LANE, "", 0.0)
        for shirt, position in enumerate(self._positions, 1):
            every.append(self._gene(f"formation.{shirt}.lane", float, lanes, position.lane))
            every.append(self._choice(f"formation.{shirt}.role", OUTFIELD_ROLES, position.role))
        names = [gene.name for gene in every]
        chosen = _matching("--only", only or ["*"], names) - _matching("--fix", fix, names)
        self.genes = [gene for gene in every if gene.name in chosen and gene.low < gene.high]
        if not self.genes:
            raise BadInput(f"{'--fix' if fix else '--only'}: leaves no gene to tune")

    def _gene(self, name: str, kind: type, declared: Setting, start: Any) -> Gene:
        low, high = declared.low, declared.high
        if kind is bool:
            return self._choice(name, (False, True), start)
        if issubclass(kind, IntEnum):
            return self._choice(name, sorted(each for each in kind if low <= each <= high), start)
        span = high - low if math.isfinite(high - low) else abs(start) * OWN_STEP / STEP or 1.0
        step = STEP * span if low < 0 else min(STEP * span, max(OWN_STEP * start, FINEST_STEP * span))
        return Gene(name, low, high, start, max(step, WHOLE_STEP) if kind is int else step, kind is int)

    def _choice(self, name: str, choices: Sequence[Any], start: Any) -> Gene:
        self._choices[name] = choices
        return Gene(name, 0, len(choices) - 1, choices.index(start), WHOLE_STEP, whole=True)

    def meaning(self, gene: Gene, value: float) -> Any:
        """The value as the team holds it."""
        if gene.name in self._choices:
            return self._choices[gene.name][int(value)]
        return int(value) if gene.whole else float(value)

    def express(self, values: Values) -> Team:
        """The team with those values. A formation that they leave alone stays as it was written."""
        meant = {gene.name: self.meaning(gene, values[gene.name]) for gene in self.genes}
        positions = [
            Position(meant.pop(f"formation.{shirt}.role", role), meant.pop(f"formation.{shirt}.lane", lane))
            for shirt, (role, lane) in enumerate(self._positions, 1)
        ]
        formation = self.team.formation if positions == self._positions else tuple(positions)
        return replace(self.team, formation=formation, parameters={**self.team.parameters, **meant})


def _matching(option: str, patterns: Sequence[str], names: Sequence[str]) -> set[str]:
    matched = set()
    for pattern in patterns:
        found = {name for name in names if fnmatchcase(name, pattern) or name.startswith(f"{pattern}.")}
        if not found:
            raise BadInput(f"{option}: '{pattern}' matches no gene{suggestion(pattern, [*names, 'formation'])}")
        matched |= found
    return matched
