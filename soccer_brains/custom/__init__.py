"""Users' own brains: a plain class with `act(self, me, world)`, or a function that compiles like a shipped tactic."""

from soccer_brains.custom.plug import BrainFailed, CustomPlug
from soccer_brains.custom.source import Custom, FileBrain, Override, is_override, read_source, resolve, state_of
from soccer_brains.custom.view import Me, View

__all__ = [
    "BrainFailed",
    "Custom",
    "CustomPlug",
    "FileBrain",
    "Me",
    "Override",
    "View",
    "is_override",
    "read_source",
    "resolve",
    "state_of",
]
