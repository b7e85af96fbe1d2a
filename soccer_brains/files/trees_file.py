"""Trees files: the trees, heuristic values and distances that the `trees` brain and keeper use."""

import ast
import json
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import voluptuous as vol

from soccer_brains.errors import suggestion
from soccer_brains.files.data_file import DataFile
from soccer_brains.files.reader import header_keys, merged, number, read_yaml, section, settings_of, shipped
from soccer_brains.geometry import NEVER
from soccer_brains.native import append
from soccer_brains.pitch import Role
from soccer_brains.tactics.trees.enums import Attribute, Task
from soccer_brains.tactics.trees.tree import MAX_BRANCHES, Branch, Distances, Tree, Trees

FORMAT = 1
USUAL = "subramanian"
MAX_CONDITION = 1000  # Characters.
UNLISTED = 10.0  # The heuristic value of an attribute that has none for a task: the least important.

ATTRIBUTES = {each.name.lower(): each for each in Attribute}
NUMBERED = {f"a{each.value}": each for each in Attribute}
TASKS = {each.name.lower(): each for each in Task if each != Task.STAND_IDLE}
ROLES = [each.name.lower() for each in Role]
WORDS = ("and", "or", "not", "always", "never")

_GRAMMAR = "; join attributes with 'and', 'or', 'not' and brackets"
_TOO_MANY = f"multiplies out to more than {MAX_BRANCHES} branches"

Conjunction = dict[tuple[Attribute, bool], None]  # Attributes and the truth asked of each, in the order written.


def conjunctions(condition: str) -> list[Conjunction]:
    """The condition in disjunctive normal form. It is parsed, and never evaluated as Python."""
    if len(condition) > MAX_CONDITION:
        raise vol.Invalid(f"longer than {MAX_CONDITION} characters")
    text = re.sub(r"\s", " ", condition.strip().lower())
    for word in re.finditer(r"\w+|[^\s()]", text):
        if not any(word[0] in known for known in (ATTRIBUTES, NUMBERED, WORDS)):
            hint = suggestion(word[0], [*ATTRIBUTES, *WORDS]) if word[0].isalnum() or len(word[0]) > 1 else _GRAMMAR
            raise vol.Invalid(f"column {word.start() + 1}: unknown name '{word[0]}'{hint}")
    if text.count("(") != text.count(")"):
        raise vol.Invalid(f"{text.count('(')} opening and {text.count(')')} closing brackets")
    try:
        return _expand(ast.parse(text, mode="eval").body, True, text)
    except SyntaxError as error:
        raise _misplaced(text, (error.offset or len(text)) - 1) from None
    except (MemoryError, RecursionError):
        raise vol.Invalid("too deeply nested") from None


def _misplaced(text: str, at: int) -> vol.Invalid:
    return vol.Invalid(f"column {at + 1}: cannot read '{text[max(at - 20, 0) : at + 20].strip()}'{_GRAMMAR}")


def _expand(node: ast.expr, true: bool, text: str) -> list[Conjunction]:
    """The conjunctions that give the node that truth."""
    if isinstance(node, ast.Name):
        if node.id in WORDS:
            return [{}] if (node.id == "always") == true else []
        return [{((ATTRIBUTES | NUMBERED)[node.id], true): None}]
    if isinstance(node, ast.UnaryOp):
        return _expand(node.operand, not true, text)
    if not isinstance(node, ast.BoolOp):
        raise _misplaced(text, node.col_offset)
    found, *others = (_expand(part, true, text) for part in node.values)
    for other in others:
        either = isinstance(node.op, ast.Or) == true
        found = found + other if either else [a | b for a in found for b in other]
        if len(found) > MAX_BRANCHES:
            raise vol.Invalid(_TOO_MANY)
    return found


def _branches(content: dict[str, Any], role: str, task: str) -> Iterator[Branch]:
    """A task's branches, cheapest first. Its proviso must hold too, but adds nothing to its value."""

    def heuristic(conjunction: Conjunction) -> float:
        return sum(content["values"].get(each.name.lower(), {}).get(task, UNLISTED) for each, _ in conjunction)

    provisos = conjunctions(content["provided"].get(task, "always"))
    for each in sorted(conjunctions(content["trees"][role][task]), key=lambda one: (heuristic(one), -len(one))):
        value = heuristic(each) + content["importance"] / max(len(each), 1)
        for whole in (each | proviso for proviso in provisos):
            needs, forbids = (sum(1 << one for one, truth in whole if truth == wanted) for wanted in (True, False))
            reasons = ", ".join(("" if truth else "not ") + one.name.lower() for one, truth in whole) or "always"
            yield Branch(task=TASKS[task], needs=needs, forbids=forbids, value=value, why=f"{task}: {reasons}")


@lru_cache(maxsize=64)
def _build_trees(text: str) -> list[Tree]:
    """Each role's tree, from a file's content as JSON. The result is cached, since all players share it."""
    content, trees = json.loads(text), []
    for role in ROLES:
        tree = Tree()
        for task in (name for name in TASKS if name in content["trees"].get(role, {})):
            for branch in _branches(content, role, task):
                if len(tree.branches) == MAX_BRANCHES:
                    raise vol.Invalid(_TOO_MANY, ["trees", role])
                append(tree.branches, branch)
        trees.append(tree)
    return trees


def fill(play: Trees, content: dict[str, Any]) -> None:
    play.roles.count = 0
    for tree in _build_trees(json.dumps(content)):
        append(play.roles, tree)
    play.distances = Distances(**content["distances"])
    play.idle = Branch(task=Task.STAND_IDLE, value=NEVER, why="stand_idle: no task is solvable")


def check(given: Any) -> dict[str, Any]:
    """Validate a file's content, and fill in what it leaves out from the shipped file."""
    content: dict[str, Any] = _FILE(merged(_usual(), _FILE(_no_roles(given))))
    _build_trees(json.dumps(content))
    return content


@cache
def _usual() -> dict[str, Any]:
    return read_yaml(shipped("trees")[USUAL])


def _condition(given: Any) -> str:
    if not isinstance(given, str) or not given.strip():
        raise vol.Invalid("expected a condition such as 'ball_free and not opponent_close', 'always' or 'never'")
    conjunctions(given)
    return " ".join(given.lower().split())


def _no_roles(given: Any) -> Any:
    for role in ROLES if isinstance(given, dict) else ():
        if role in given:
            raise vol.Invalid("a role belongs under a 'trees' key of its own, beside 'values' and 'distances'", [role])
    return given


def _no_idle(given: Any) -> Any:
    if isinstance(given, dict) and "stand_idle" in given:
        raise vol.Invalid("takes no condition: it is what remains when no task is solvable", ["stand_idle"])
    return given


_CONDITIONS = vol.All(_no_idle, section(dict.fromkeys(TASKS, _condition)))
_FILE = section(
    {
        **header_keys(FORMAT),
        "importance": number(0, 1000),
        "distances": section(settings_of(Distances)),
        "provided": _CONDITIONS,
        "trees": section(dict.fromkeys(ROLES, _CONDITIONS)),
        "values": section(dict.fromkeys(ATTRIBUTES, section(dict.fromkeys(TASKS, number(0, 1000))))),
    }
)
TREES_FILE = DataFile("trees", "trees", USUAL, check, fill)
