"""Records and compilation, which let the same plain Python run compiled or interpreted.

State lives in `Record`s and moves as `@value` tuples. Functions over them need no decorator:
`compiled(function)` and `Plug(function, state)` compile one with everything that it calls.
"""

from soccer_brains.native.compiler import compiled
from soccer_brains.native.copyable import Copyable
from soccer_brains.native.plug import Plug
from soccer_brains.native.records import Callback, Record, Setting, Slots, append, setting, slots, value

__all__ = [
    "Callback",
    "Copyable",
    "Plug",
    "Record",
    "Setting",
    "Slots",
    "append",
    "compiled",
    "setting",
    "slots",
    "value",
]
