"""Picks the newest state from a simulator's packets, whatever the network has done to them."""

import math
from collections.abc import Iterable
from typing import Any

from soccer_bringup.backends.vsss.network import Address, Problems
from soccer_bringup.backends.vsss.protocol import read_state

STALE = 0.25  # The age in seconds at which a state is too old to drive by.
LONGEST_GAP = 1000  # A `step` that jumps by more milliseconds than this is of another run of the simulator.


class States:
    """FIRASim's `step` is its time in milliseconds. TraveSim's is always 0, so its states are taken as they come."""

    def __init__(self, frame: float, problems: Problems) -> None:
        self._stride, self._problems = 1000 * frame, problems
        self._step, self._sender, self._heard = 0, Address("", 0), -math.inf

    def stale(self, now: float) -> bool:
        return now - self._heard > STALE

    def newest(self, packets: Iterable[tuple[bytes, Address]], now: float) -> tuple[Any, int]:
        """The newest state, or None if there is no new one, and by how many frames it follows the last."""
        newest, frames = None, 0
        for data, sender in packets:
            state = read_state(data)
            if not state:
                self._problems.note("garbled", f"a garbled state from {sender} is ignored")
            elif passed := self._frames_to(state.step, sender, now):
                if newest:
                    self._problems.note("skipped", "a state was skipped for a newer one: this machine is busy")
                newest, frames = state, frames + passed
                self._step, self._sender, self._heard = state.step, sender, now
        return newest, frames

    def _frames_to(self, step: int, sender: Address, now: float) -> int:
        """The frames from the last state to this one, or 0 if this one is to be ignored."""
        gap, note = step - self._step, self._problems.note
        if not self._sender.host:
            return 1
        if sender.host != self._sender.host and not self.stale(now):
            note("second_simulator", f"a second simulator at {sender.host} is ignored")
        elif step == self._step == 0:
            return 1
        elif gap == 0:
            note("repeated", "a repeated state is ignored")
        elif gap < -LONGEST_GAP or (gap < 0 and self.stale(now)):
            note("restarts", "the simulator has restarted; play goes on")
            return 1
        elif gap < 0:
            note("late", "a late state is ignored")
        else:
            frames = max(round(min(gap, LONGEST_GAP) / self._stride), 1)
            if frames > 1:
                note("lost", "states were lost on the way; play goes on", frames - 1)
            return frames
        return 0
