"""Parses a file's bytes as YAML 1.2, tolerating the smart quotes and odd spaces that word processors insert."""

import json
import re
import unicodedata
from typing import Any

from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.composer import Composer
from ruamel.yaml.nodes import MappingNode, ScalarNode
from ruamel.yaml.reader import ReaderError

MAX_BYTES = 256 * 1024
MAX_DEPTH = 20
MAX_VALUES = 20_000  # Keys, values and sections, with every alias written out.
MAX_DIGITS = 1000  # Python refuses to print a whole number that is much longer.

_LOOKALIKES = str.maketrans("\u00a0\u2007\u2009\u202f\u3000\u2212", "     -", "\u200b\u2060\ufeff")
_SMART_QUOTED = re.compile("[“”„‘’‚«]([^“”«»]*)[“”‘’»]")
_SPLIT_DECIMAL = re.compile(r"(?<=: )[-+]?\d+,\d+(?= *[,}])")
_HINTS = {  # The first that fits is given.
    "character '`'": "remove the lines of ``` that were copied with the text",
    "mapping values are not allowed": "check the indentation and the space after each ':', and quote text with a ':'",
    "cannot start any token": "put text that starts with it in quotes",
    "undefined alias": "put text that starts with '*' in quotes",
    "<block end>": "check the indentation",
}


class Unreadable(Exception):
    """The file is not valid YAML data. The message has the cause and, if it is known, the line."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"line {line + 1}: {cause}")


class _BoundedComposer(Composer):
    """Checks the limits while it parses, since parsing is slow."""

    levels = values = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.levels, self.values = self.levels + 1, self.values + 1
        _check_limits(self.levels, self.values, self.parser.peek_event().start_mark.line)
        node = super().compose_node(parent, index)
        self.levels -= 1
        return node


def parse(content: bytes) -> Any:
    """Parse plain data. No tag can construct any other object."""
    yaml, text = YAML(typ="safe", pure=True), _text(content)
    yaml.Composer = _BoundedComposer
    try:
        root = yaml.compose(text)
        if root is None:
            raise Unreadable("empty; expected lines of the form 'key: value'")
        _normalise(root, text, ())
        return yaml.constructor.construct_document(root)
    except ReaderError as error:
        raise _not_text(text[: error.position]) from None
    except (YAMLError, ValueError, TypeError, LookupError, AssertionError) as error:  # Unusual tags raise these.
        raise _explained(error) from None


def _text(content: bytes) -> str:
    if len(content) > MAX_BYTES:
        raise Unreadable(f"larger than the limit of {MAX_BYTES // 1024} KiB")
    encoding = json.detect_encoding(content)  # YAML has the same rule.
    try:
        text = content.decode(encoding).translate(_LOOKALIKES)
    except UnicodeDecodeError as error:
        raise _not_text(error.object[: error.start].decode(encoding, "replace")) from None
    lines = re.split(r"\r\n?|\n", unicodedata.normalize("NFC", text))
    for index, line in enumerate(lines):
        if re.match(r" *\t\s*[^\s#]", line):  # How deep a tab is depends on the editor.
            raise Unreadable("indented with a tab; use spaces", index)
    return "\n".join(lines).replace("\t", " ")


def _check_limits(levels: int, values: int, line: int) -> None:
    if levels > MAX_DEPTH:
        raise Unreadable(f"more than {MAX_DEPTH} levels of nesting", line)
    if values > MAX_VALUES:
        raise Unreadable(f"more than {MAX_VALUES} keys and values", line)


def _not_text(before: str) -> Unreadable:
    return Unreadable("a character that cannot be read; save the file as UTF-8", before.count("\n"))


def _explained(error: Exception) -> Unreadable:
    cause = getattr(error, "problem", None) or f"not valid YAML ({str(error).partition(chr(10))[0]})"
    mark, opened = getattr(error, "problem_mark", None), getattr(error, "context_mark", None)
    if opened and mark and opened.line != mark.line:
        cause = f"{getattr(error, 'context', '')} from line {opened.line + 1}, {cause}"
    hints = [hint for symptom, hint in _HINTS.items() if symptom in cause]
    return Unreadable("; ".join([cause, *hints[:1]]), mark and mark.line)


def _normalise(node: Any, text: str, place: tuple[str, ...]) -> int:
    """Correct or refuse what YAML alone would misread. Return the number of values, with aliases expanded."""
    line = node.start_mark.line
    if isinstance(node, ScalarNode):
        if not node.style and (quoted := _SMART_QUOTED.fullmatch(node.value)):
            node.value = quoted[1]
        if place == ("name",) and node.value:  # A team called 007 or 1.10.
            node.tag = "tag:yaml.org,2002:str"
        if node.tag == "tag:yaml.org,2002:int" and len(node.value) > MAX_DIGITS:
            raise Unreadable(f"a number of more than {MAX_DIGITS} digits", line)
        return 1 + len(node.value) // 100  # Long text counts as many, since a message may quote it.
    size = 1
    first_lines: dict[str, int] = {}
    for index, item in enumerate(node.value):
        name = str(index)
        if isinstance(node, MappingNode):
            key, item = item
            if not isinstance(key, ScalarNode):
                raise Unreadable("a key must be a name, not a list or a section", line)
            size += _normalise(key, text, ())
            name, line = key.value, key.start_mark.line
            field = ".".join((*place, name))
            if name in first_lines:
                raise Unreadable(f"{field}: duplicate key, first given on line {first_lines[name] + 1}", line)
            first_lines[name] = line
            if node.flow_style and (split := _SPLIT_DECIMAL.match(text, item.start_mark.index)):
                meant = split[0].replace(",", ".")
                raise Unreadable(f"{field}: within {{ }} a comma ends a value; write {meant}", line)
        _check_limits(len(place), size, line)
        size += _normalise(item, text, (*place, name))
    _check_limits(len(place), size, line)
    return size
