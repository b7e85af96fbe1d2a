"""Keeps a run from mixing games for which users' brains read different data."""

import json
from collections.abc import Iterable

from soccer_brains.custom.workspace import Fingerprints, fingerprint
from soccer_brains.errors import BadInput


class DataCheck:
    """Compares the files that rows list under `files`. A file that a brain writes is its memory, and may differ."""

    def __init__(self) -> None:
        self._files: Fingerprints = {}

    def add(self, rows: Iterable[str]) -> None:
        """Refuse rows that read another version of a file than earlier rows did."""
        for row in rows:
            for file, content in json.loads(row).get("files", {}).items():
                before = self._files.setdefault(file, content)
                if content is None:
                    self._files[file] = None
                elif before and before != content:
                    raise BadInput(f"{file}: has changed during the run, so later games would not play the same team")

    def resume(self, rows: Iterable[str], out: object) -> None:
        """Refuse a stored run whose files have changed. One that only a cluster's workers have is left to `add`."""
        self.add(rows)
        for file, content in self._files.items():
            if content and fingerprint(file) not in (content, ""):
                raise BadInput(f"--out: {out}: holds a different run: {file} has changed; choose another folder")
