"""A latched emergency stop, kept on disk so that it outlives the launch.

It is filed under the ids of the robots' subscriptions and radios. So it binds whatever launch or hardware file
next reaches those robots, until it is released or every robot that has a subscription has been restarted.
"""

from collections.abc import Iterable
from pathlib import Path

import platformdirs

LEFT_STOPPED = "an earlier launch left these robots stopped"


class StopRecord:
    def __init__(self) -> None:
        self._folder = Path(platformdirs.user_state_dir("swarm_soccer")) / "stops"
        self._known: set[str] = set()
        self._saved: set[str] = set()

    def add_robots(self, robots: Iterable[str]) -> bool:
        """Add the subscriptions' ids that are in the graph now. Return whether a new one was left stopped."""
        new = set(robots) - self._known
        self._known |= new
        return self.holds(new)

    def holds(self, robots: Iterable[str]) -> bool:
        return any((self._folder / each).exists() for each in robots)

    def save(self) -> None:
        for each in self._known - self._saved:
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / each).touch()
            self._saved.add(each)

    def clear(self) -> None:
        self._saved.clear()
        for each in self._known:
            (self._folder / each).unlink(missing_ok=True)
