"""A team's parameters as ROS parameters."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from soccer_brains.errors import BadInput, suggestion
from soccer_brains.files.reader import one_of, read_yaml, validate, written
from soccer_brains.files.team_file import with_parameters
from soccer_brains.observation import robot_names
from soccer_brains.pitch import MAX_PLAYERS
from soccer_brains.team.lineup import Team

ANY = ("*", "**")
ROS_BUILT_IN = ("use_sim_time", "start_type_description_service")  # Nodes take their time from the frames.


def retuned(team: Team, changes: Mapping[str, Any], source: object) -> Team:
    """The team with those parameters, which must not add or remove the coach's node."""
    changed = with_parameters(team, dict(changes), source)
    if changed.coached != team.coached:
        raise BadInput(f"{source}: paint_defence: it decides whether there is a coach, so set it in the team file")
    return changed


def read_params_file(
    path: Path, options: Mapping[str, Any], teams: Mapping[str, Team], nodes: Sequence[str]
) -> dict[str, dict[str, Any]]:
    """The checked parameters of each node that `teams` has, by its name. A key may also name any of `nodes`.
    The file may repeat the launch's `options`, as one from `ros2 param dump` does.

    ROS itself would pass over a misspelt name in silence, and over a node's name once it has a namespace."""
    namespace = options["namespace"]
    found: dict[str, dict[str, Any]] = {node: {} for node in teams}
    blocks = sorted(_blocks(path, read_yaml(path)), key=lambda block: block[0][-1] not in ANY)  # The general first.
    ours = [(key[-1], values) for key, values in blocks if _is_within(namespace, key[:-1])]
    if not ours:
        raise BadInput(f"{path}: no key is for a node in the namespace /{namespace}; /** is for every node")
    for last, values in ours:
        node = validate(f"{path}: node", one_of([*nodes, *ANY]), last)
        addressed = {name: team for name, team in teams.items() if node in (name, *ANY)}
        known = {name for team in addressed.values() for name in team.declared()}
        for name, given in values.items():
            if name in ROS_BUILT_IN or (name, given) in options.items():
                continue
            if addressed and name in options and name not in known:
                raise BadInput(f"{path}: {name}: {given} here and {options[name]} in the launch, which sets it")
            if node not in (*ANY, *robot_names(MAX_PLAYERS)):
                raise BadInput(f"{path}: {node}: {name}: only the players take parameters from this file")
            if addressed and name not in known:
                raise BadInput(f"{path}: {name}: not a parameter of these teams{suggestion(name, known)}")
            for owner, team in addressed.items():
                if name in team.declared():
                    found[owner][name] = written(retuned(team, {name: given}, path).parameters[name])
    return found


def _is_within(namespace: str, parts: Sequence[str]) -> bool:
    return not parts or any(part in ANY for part in parts) or "/".join(parts) == namespace


def _blocks(path: Path, nodes: Any, above: Sequence[str] = ()) -> Iterator[tuple[Sequence[str], Mapping[str, Any]]]:
    """Each node's key, as the parts of its name, and its values."""
    for key, below in nodes.items():
        if key == "ros__parameters" and above and isinstance(below, dict | None):
            yield above, below or {}
        elif key != "ros__parameters" and isinstance(below, dict):
            yield from _blocks(path, below, [*above, *filter(None, str(key).split("/"))])
        else:
            raise BadInput(f"{path}: {key}: expected a node's name such as /**, then ros__parameters, then the values")
