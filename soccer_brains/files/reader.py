"""One way to find, read and validate every YAML file, option and parameter."""

import difflib
import math
import os
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any

import voluptuous as vol
from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.events import AliasEvent, CollectionEndEvent, CollectionStartEvent
from ruamel.yaml.reader import ReaderError

from soccer_brains.native import Record, Setting

MAX_BYTES = 256 * 1024
MAX_DEPTH = 20

Validator = Callable[[Any], Any]


class BadInput(ValueError):
    """Input that cannot be used. The message names the file or option, the field and the cause."""


@cache
def config_folder() -> Path:
    """The shipped files: in the checkout, or in `share/` of the prefix that holds this package."""
    here = Path(__file__).resolve()
    candidates = [here.parents[2] / "config", *(parent / "share/swarm_soccer/config" for parent in here.parents)]
    return next(folder for folder in candidates if (folder / "pitches/aiwc.yaml").is_file())


def shipped(kind: str) -> dict[str, Path]:
    """The shipped files of one kind, such as "teams", by name."""
    return {path.stem: path for path in sorted((config_folder() / kind).glob("*.yaml"))}


def locate(kind: str, name: str) -> Path:
    """The shipped file with that name, or else the file at that path."""
    known = shipped(kind)
    path = known.get(name) or Path(os.path.expanduser(name))
    if not os.path.isfile(path):
        raise BadInput(f"{name}: no such file, and not one of the shipped {kind}{suggestion(name, known)}")
    return path


def suggestion(word: object, valid: Iterable[str]) -> str:
    """The end of a message: the nearest valid name, or else all of them."""
    names = sorted(valid)
    by_lower = {name.lower(): name for name in names}
    if nearest := difflib.get_close_matches(str(word).lower(), by_lower, n=1, cutoff=0.7):
        return f"; did you mean '{by_lower[nearest[0]]}'?"
    return f" (choose from {', '.join(names) or 'nothing'})"


def read_yaml(path: Path) -> dict[Any, Any]:
    """The mapping in a YAML 1.2 file. The file can hold data only."""
    yaml = YAML(typ="safe", pure=True)
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadInput(f"{path}: larger than the limit of {MAX_BYTES // 1024} KiB")
        content = path.read_bytes()
        _check_shape(path, yaml.parse(content))
        data = yaml.load(content)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    except BadInput:
        raise
    except ReaderError as error:
        line = content.count(b"\n", 0, error.position) + 1
        raise BadInput(f"{path}: line {line}: a character that cannot be read; save the file as UTF-8") from None
    except (YAMLError, ValueError, TypeError, LookupError, AssertionError) as error:  # Odd tags raise them all.
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or f"not valid YAML ({str(error).partition(chr(10))[0]})"
        raise BadInput(f"{path}: {f'line {mark.line + 1}: ' if mark else ''}{cause}") from None
    if not isinstance(data, dict):
        raise BadInput(f"{path}: expected lines of the form 'key: value'")
    return data


def _check_shape(path: Path, events: Iterable[Any]) -> None:
    depth = aliases = 0
    for event in events:
        depth += isinstance(event, CollectionStartEvent) - isinstance(event, CollectionEndEvent)
        aliases += isinstance(event, AliasEvent)
        if max(depth, aliases) > MAX_DEPTH:
            what = "levels of nesting" if depth > MAX_DEPTH else "aliases"
            raise BadInput(f"{path}: line {event.start_mark.line + 1}: more than {MAX_DEPTH} {what}")


def merged(base: Mapping[Any, Any], changes: Mapping[Any, Any]) -> dict[Any, Any]:
    """`base` with `changes` laid over it, section by section. An empty section changes nothing."""
    result = dict(base)
    for key, new in changes.items():
        old = base.get(key)
        result[key] = merged(old, new or {}) if isinstance(old, dict) and isinstance(new, dict | None) else new
    return result


def validate(source: object, validator: Validator, data: Any) -> Any:
    """The validated data, or BadInput that names `source` and the field."""
    try:
        return validator(data)
    except vol.Invalid as error:
        place = ".".join(map(str, error.path))
        raise BadInput(": ".join(filter(None, (str(source), place, error.msg)))) from None


def section(fields: Mapping[str, Any], required: Iterable[str] = ()) -> Validator:
    """A validator of a mapping that has no keys but these."""
    schema = vol.Schema(
        {vol.Required(key, "missing") if key in required else key: each for key, each in fields.items()}
    )

    def check(data: Any) -> Any:
        if not isinstance(data, dict | None):
            raise vol.Invalid("expected lines of the form 'key: value'")
        for key in data or {}:
            if key not in fields:
                raise vol.Invalid(f"unknown key{suggestion(key, fields)}", [key])
        return schema(data or {})

    return check


def one_of(names: Iterable[str]) -> Validator:
    def check(name: Any) -> str:
        if not isinstance(name, str) or name.strip().lower() not in names:
            raise vol.Invalid(f"unknown name '{name}'{suggestion(name, names)}")
        return name.strip().lower()

    return check


def number(low: float, high: float, kind: type = float) -> Validator:
    def check(given: Any) -> Any:
        if isinstance(given, bool) or not isinstance(given, int | float) or given != given:
            raise vol.Invalid(f"expected a number, not '{given}'")
        if not low <= given <= high:
            raise vol.Invalid(f"must be from {low:g} to {high:g}, not {given}")
        if kind is int and given != math.floor(given):
            raise vol.Invalid(f"expected a whole number, not {given}")
        return kind(given)

    return check


def file_format(current: int) -> Validator:
    """The validator of a file's `format`, which is 1 where a file gives none."""

    def check(given: Any) -> int:
        if str(given) != str(current):
            raise vol.Invalid(f"this release reads format {current}, not {given}")
        return current

    return check


def for_setting(kind: type, declared: Setting) -> Validator:
    if kind is bool:
        return vol.All(
            vol.Any(bool, str, vol.In((0, 1)), msg="expected true or false"), vol.Boolean("expected true or false")
        )
    if issubclass(kind, IntEnum):
        return vol.All(written, one_of([written(each) for each in kind]), lambda name: kind[name.upper()])
    return number(declared.low, declared.high, kind)


def written(given: Any) -> Any:
    """A setting's value as files have it: a choice by its name."""
    return given.name.lower() if isinstance(given, IntEnum) else given


def allowed(kind: type, declared: Setting) -> str:
    """The values that a setting may have, in words."""
    if issubclass(kind, IntEnum):
        return " or ".join(map(written, kind))
    return "true or false" if kind is bool else f"{declared.low:g} to {declared.high:g}"


def settings_of(record: type[Record]) -> dict[str, Validator]:
    """A validator for each setting that the record declares."""
    return {name: for_setting(record.kinds[name], each) for name, each in record.settings.items()}
