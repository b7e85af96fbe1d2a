"""The error for input that cannot be used, and the parts of its messages."""

import difflib
from collections.abc import Iterable

MAX_SHOWN = 80  # Characters of a refused value.


class BadInput(ValueError):
    """Input that cannot be used. The message names the file or option, the field and the cause."""


def suggestion(word: object, valid: Iterable[str]) -> str:
    """The end of a message: the nearest valid name, or else all of them."""
    names = sorted(valid)
    by_lower = {name.lower(): name for name in names}
    if nearest := difflib.get_close_matches(str(word).lower(), by_lower, n=1, cutoff=0.7):
        return f"; did you mean '{by_lower[nearest[0]]}'?"
    return f" (choose from {', '.join(names) or 'nothing'})"


def one_line(text: str) -> str:
    """Escape the control characters in a user's text, so that a message can show it safely."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def shown(given: object) -> str:
    """A refused value, quoted and truncated for a message."""
    text = "" if given is None else str(given)
    return f"'{one_line(text[:MAX_SHOWN])}{'...' * (len(text) > MAX_SHOWN)}'"
