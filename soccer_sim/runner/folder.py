"""A run's folder: `run.json` says which run it is, and each part of the run has a file of rows."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from soccer_brains.errors import BadInput
from soccer_brains.files.output import own_files, write_file
from soccer_sim.runner.digests import code_digest, hashed

FORMAT = 1
MANIFEST = "run.json"


def _read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    try:
        manifest = json.loads(path.read_bytes())
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise BadInput(f"{path}: damaged: {error}") from None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise BadInput(f"{path}: format: expected a run of format {FORMAT}")
    for key, entry in manifest.items():
        if key != "format" and not isinstance(entry, dict):
            raise BadInput(f"{path}: {key}: damaged")
    return manifest


def read_rows(path: Path) -> Iterator[tuple[dict[str, Any], str]]:
    """Each whole row, parsed and as text. A line that a kill cut short is passed over."""
    if not path.exists():
        return
    with path.open(encoding="ascii", errors="replace") as lines:
        for line in lines:
            try:
                row = json.loads(line)
            except ValueError:
                continue
            if isinstance(row, dict) and isinstance(row.get("number"), int):
                yield row, line.rstrip()


class Folder:
    """The folder of one run, locked against other processes until it is closed."""

    def __init__(self, path: Path, settings: Mapping[str, Any]) -> None:
        self.path, self._lock = path, FileLock(path / ".lock", timeout=0)
        try:
            path.mkdir(parents=True, exist_ok=True)
            if not (path / MANIFEST).exists():
                own_files(path, "")
            self._lock.acquire()
        except BadInput as error:
            raise BadInput(f"--out: {error}") from None
        except Timeout:
            raise BadInput(f"--out: {path}: another run is using it now") from None
        except OSError as error:
            raise BadInput(f"--out: {path}: cannot be used as a folder: {error.strerror}") from None
        self._manifest: dict[str, Any] = {"format": FORMAT}
        try:
            if (path / MANIFEST).exists():
                self._manifest = _read_manifest(path)
            self._check_entry("settings", settings, "{name} was {before} and is now {now}")
            self._check_entry("code", {"hash": code_digest()}, "the code of the brains or the simulator has changed")
        except BadInput:
            self.close()
            raise

    def close(self) -> None:
        self._lock.release()

    def resume(self, part: str, work: str, inputs: Mapping[str, bytes]) -> dict[int, str]:
        """The finished rows of that part, by number, provided that they came from the same work and input files."""
        hashes = {name: hashed(content) for name, content in inputs.items()}
        self._check_entry(f"{part}.jsonl", {**hashes, "the input": work}, "{name} has changed")
        for name, content in inputs.items():
            self.save(name, content)
        rows = {row["number"]: text for row, text in read_rows(self.path / f"{part}.jsonl") if "result" in row}
        self.rewrite(part, rows)
        return rows

    def append(self, part: str, rows: Iterable[str]) -> None:
        with (self.path / f"{part}.jsonl").open("a", encoding="ascii") as file:
            file.writelines(f"{row}\n" for row in rows)

    def rewrite(self, part: str, rows: Mapping[int, str]) -> None:
        self.save(f"{part}.jsonl", (f"{rows[number]}\n" for number in sorted(rows)))

    def save(self, name: str, content: str | bytes | Iterable[str]) -> None:
        """Write a file so that a kill leaves either the old one or the new one."""
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        write_file(self.path / name, content)

    def _check_entry(self, key: str, now: Mapping[str, Any], message: str) -> None:
        """Add the entry to the manifest, or refuse if it is there already and differs."""
        before = self._manifest.setdefault(key, now)
        for name in {**before, **now}:
            if before.get(name) != now.get(name):
                cause = message.format(name=name, before=json.dumps(before.get(name)), now=json.dumps(now.get(name)))
                raise BadInput(f"--out: {self.path}: holds a different run: {cause}; choose another folder")
        self.save(MANIFEST, [json.dumps(self._manifest, indent=2), "\n"])
