"""Team files."""

import io
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import voluptuous as vol
from ruamel.yaml import YAML

from soccer_brains.files.reader import BadInput, for_setting, locate, one_of, read_yaml, section, shipped, validate
from soccer_brains.pitch import MAX_PLAYERS, Role
from soccer_brains.team import BRAINS, KEEPERS, Position, Team

MAX_NAME = 60
LANES = {"left": 1 / 3, "centre": 0.0, "center": 0.0, "right": -1 / 3}
POSITIONS = {
    f"{name} {role.name.lower()}": Position(role, lane)
    for name, lane in LANES.items()
    for role in (Role.DEFENDER, Role.FORWARD)
}


def load_team(name: str) -> Team:
    """The shipped team or team file of that name. What a file leaves out is as in its brain's shipped team."""
    path = locate("teams", name)
    given = validate(path, _TEAM, read_yaml(path))
    usual = _TEAM(read_yaml(shipped("teams")[given["brain"]]))
    chosen = usual | {"name": path.stem} | given
    team = Team(chosen["name"], chosen["brain"], chosen["keeper"], chosen.get("formation", 1))
    team = replace(team, data=_data(team, chosen, path))
    inherited = {key: new for key, new in (usual.get("parameters") or {}).items() if key in team.declared()}
    return with_parameters(with_parameters(team, inherited, path), given.get("parameters"), path)


def _data(team: Team, chosen: dict[str, Any], path: Path) -> dict[str, Any]:
    kinds = team.data_files()
    for key in sorted(chosen.keys() & _DATA_KEYS - kinds.keys()):
        raise BadInput(f"{path}: {key}: neither the brain '{team.brain}' nor the keeper '{team.keeper}' uses it")
    return {key: kind.given_in(path, chosen.get(key, kind.usual)) for key, kind in kinds.items()}


def with_parameters(team: Team, changes: Any, source: object) -> Team:
    """The team with those parameters changed, once they are checked."""
    parameters = section({name: for_setting(*declared) for name, declared in team.declared().items()})
    checked = validate(source, section({"parameters": parameters}), {"parameters": changes})["parameters"]
    return replace(team, parameters={**team.parameters, **checked})


def team_file_text(team: Team) -> str:
    """A team file that gives this team, with every parameter spelled out and explained."""
    names = {position: name for name, position in reversed(POSITIONS.items())}
    formation = team.formation if isinstance(team.formation, int) else [names[each] for each in team.formation]
    head = {"name": team.name, "brain": team.brain, "keeper": team.keeper, "formation": formation}
    lines = [f"{key}: {json.dumps(given, ensure_ascii=False)}" for key, given in head.items()]
    lines.append("parameters:")
    for name, (kind, declared) in team.declared().items():
        limits = "" if kind is bool else f" ({declared.low:g} to {declared.high:g})"
        lines.append(
            f"  {name}: {json.dumps(team.parameters.get(name, declared.default))}  # {declared.meaning}{limits}"
        )
    return "\n".join(lines) + "\n" + (_yaml_text(dict(team.data)) if team.data else "")


def _yaml_text(data: Any) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.width = 120
    yaml.dump(json.loads(json.dumps(data)), text)  # A copy shares no parts, so it is written without aliases.
    return text.getvalue()


def _name(given: Any) -> str:
    name = str(given).strip()
    if isinstance(given, list | dict | None) or not 0 < len(name) <= MAX_NAME or not name.isprintable():
        raise vol.Invalid(f"expected one line of text, of at most {MAX_NAME} characters")
    return name


def _formation(given: Any) -> int | tuple[Position, ...]:
    if given in (1, 2):
        return int(given)
    if not isinstance(given, list) or not 0 < len(given) < MAX_PLAYERS:
        raise vol.Invalid(f"expected 1, 2 or a list of up to {MAX_PLAYERS - 1} positions such as 'left forward'")
    return tuple(POSITIONS[name] for name in vol.Schema([one_of(POSITIONS)])(given))


_DATA_KEYS = {brain.data.key for brain in (*BRAINS.values(), *KEEPERS.values()) if brain.data}
_TEAM = section(
    {
        "name": _name,
        "description": str,
        "brain": one_of(BRAINS),
        "keeper": one_of(KEEPERS),
        "formation": _formation,
        "parameters": object,
        **dict.fromkeys(_DATA_KEYS, object),
    },
    required=["brain"],
)
