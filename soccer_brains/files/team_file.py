"""Reading a team: a shipped one, a team file or a user's Python file or policy file."""

import os
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import voluptuous as vol

from soccer_brains.custom import Custom, FileBrain, read_source, resolve
from soccer_brains.errors import BadInput
from soccer_brains.files.playbook_file import PLAYBOOK
from soccer_brains.files.reader import (
    Validator,
    as_number,
    for_setting,
    header_keys,
    locate,
    number,
    on_disk,
    one_of,
    read_yaml,
    section,
    shipped,
    validate,
)
from soccer_brains.files.trees_file import TREES_FILE
from soccer_brains.pitch import MAX_PLAYERS, Role
from soccer_brains.team.lineup import BRAINS, KEEPERS, Position, Team
from soccer_brains.team.saved_policy import SavedPolicy, is_policy

FORMAT = 1
MAX_NAME = 60
GUESTS = AIWC, VSSS = "aiwc:", "vsss:"  # What the name of an outside program starts with.
DATA_FILES = {kind.key: kind for kind in (PLAYBOOK, TREES_FILE)}
LANES = {"left": 1 / 3, "centre": 0.0, "center": 0.0, "right": -1 / 3}
WIDEST_LANE = 0.5
OUTFIELD_ROLES = (Role.DEFENDER, Role.FORWARD)
ROLES = {role.name.lower(): role for role in OUTFIELD_ROLES}
POSITIONS = {f"{side} {name}": Position(role, lane) for side, lane in LANES.items() for name, role in ROLES.items()}


def load_team(name: str) -> Team:
    """A shipped team, a team or policy file, `file.py:Name`, or `team.yaml+file.py` for a team file with `players`.

    Only a Python file that is named here is ever run. A team file can do no more than choose among its brains.
    """
    if name.startswith(GUESTS):
        raise BadInput(f"{name}: an outside program plays only in soccer match, watch and tournament")
    if is_policy(name):
        policy = _load_policy(name)
        team = replace(load_team("swarm"), name=name_from(Path(name).stem))
        return with_players(team, dict.fromkeys(policy.shirts, policy))
    named = re.fullmatch(r"(.+\.py)(?::([^/]*))?", name, re.DOTALL | re.IGNORECASE)
    if named and not (named[2] and os.path.isfile(name)):
        team_file, code = _split_name(named[1])
        if team_file and named[2] is None:
            return _from_file(locate("teams", team_file), code)
        if team_file:
            raise BadInput(f"{name}: give either FILE.py:Name, or TEAM.yaml+FILE.py with the names under `players`")
        return custom_team(FileBrain(read_source(str(on_disk(code))), named[2] or ""))
    stem, _, brain = name.partition(":")
    if not _is_team(name) and os.path.isfile(on_disk(f"{stem}.py")) and not _is_team(f"{name}.yaml"):
        raise BadInput(f"{name}: no such team; did you mean '{stem}.py:{brain or 'Name'}'?")
    return _from_file(locate("teams", name), None)


def custom_team(brain: Custom) -> Team:
    """That brain in every shirt."""
    return Team(resolve(brain).__name__[:MAX_NAME], "idle", "idle", players={"keeper": brain, "outfield": brain})


def with_players(team: Team | str, players: Mapping[int | str, Custom | SavedPolicy]) -> Team:
    """The team with those brains or policies for some shirts, or for "keeper" or "outfield"."""
    team = load_team(team) if isinstance(team, str) else team
    for place, brain in players.items():
        validate("players", _place, place)
        if not isinstance(brain, SavedPolicy):
            resolve(brain)
    return replace(team, players={**team.players, **players})


def with_keeper(team: Team, keeper: str) -> Team:
    """The team with another shipped keeper, and with any data file that this keeper needs."""
    team = replace(team, keeper=keeper)
    return _with_data(team, {key: team.data[key] for key in team.data_keys() if key in team.data}, Path())


def name_from(stem: str) -> str:
    """A team's default name, from the stem of its file's name."""
    return "".join(filter(_is_text, unicodedata.normalize("NFC", stem)))[:MAX_NAME].strip() or "team"


def _load_policy(name: Path | str) -> SavedPolicy:
    from soccer_brains.files.policy_file import load_policy

    return load_policy(name)


def _split_name(name: str) -> tuple[str, str]:
    """Split TEAM+FILE.py, in which the team is optional. Either part may contain a + itself."""
    if not os.path.isfile(on_disk(name)):
        for plus in re.finditer(r"\+", name):
            team, code = name[: plus.start()], name[plus.end() :]
            if _is_team(team) or (team and os.path.isfile(on_disk(code))):
                return team, code
    return "", name


def _is_team(name: str) -> bool:
    return name in shipped("teams") or os.path.isfile(on_disk(name))


def _from_file(path: Path, code: str | None) -> Team:
    """Load a team file. Missing keys are taken from the shipped team of the same brain."""
    given = validate(path, _TEAM, read_yaml(path))
    usual = _TEAM(read_yaml(shipped("teams")[given["brain"]]))
    chosen = usual | {"name": name_from(path.stem)} | given
    team = Team(chosen["name"], chosen["brain"], chosen["keeper"], chosen.get("formation", 1))
    team = replace(_with_data(team, chosen, path), players=_players(path, given.get("players", {}), code))
    inherited = {key: new for key, new in (usual.get("parameters") or {}).items() if key in team.declared()}
    return with_parameters(with_parameters(team, inherited, path), given.get("parameters"), path)


def _with_data(team: Team, chosen: Mapping[str, Any], path: Path) -> Team:
    """The team with its data files: those chosen in the team file at `path`, or the defaults."""
    kinds = {key: DATA_FILES[key] for key in team.data_keys()}
    for key in sorted(chosen.keys() & DATA_FILES.keys() - kinds.keys()):
        raise BadInput(f"{path}: {key}: neither the brain '{team.brain}' nor the keeper '{team.keeper}' uses it")
    data = {key: kind.given_in(path, chosen.get(key, kind.usual)) for key, kind in kinds.items()}
    return replace(team, data=data, loaders={key: kind.fill for key, kind in kinds.items()})


def _players(path: Path, names: dict[int | str, str], code: str | None) -> dict[int | str, Custom | SavedPolicy]:
    needs_code = not all(map(is_policy, names.values()))
    if needs_code and not code:
        raise BadInput(f"{path}: players: a team file never runs code by itself; give the team as {path}+FILE.py")
    if code and not needs_code:
        raise BadInput(f"{path}: players: missing, so nobody would play by {code}")
    players: dict[int | str, Custom | SavedPolicy] = {}
    for place, name in names.items():
        brain = None if is_policy(name) else FileBrain(read_source(str(on_disk(str(code)))), name)
        try:
            if brain:
                resolve(brain)
            players[place] = brain or _load_policy(path.parent / os.path.expanduser(name))
        except BadInput as error:
            raise BadInput(f"{path}: players.{place}: {error}") from None
    return players


def with_parameters(team: Team, changes: Any, source: object) -> Team:
    """The team with those parameters changed, once they are checked."""
    parameters = section({name: for_setting(*declared) for name, declared in team.declared().items()})
    checked = validate(source, section({"parameters": parameters}), {"parameters": changes})["parameters"]
    return replace(team, parameters={**team.parameters, **checked})


def parameter_of(team: Team, name: str) -> Any:
    """The value that the team plays with."""
    kind, declared = team.declared()[name]
    return kind(team.parameters.get(name, declared.default or 0))


def _is_text(character: str) -> bool:
    """Whether the character is neither a line break, a control character nor a bidirectional override."""
    turns = unicodedata.bidirectional(character) in ("LRE", "RLE", "LRO", "RLO", "LRI", "RLI", "FSI")
    return unicodedata.category(character) not in ("Cc", "Cs", "Zl", "Zp") and not turns


def _name(given: Any) -> str:
    name = str(given).strip()
    if isinstance(given, list | dict | None) or not 0 < len(name) <= MAX_NAME or not all(map(_is_text, name)):
        raise vol.Invalid(f"expected one line of text, of at most {MAX_NAME} characters")
    return name


def _formation(given: Any) -> int | tuple[Position, ...]:
    if as_number(given) in (1, 2) and given is not True:
        return int(as_number(given))
    if not isinstance(given, list) or not 0 < len(given) < MAX_PLAYERS:
        raise vol.Invalid(f"expected 1, 2 or a list of up to {MAX_PLAYERS - 1} positions such as 'left forward'")
    return tuple(vol.Schema([_position])(given))


def _position(given: Any) -> Position:
    if not isinstance(given, dict):
        return POSITIONS[one_of(POSITIONS)(given)]
    spot = section({"role": one_of(ROLES), "lane": number(-WIDEST_LANE, WIDEST_LANE)}, required=["role", "lane"])(given)
    return Position(ROLES[spot["role"]], spot["lane"])


def _place(given: Any) -> int | str:
    if given not in ("keeper", "outfield") and (type(given) is not int or not 0 <= given < MAX_PLAYERS):
        raise vol.Invalid(f"expected keeper, outfield or a shirt from 0 to {MAX_PLAYERS - 1}", [given])
    return given


def _brain_names(given: Any) -> dict[int | str, str]:
    if not isinstance(given, dict | None):
        raise vol.Invalid("expected lines such as '4: Striker'")
    for place, name in (given or {}).items():
        if not isinstance(name, str) or not (name.isidentifier() or is_policy(name)):
            raise vol.Invalid(f"expected a name such as Striker, or a policy file NAME.npz. {_NO_CODE}", [place])
    return {_place(as_number(place)): name for place, name in (given or {}).items()}


def _shipped_brain(names: Mapping[str, Any]) -> Validator:
    def check(given: Any) -> str:
        if str(given).startswith(GUESTS):
            raise vol.Invalid("a team file never names a program to run: give it as the team, aiwc:PATH or vsss:PATH")
        if ".py" in str(given).lower():
            raise vol.Invalid(f"expected a shipped name; your own go under `players`. {_NO_CODE}")
        return one_of(names)(given)

    return check


_NO_CODE = "A team file never names code to run: give the team as TEAM.yaml+FILE.py"
_TEAM = section(
    {
        **header_keys(FORMAT),
        "name": _name,
        "brain": _shipped_brain(BRAINS),
        "keeper": _shipped_brain(KEEPERS),
        "players": _brain_names,
        "formation": _formation,
        "parameters": object,
        **dict.fromkeys(DATA_FILES, object),
    },
    required=["brain"],
)
