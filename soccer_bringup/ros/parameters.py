"""A team's parameters as ROS parameters."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from soccer_brains.files.reader import BadInput, read_yaml, suggestion
from soccer_brains.files.team_file import with_parameters
from soccer_brains.team import Team


def retuned(team: Team, changes: Mapping[str, Any], source: object) -> Team:
    """The team with those parameters, which cannot call for other nodes than are running."""
    changed = with_parameters(team, dict(changes), source)
    if changed.coached != team.coached:
        raise BadInput(f"{source}: paint_defence: it decides whether there is a coach, so set it in the team file")
    return changed


def check_params_file(path: Path, teams: Sequence[Team]) -> None:
    """Refuse a parameter that none of the teams has, which ROS would pass over in silence, and a bad value."""
    for name, given in _parameters(path, read_yaml(path)):
        owners = [team for team in teams if name in team.declared()]
        if not owners and name != "use_sim_time":
            known = {name for team in teams for name in team.declared()}
            raise BadInput(f"{path}: {name}: not a parameter of these teams{suggestion(name, known)}")
        for team in owners:
            retuned(team, {name: given}, path)


def _parameters(path: Path, nodes: Any) -> Iterator[tuple[str, Any]]:
    for key, below in nodes.items():
        if not isinstance(below, dict):
            raise BadInput(f"{path}: {key}: expected a node's name such as /**, then ros__parameters, then the values")
        yield from below.items() if key == "ros__parameters" else _parameters(path, below)
