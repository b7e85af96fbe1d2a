"""A thought as an `intent` message, whose explanation lists the options: "shoot = 0.8; pass = 0.25"."""

import re
from collections.abc import Sequence
from typing import Any

from soccer_brains.drawing import presentable
from soccer_brains.signals import Signal
from soccer_brains.thought import Thought, best_rivals
from soccer_bringup.messages.conversions import Writer, read_drawing, read_intent

RIVAL = re.compile(r"(.+) = (-?(?:\d+(?:\.\d+)?(?:e[-+]\d+)?|inf|nan))")
MEANING = re.compile(r"(?:^|; )\(([^;]*)\)$")  # What the values are comes last, in brackets.
MAX_LENGTH = 2000  # Characters that are read.


def thought_message(writer: Writer, stamp: int, robot: str, thought: Thought) -> Any:
    explanation = rivals_text(thought.rivals) + (f"; ({thought.meaning.replace(';', ',')})" if thought.meaning else "")
    return writer.intent(stamp, robot, thought.intent, explanation, thought.drawing)


def read_thought(message: Any, signal: Signal) -> Thought:
    intent, explanation = read_intent(message)
    meaning = MEANING.search(explanation[:MAX_LENGTH])
    drawing = presentable(read_drawing(message)) or ()
    return Thought(intent, signal, read_rivals(explanation), meaning[1] if meaning else "", drawing)


def rivals_text(rivals: Sequence[tuple[str, float]]) -> str:
    return "; ".join(map(" = ".join, best_rivals(rivals))) if rivals else ""


def read_rivals(text: str) -> list[tuple[str, float]]:
    """An explanation of any other form gives an empty list."""
    return [(found[1], float(found[2])) for found in map(RIVAL.fullmatch, text[:MAX_LENGTH].split("; ")) if found]
