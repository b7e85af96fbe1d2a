"""Playbook files: states of weighted strategies, and the triggers that change them."""

import json
import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import voluptuous as vol

from soccer_brains.errors import suggestion
from soccer_brains.files.data_file import DataFile
from soccer_brains.files.reader import Validator, as_number, header_keys, number, one_of, section
from soccer_brains.native import Slots, append
from soccer_brains.observation import NOBODY
from soccer_brains.pitch import MAX_PLAYERS
from soccer_brains.signals import MAX_MESSAGES
from soccer_brains.tactics.playbook.records import (
    ANY_STATE,
    MAX_STATES,
    MAX_TERMS,
    MAX_TRIGGERS,
    MAX_WEIGHT,
    NOTHING,
    Agent,
    Fact,
    Group,
    Preference,
    State,
    Strategy,
    Term,
    Trigger,
    is_action,
)

FORMAT = 1
MAX_CONDITION = 500  # Characters.
ROLES = ("defender", "forward")
STRATEGIES = {each.name.lower(): each for each in Strategy}
FACTS = {each.name.lower(): each for each in Fact}
GROUPS = {each.name.lower(): each for each in Group}

_STATE_NAME = re.compile(r"\w[\w -]{0,39}")
_TERM = re.compile(
    r"(?P<negated>not )?(?P<fact>\w+)(?: ?\( ?(?P<shirt>[0-9]{1,2}) ?\))?"
    r"(?: ?(?P<sign>[<>]=?|==?) ?(?P<number>[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{1,2})?))?"
)
_WEIGHT = number(0, MAX_WEIGHT)


def terms(condition: Any) -> list[Term]:
    """The terms of a condition such as 'our_ball and not has_ball and room > 0.5'."""
    if not isinstance(condition, str) or len(condition) > MAX_CONDITION:
        raise vol.Invalid(f"expected text such as 'has_ball and room < 0.5', of up to {MAX_CONDITION} characters")
    parts = " ".join(condition.lower().split()).split(" and ")
    if len(parts) > MAX_TERMS:
        raise vol.Invalid(f"more than {MAX_TERMS} terms")
    return [_term(part) for part in parts]


def _term(text: str) -> Term:
    found = _TERM.fullmatch(text)
    if not found:
        hint = "write two triggers for 'or'" if " or " in text else "expected terms like 'not has_ball' or 'room < 0.5'"
        raise vol.Invalid(f"cannot read '{text}': {hint}")
    name = one_of(FACTS)(found["fact"])
    fact, sign = FACTS[name], found["sign"]
    numeric, personal = fact >= Fact.BALL_X, fact >= Fact.TEAMMATE_X
    if numeric != bool(sign) or personal != bool(found["shirt"]):
        raise vol.Invalid(f"cannot read '{text}': expected the form '{name}{'(1)' * personal}{' > 0.5' * numeric}'")
    shirt = int(found["shirt"] or NOBODY)
    if shirt >= MAX_PLAYERS:
        raise vol.Invalid(f"'{text}': a shirt is from 0 to {MAX_PLAYERS - 1}")
    return Term(fact, shirt, *_bounds(sign or "", float(found["number"] or 0)), bool(found["negated"]))


def _bounds(sign: str, limit: float) -> tuple[float, float]:
    """The open interval that a comparison allows."""
    above, below = (math.nextafter(limit, way) if "=" in sign else limit for way in (-math.inf, math.inf))
    return -math.inf if "<" in sign else above, math.inf if ">" in sign else below


def _condition(given: Any) -> str:
    terms(given)
    return given


def _weight_by_role(given: Any) -> Any:
    return section(dict.fromkeys(ROLES, _WEIGHT))(given) if isinstance(given, dict) else _WEIGHT(given)


def _weights(acting: bool) -> Validator:
    """A validator of a state's action strategies, or of its movement strategies."""
    fitting = [name for name, each in STRATEGIES.items() if is_action(each) == acting]

    def check(given: Any) -> Any:
        for name in given if isinstance(given, dict) else ():
            if name in STRATEGIES and name not in fitting:
                raise vol.Invalid(f"belongs under '{'move' if acting else 'act'}'", [name])
        return section(dict.fromkeys(fitting, _weight_by_role))(given)

    return check


def _recipient(given: Any) -> int | str:
    is_shirt = isinstance(as_number(given), int | float)
    return number(1, MAX_PLAYERS - 1, int)(given) if is_shirt else one_of(GROUPS)(given)


def _recipients(given: Any) -> list[int | str]:
    if given == []:
        raise vol.Invalid("expected somebody to notify")
    return [_recipient(each) for each in (given if isinstance(given, list) else [given])]


def _triggers(states: Iterable[str]) -> Validator:
    def state(name: Any) -> str:
        if not isinstance(name, str) or name not in states:
            raise vol.Invalid(f"unknown state '{name}'{suggestion(name, states)}")
        return name

    conditions = dict.fromkeys(("when", "while", "after"), _condition)
    fields = section(
        conditions | {"notify": _recipients, "enter": state, "tell": section(dict.fromkeys(STRATEGIES, _WEIGHT))}
    )

    def trigger(given: Any) -> Any:
        checked = fields(given)
        if ("when" in checked) == ("while" in checked):
            raise vol.Invalid("expected either 'when' or 'while'")
        if "after" in checked and "while" in checked:
            raise vol.Invalid("goes with 'when', not with 'while'", ["after"])
        if "enter" not in checked and not checked.get("tell"):
            raise vol.Invalid("does nothing: expected 'enter' or 'tell'")
        return checked

    def triggers(given: Any) -> Any:
        if not isinstance(given, list | None):
            raise vol.Invalid("expected a list, each trigger starting with '- '")
        return list(vol.Schema({int: trigger})(dict(enumerate(given or [], start=1))).values())

    return triggers


def _state_names(given: Any) -> list[str]:
    states = given.get("states") if isinstance(given, dict) else None
    if not isinstance(states, dict) or not 0 < len(states) <= MAX_STATES:
        raise vol.Invalid(f"expected from 1 to {MAX_STATES} states, each under its name", ["states"])
    for name in states:
        if not isinstance(name, str) or not _STATE_NAME.fullmatch(name):
            raise vol.Invalid(f"'{name}' is no name: expected up to 40 letters, digits, spaces, - and _", ["states"])
    return list(states)


def check_playbook(given: Any) -> dict[str, Any]:
    """The playbook as plain data, or vol.Invalid with the place of its first mistake. Triggers count from 1."""
    section({**header_keys(FORMAT), "states": object, "triggers": object})(given)
    names = _state_names(given)
    triggers = _triggers(names)
    state = section({"move": _weights(False), "act": _weights(True), "triggers": triggers}, required=["move"])
    parts = vol.Schema({"states": {str: state}, "triggers": triggers}, extra=vol.REMOVE_EXTRA)
    book = {"format": FORMAT, **parts(given)}
    if len(_owned_triggers(book)) > MAX_TRIGGERS:
        raise vol.Invalid(f"more than {MAX_TRIGGERS} triggers")
    for index, name in enumerate(names):
        sent = sum(_messages(trigger) for owner, trigger in _owned_triggers(book) if owner in (ANY_STATE, index))
        if sent > MAX_MESSAGES:
            cause = f"its triggers can send {sent} messages at once, and a signal holds {MAX_MESSAGES}"
            raise vol.Invalid(cause, ["states", name])
    return book


def _owned_triggers(book: dict[str, Any]) -> list[tuple[int, dict[str, Any]]]:
    """Every trigger with its state, in the order in which they are checked."""
    owners = [(ANY_STATE, book), *enumerate(book["states"].values())]
    return [(index, trigger) for index, owner in owners for trigger in owner.get("triggers", [])]


def _messages(trigger: dict[str, Any]) -> int:
    return 0 if trigger.get("notify", ["me"]) == ["me"] else ("enter" in trigger) + len(trigger.get("tell", {}))


def fill_playbook(agent: Agent, book: dict[str, Any]) -> None:
    built = _build_agent(json.dumps(book))
    agent.states, agent.triggers = built.states, built.triggers


@lru_cache(maxsize=8)
def _build_agent(text: str) -> Agent:
    """The result is cached for all the players and matches that share a playbook."""
    agent, book = Agent(), json.loads(text)
    for name, given in book["states"].items():
        append(agent.states, _state(name, given["move"] | given.get("act", {})))
    for owner, given in _owned_triggers(book):
        append(agent.triggers, _trigger(owner, given, list(book["states"])))
    return agent


def _state(name: str, weights: dict[str, Any]) -> State:
    state = State()
    for role in ROLES:
        mine = {key: each.get(role) if isinstance(each, dict) else each for key, each in weights.items()}
        _extend(getattr(state, role), _preferences(mine))
    _extend(state.reasons, (f"{name}: {strategy}" for strategy in STRATEGIES))
    return state


def _trigger(owner: int, given: dict[str, Any], states: list[str]) -> Trigger:
    recipients = set(given.get("notify", ["me"]))
    trigger = Trigger(
        state=owner,
        repeats="while" in given,
        groups=sum(1 << GROUPS[each] for each in recipients if each in GROUPS),
        shirts=sum(1 << each for each in recipients if each not in GROUPS),
        enter=states.index(given["enter"]) if "enter" in given else NOTHING,
    )
    _extend(trigger.condition, terms(given.get("when") or given["while"]))
    _extend(trigger.after, terms(given["after"]) if "after" in given else [])
    _extend(trigger.tell, _preferences(given.get("tell", {})))
    return trigger


def _preferences(weights: dict[str, float | None]) -> list[Preference]:
    given = {name: weight for name, weight in weights.items() if weight is not None}
    return [Preference(strategy=STRATEGIES[name], weight=weight, sender=NOBODY) for name, weight in given.items()]


def _extend(row: Slots[Any], items: Iterable[Any]) -> None:
    for item in items:
        append(row, item)


PLAYBOOK = DataFile("playbook", "playbooks", "standard", check_playbook, fill_playbook)
