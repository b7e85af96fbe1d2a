"""Writing a team as a team file."""

import io
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from soccer_brains.custom import Custom, FileBrain
from soccer_brains.files.reader import allowed, written
from soccer_brains.files.team_file import FORMAT, POSITIONS, parameter_of
from soccer_brains.team.lineup import Position, Team
from soccer_brains.team.saved_policy import SavedPolicy


def team_file_text(team: Team) -> str:
    """A team file that gives this team, with every parameter spelled out and explained."""
    formation = team.formation if isinstance(team.formation, int) else list(map(_position_text, team.formation))
    head = {"format": FORMAT, "name": team.name, "brain": team.brain, "keeper": team.keeper, "formation": formation}
    lines = [f"{key}: {json.dumps(given, ensure_ascii=False)}" for key, given in head.items()]
    if team.players:
        lines.append("players:  # Give the team as THIS.yaml+FILE.py." if team.code else "players:")
        lines += [f"  {place}: {json.dumps(_brain_name(brain))}" for place, brain in team.players.items()]
    lines.append("parameters:")
    for name, (kind, declared) in team.declared().items():
        given = json.dumps(written(parameter_of(team, name)))
        lines.append(f"  {name}: {given}  # {declared.meaning} ({allowed(kind, declared)})")
    return "\n".join(lines) + "\n" + (_yaml_text(dict(team.data)) if team.data else "")


def team_files(team: Team, stem: str) -> tuple[str, dict[str, bytes]]:
    """The team's command-line name, and the files that hold it: those with that stem, and the modules that they import.

    A Python file that imports modules goes into a folder with them, since another team's may have the same names.
    """
    sources = [each.source for each in team.players.values() if isinstance(each, FileBrain)]
    beside = {f"{stem}/{place}": text for source in sources for place, text in source.beside}
    code = f"{stem}/{Path(stem).name}.py" if beside else f"{stem}.py"
    policies = {
        place: replace(each, path=f"{Path(stem).name}-{each.digest[:8]}.npz")
        for place, each in team.players.items()
        if isinstance(each, SavedPolicy)
    }
    text = team_file_text(replace(team, players={**team.players, **policies}))
    own = {f"{stem}.yaml": text} | ({code: sources[0].text} if sources else {})
    weights = {Path(stem).with_name(each.path).as_posix(): each.content for each in policies.values()}
    return "+".join(own), {name: text.encode() for name, text in (own | beside).items()} | weights


def _position_text(position: Position) -> str | dict[str, Any]:
    names = (name for name, each in POSITIONS.items() if each == position)
    return next(names, None) or {"role": position.role.name.lower(), "lane": position.lane}


def _brain_name(brain: Custom | SavedPolicy) -> str:
    if isinstance(brain, SavedPolicy):
        return brain.path
    return brain.name if isinstance(brain, FileBrain) else brain.__name__


def _yaml_text(data: Any) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.width = 120
    yaml.dump(json.loads(json.dumps(data)), text)  # A copy shares no parts, so it is written without aliases.
    return text.getvalue()
