"""One way to find, read and validate every YAML file, option and parameter."""

import glob
import math
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any

import voluptuous as vol

from soccer_brains.errors import MAX_SHOWN, BadInput, one_line, shown, suggestion
from soccer_brains.files.yaml_text import MAX_BYTES, Unreadable, parse
from soccer_brains.native import Record, Setting

Validator = Callable[[Any], Any]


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
    path = known.get(name) or on_disk(name)
    if os.path.isfile(path):
        return path
    if name and os.path.exists(path):
        raise BadInput(one_line(f"{name}: is {'a folder, not a' if path.is_dir() else 'not a regular'} file"))
    beside = glob.glob(glob.escape(os.path.splitext(path)[0]) + ".[yY]*") if name.isprintable() else []  # As .yml.
    hint = suggestion(path, beside) if beside else suggestion(name.removesuffix(".yaml"), known)
    raise BadInput(one_line(f"{name or shown(name)}: no such file, and not one of the shipped {kind}{hint}"))


def on_disk(name: str) -> Path:
    """The path, in the Unicode normal form that the disk has. macOS and Linux differ in this."""
    typed = os.path.expanduser(name)
    forms = (typed, unicodedata.normalize("NFC", typed), unicodedata.normalize("NFD", typed))
    return Path(next(filter(os.path.exists, forms), typed))


def read_yaml(path: Path) -> dict[Any, Any]:
    """The mapping in a YAML 1.2 file. The file can hold data only."""
    try:
        with path.open("rb") as file:
            data = parse(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    except Unreadable as error:
        raise BadInput(one_line(f"{path}: {error}")) from None
    if not isinstance(data, dict):
        raise BadInput(f"{path}: expected lines of the form 'key: value', with a space after the colon")
    return data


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
        place = ".".join(str(key)[:MAX_SHOWN] for key in error.path)
        raise BadInput(one_line(": ".join(filter(None, (str(source), place, error.msg))))) from None


def section(fields: Mapping[str, Any], required: Iterable[str] = ()) -> Validator:
    """A validator of a mapping that has no keys but these."""
    schema = vol.Schema(
        {vol.Required(key, "missing") if key in required else key: each for key, each in fields.items()}
    )

    def check(data: Any) -> Any:
        if not isinstance(data, dict | None):
            raise vol.Invalid("expected lines of the form 'key: value'")
        if data and "format" in data and "format" in fields:  # First, since a later format may have new keys.
            vol.Schema({"format": fields["format"]})({"format": data["format"]})
        for key in data or {}:
            if key not in fields:
                raise vol.Invalid(f"unknown key{suggestion(key, fields)}", [key])
        return schema(data or {})

    return check


def one_of(names: Iterable[str]) -> Validator:
    def check(name: Any) -> str:
        if not isinstance(name, str) or name.strip().lower() not in names:
            raise vol.Invalid(f"unknown name {shown(name)}{suggestion(name, names)}")
        return name.strip().lower()

    return check


def as_number(given: Any) -> Any:
    """Parse a number that is in quotes or has a decimal comma. Anything else is returned unchanged."""
    text = given.strip() if isinstance(given, str) else ""
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        raise vol.Invalid(f"{text} is ambiguous; write {text.replace(',', '.')} or {text.replace(',', '')}")
    for kind in (int, float) if text else ():
        with suppress(ValueError):
            return kind(text.replace(",", "."))
    return given


def number(low: float, high: float, kind: type = float) -> Validator:
    def check(given: Any) -> Any:
        given = as_number(given)
        if isinstance(given, bool) or not isinstance(given, int | float) or given != given:
            raise vol.Invalid(f"expected a number, not {shown(given)}")
        if not low <= given <= high:
            raise vol.Invalid(f"must be from {low:g} to {high if kind is int else format(high, 'g')}, not {given}")
        if kind is int and given != math.floor(given):
            raise vol.Invalid(f"expected a whole number, not {given}")
        return kind(given)

    return check


def header_keys(current: int) -> dict[str, Validator]:
    """The keys that every kind of file may have. Its `format` is 1 where it gives none."""

    def file_format(given: Any) -> int:
        if as_number(given) != current:
            raise vol.Invalid(f"this release reads format {current}, not {str(given)[:MAX_SHOWN]}")
        return current

    return {"format": file_format, "description": lambda given: "" if given is None else str(given)}


def for_setting(kind: type, declared: Setting) -> Validator:
    if kind is bool:
        return vol.All(
            vol.Any(bool, str, vol.In((0, 1)), msg="expected true or false"), vol.Boolean("expected true or false")
        )
    if issubclass(kind, IntEnum):
        return vol.All(written, one_of([written(each) for each in kind]), lambda name: kind[name.upper()])
    return number(declared.low, declared.high, kind)


def written(given: Any) -> Any:
    """A setting's value as it is written in a file, where an enum has its name."""
    return given.name.lower() if isinstance(given, IntEnum) else given


def allowed(kind: type, declared: Setting) -> str:
    """The values that a setting may have, in words."""
    if issubclass(kind, IntEnum):
        return " or ".join(map(written, kind))
    return "true or false" if kind is bool else f"{declared.low:g} to {declared.high:g}"


def settings_of(record: type[Record]) -> dict[str, Validator]:
    """A validator for each setting that the record declares."""
    return {name: for_setting(record.kinds[name], each) for name, each in record.settings.items()}
