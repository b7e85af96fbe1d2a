"""Records and compilation, which let the same plain Python run compiled or interpreted.

State lives in `Record`s and moves as `@value` tuples. Functions over them need no decorator:
`compiled(function)` and `Plug(function, state)` compile one with everything that it calls.

- A `Record` is a mutable class laid out as a C struct, which Python and compiled code share without copying.
- A `@value` is a named tuple, such as `Vec` or `Intent`, that records can hold.
- `Slots` is a list of fixed capacity. An index out of bounds, or a `count` past the capacity, raises in both modes.
  Write the items that a larger `count` adds before reading them.
- `setting(low, high, meaning, default)` is a field that files, ROS parameters and `soccer teams TEAM` know about.
- A `Plug` is bound to its state and called through a pointer, so that each brain compiles on its own.

Arithmetic is never reordered or fused, which keeps the modes equal. Most of a frame's cost is long chains of it. To
keep a brain quick, use `polar`, `angle_of` and `angle_to` from `geometry.py`, which are good to 1e-9 and several
times quicker than `math`. Compare distances with `within`, and call `may_intercept` before `interception_time`.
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
