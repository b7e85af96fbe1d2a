"""Objects that hold views into records, and whose copies must hold views into the copies of those records."""

import copyreg
import weakref
from typing import Any, ClassVar


class Copying:
    """Exists while `copy.deepcopy` or a pickler is copying a `Copyable`, since the memo of either keeps it alive.

    Until then a nested record is copied as a value, so that a copy of the ball does not drag the whole match along.
    """

    live: ClassVar["weakref.WeakSet[Copying]"] = weakref.WeakSet()

    def __init__(self) -> None:
        self.live.add(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, ()


class Copyable:
    """In a deep copy or a pickle of this, records that shared memory still do.

    A subclass names in `derived` the attributes that cannot be copied, such as arrays over a record's bytes, and
    makes them in `derive`. That may take the addresses of records, but their fields may not have been filled in yet.
    """

    derived: ClassVar[tuple[str, ...]] = ()

    def derive(self) -> None:
        """Set the attributes that are named in `derived`."""

    def __reduce__(self) -> tuple[Any, ...]:
        kept = {name: each for name, each in vars(self).items() if name not in self.derived}
        return copyreg.__newobj__, (type(self),), (Copying(), kept)  # type: ignore[attr-defined]

    def __setstate__(self, state: tuple[Any, dict[str, Any]]) -> None:
        vars(self).update(state[1])
        self.derive()
