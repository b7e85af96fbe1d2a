"""How many frames pass before a command acts: one on the platform, more on a slow machine, and none in lock-step."""

from collections import deque
from collections.abc import Sequence

from soccer_brains.geometry import polar, wrapped
from soccer_brains.observation import Command
from soccer_brains.pitch import Pitch
from soccer_sim.physics.robots import move
from soccer_sim.physics.scene import Body

LONGEST = 4
DECAY = 0.995  # The share of the accumulated error that is kept from frame to frame.
PRIOR_ERROR = 1.0  # Radians added to each error, so that a few turns decide nothing.
SWITCH_RATIO = 0.7  # Another latency must have no more than this share of the present one's error.
MAX_ERROR = 0.3  # No one frame's error counts for more, in radians.


class LatencyEstimator:
    """Compares the outfield robots' turns with those that their commands should give, at each latency."""

    def __init__(self, pitch: Pitch, frames: int) -> None:
        self.frames, self._pitch = frames, pitch
        self._models = [Body(build=build, facing=polar(0.0)) for build in pitch.builds]
        self._due: deque[list[float]] = deque(maxlen=LONGEST + 1)  # Turns by shirt, the newest first.
        self._headings: Sequence[float] = ()
        self._errors = [0.0] * (LONGEST + 1)

    def command(self, commands: Sequence[Command]) -> None:
        """Call this after each `update`, with the current commands."""
        for model, command in zip(self._models, commands, strict=True):
            model.command.left, model.command.right, model.heading = command.left, command.right, 0.0
            move(self._pitch, model, self._pitch.frame)
        self._due.appendleft([model.heading for model in self._models])

    def update(self, headings: Sequence[float], placed: bool) -> None:
        if placed:
            self._due.clear()
        if len(self._due) > LONGEST:
            turns = [wrapped(now - before) for now, before in zip(headings, self._headings, strict=True)]
            for latency, due in enumerate(self._due):
                misses = [min(abs(seen - meant), MAX_ERROR) for seen, meant in zip(turns, due, strict=True)]
                self._errors[latency] = DECAY * self._errors[latency] + sum(misses[1:])
            if min(self._errors) + PRIOR_ERROR < SWITCH_RATIO * (self._errors[self.frames] + PRIOR_ERROR):
                self.frames = self._errors.index(min(self._errors))
        self._headings = headings
