"""Data files that configure a brain, such as its trees or its playbook."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from soccer_brains.errors import BadInput
from soccer_brains.files.reader import Validator, locate, read_yaml, shipped, validate


class DataFile(NamedTuple):
    """A kind of file. A team file gives one under `key`: a shipped name, a path, or the content itself."""

    key: str
    folder: str  # The folder in config/ that holds the shipped files.
    usual: str  # The shipped file for a team that names none.
    check: Validator  # Gives the whole content as plain dicts, lists and scalars, which it accepts again.
    fill: Callable[[Any, Any], None]  # Puts checked content into a new state record: fill(state, content).

    def load(self, name: str = "") -> Any:
        """The checked content of the shipped file with that name, or else of the file at that path."""
        path = locate(self.folder, name or self.usual)
        return validate(path, self.check, read_yaml(path))

    def given_in(self, team_file: Path, given: Any) -> Any:
        """The checked content that a team file gives. A path starts from the team file's folder."""
        source = f"{team_file}: {self.key}"
        if isinstance(given, dict):
            return validate(source, self.check, given)
        if not isinstance(given, str) or not given:
            raise BadInput(f"{source}: expected the name of a file, or its content")
        try:
            return self.load(
                given if given in shipped(self.folder) else str(team_file.parent / os.path.expanduser(given))
            )
        except BadInput as error:
            raise BadInput(f"{source}: {error}") from None
