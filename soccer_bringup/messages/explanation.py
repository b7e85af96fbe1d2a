"""The scored alternatives to an intent, as the explanation in its message: "shoot = 0.8; pass = 0.25"."""

import re
from collections.abc import Sequence

from soccer_brains.thought import best_rivals

RIVAL = re.compile(r"(.+) = (-?(?:\d+(?:\.\d+)?(?:e[-+]\d+)?|inf|nan))")
MAX_LENGTH = 2000  # Characters that are read.


def rivals_text(rivals: Sequence[tuple[str, float]]) -> str:
    return "; ".join(map(" = ".join, best_rivals(rivals))) if rivals else ""


def read_rivals(text: str) -> list[tuple[str, float]]:
    """An explanation of any other form gives an empty list."""
    return [(found[1], float(found[2])) for found in map(RIVAL.fullmatch, text[:MAX_LENGTH].split("; ")) if found]
