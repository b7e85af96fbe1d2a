"""Hashes of a run's data and code, which show whether a stored run can be resumed."""

import dataclasses
import hashlib
import inspect
import json
from collections.abc import Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

import soccer_brains
import soccer_sim
from soccer_brains.native import Record, Slots


def plain(thing: Any) -> Any:
    """Convert to JSON data. A function or class becomes its name and the hash of its file."""
    if isinstance(thing, str | int | float | None):
        return thing
    if isinstance(thing, Path):
        return str(thing)
    if isinstance(thing, partial):
        return plain({"function": thing.func, "arguments": thing.args, "keywords": thing.keywords})
    if inspect.isfunction(thing) or inspect.isclass(thing):
        return f"{thing.__qualname__} {_file_digest(inspect.getfile(thing))}"
    if hasattr(thing, "tolist"):  # numpy's arrays and numbers.
        return thing.tolist()
    if (named := fields(thing)) is not None:
        return {str(name): plain(each) for name, each in named.items()}
    if isinstance(thing, list | tuple | range | Slots):
        return [plain(each) for each in thing]
    raise TypeError(f"a {type(thing).__name__} cannot be kept as JSON")


def fields(thing: Any) -> Mapping[Any, Any] | None:
    """The fields of a mapping, NamedTuple, dataclass or Record."""
    if isinstance(thing, Mapping):
        return thing
    if isinstance(thing, Record) and not isinstance(thing, Slots):
        return {name: getattr(thing, name) for name in thing.kinds}
    if dataclasses.is_dataclass(thing):
        return {field.name: getattr(thing, field.name) for field in dataclasses.fields(thing) if field.repr}
    return thing._asdict() if hasattr(thing, "_asdict") else None


def digest(things: Iterable[Any]) -> str:
    """A short hash that changes if any of the things does."""
    total = hashlib.sha256()
    for thing in things:
        total.update(json.dumps(plain(thing), sort_keys=True).encode() + b"\n")
    return total.hexdigest()[:16]


@cache
def code_digest() -> str:
    """A hash of the brains and the simulator, as this process first saw them."""
    folders = (Path(inspect.getfile(package)).parent for package in (soccer_brains, soccer_sim))
    return digest(_file_digest(str(file)) for folder in folders for file in sorted(folder.rglob("[!.]*.py")))


@cache
def _file_digest(file: str) -> str:
    return hashed(Path(file).read_bytes())


def hashed(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
