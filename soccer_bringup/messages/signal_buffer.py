"""The latest signals that one member of a team has received from the others."""

from collections import deque
from typing import Any

from soccer_brains.errors import BadInput
from soccer_brains.observation import Observation, Side, robot_name
from soccer_brains.senses import possible
from soccer_brains.signals import Signal, silence
from soccer_brains.world import ZONE, World
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import MAX_VALUE, SECOND, read_signal, stamp_of

TIMEOUT = SECOND // 2  # An older signal counts as silence, so that a dead player's claim and paint lapse.
SIGNAL_DEPTH = 3  # Signals that are kept of each sender, who may be a frame ahead.
SILENCE = silence()


def _checked_signal(message: Any, players: int) -> tuple[str, Signal]:
    sender, signal = read_signal(message)
    if not all(ZONE <= shirt < players for shirt in (signal.mark, *signal.orders)):
        raise BadInput(f"signals: mark and orders must be from {ZONE} to {players - 1}")
    if not all(possible(report, players) for report in signal.reports):
        raise BadInput("signals: reports: a robot that is not in the match, or a number that cannot be")
    places = [signal.pass_to]
    for report in signal.reports:
        places += report.ball.position, report.ball.velocity, *(each.position for each in report.sightings)
    if max(map(abs, places)) >= MAX_VALUE:
        raise BadInput(f"signals: expected places and speeds under {MAX_VALUE:g}")
    return sender, signal


class SignalBuffer:
    def __init__(self, me: str, side: Side, players: int, coached: bool) -> None:
        self._players, self.coach = players, topics.coach_name(side)
        self._first = side * players  # The number of its keeper in an observation.
        self._shirts = {robot_name(side, shirt): shirt for shirt in range(players)}
        senders = [name for name in (*self._shirts, *[self.coach] * coached) if name != me]
        self._queues: dict[str, deque[tuple[int, Signal]]] = {name: deque(maxlen=SIGNAL_DEPTH) for name in senders}
        self.known: set[str] = set()  # Senders that have ever sent a signal.
        self.lost: dict[str, int] = {}  # Senders that have timed out, each with the stamp of its last signal.

    def receive(self, message: Any) -> None:
        sender, signal = _checked_signal(message, self._players)
        if sender not in self._queues:
            return
        stamp, queue = stamp_of(message), self._queues[sender]
        while queue and queue[-1][0] >= stamp:  # This is a repeat, or time has gone back.
            queue.pop()
        queue.append((stamp, signal))
        self.known.add(sender)

    def pending(self, stamp: int) -> list[str]:
        """The senders whose signal for the frame with that stamp has not arrived, unless they are lost."""
        return [
            name
            for name, queue in self._queues.items()
            if name not in self.lost and not (queue and queue[-1][0] >= stamp)
        ]

    def mark_lost(self, name: str) -> None:
        queue = self._queues[name]
        self.lost[name] = queue[-1][0] if queue else 0

    def forget(self, until: int) -> None:
        """Drop the signals up to that stamp, so that a jump of the clock does not look like their senders' loss."""
        for queue in self._queues.values():
            while queue and queue[0][0] <= until:
                queue.popleft()

    def without_lost(self, seen: Observation) -> Observation:
        """The observation with lost teammates out of play, so that nobody leaves the ball to them."""
        if gone := self.lost.keys() & self.known & self._shirts.keys():
            seen = seen.copy()
            for name in gone:
                seen.robots[self._first + self._shirts[name]].active = False
        return seen

    def update_world(self, world: World, now: int) -> None:
        """Put into the world each sender's last signal from before this frame."""
        for name, queue in self._queues.items():
            while queue and queue[-1][0] > now + TIMEOUT:  # It was sent before time went back.
                queue.pop()
            signal = next((each for stamp, each in reversed(queue) if 0 < now - stamp <= TIMEOUT), SILENCE)
            if queue and now - queue[-1][0] > TIMEOUT:
                self.mark_lost(name)
            elif queue and queue[-1][0] != self.lost.get(name):
                self.lost.pop(name, None)
            if name == self.coach:
                world.coach = signal
            else:
                world.signals[self._shirts[name]] = signal
