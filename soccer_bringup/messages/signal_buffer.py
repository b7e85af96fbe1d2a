"""What one member of a team has heard from the others."""

from collections import deque
from typing import Any

from soccer_brains.errors import BadInput
from soccer_brains.observation import Observation, Side, robot_name
from soccer_brains.senses import possible
from soccer_brains.world import ZONE, Signal, World, silence
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import FARTHEST, SECOND, read_signal, stamp_of

MEMORY = SECOND // 2  # An older signal counts as silence, so that a dead player's claim and paint lapse.
KEPT = 3  # Signals of each sender, who may be a frame ahead.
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
    if max(map(abs, places)) >= FARTHEST:
        raise BadInput(f"signals: expected places and speeds under {FARTHEST:g}")
    return sender, signal


class SignalBuffer:
    def __init__(self, me: str, side: Side, players: int, coached: bool) -> None:
        self._players, self.coach = players, topics.coach_name(side)
        self._first = side * players  # The number of its keeper in an observation.
        self._shirts = {robot_name(side, shirt): shirt for shirt in range(players)}
        senders = [name for name in (*self._shirts, *[self.coach] * coached) if name != me]
        self._heard: dict[str, deque[tuple[int, Signal]]] = {name: deque(maxlen=KEPT) for name in senders}
        self.met: set[str] = set()  # Heard at any time.
        self.lost: dict[str, int] = {}  # Not waited for until they speak again. With the stamp of their last signal.

    def hear(self, message: Any) -> None:
        sender, signal = _checked_signal(message, self._players)
        if sender not in self._heard:
            return
        stamp, heard = stamp_of(message), self._heard[sender]
        while heard and heard[-1][0] >= stamp:  # A repeat, or time has gone back.
            heard.pop()
        heard.append((stamp, signal))
        self.met.add(sender)

    def behind(self, stamp: int) -> list[str]:
        """Those who are yet to speak in the frame with that stamp."""
        return [
            name
            for name, heard in self._heard.items()
            if name not in self.lost and not (heard and heard[-1][0] >= stamp)
        ]

    def give_up(self, name: str) -> None:
        heard = self._heard[name]
        self.lost[name] = heard[-1][0] if heard else 0

    def without_the_lost(self, seen: Observation) -> Observation:
        """With the teammates that have fallen silent out of play, so that nobody leaves the ball to them."""
        if gone := self.lost.keys() & self.met & self._shirts.keys():
            seen = seen.copy()
            for name in gone:
                seen.robots[self._first + self._shirts[name]].active = False
        return seen

    def tell(self, world: World, now: int) -> None:
        """Put into the world what each said last before this frame."""
        for name, heard in self._heard.items():
            while heard and heard[-1][0] > now + MEMORY:  # Said before time went back.
                heard.pop()
            signal = next((each for stamp, each in reversed(heard) if 0 < now - stamp <= MEMORY), SILENCE)
            if heard and now - heard[-1][0] > MEMORY:
                self.give_up(name)
            elif heard and heard[-1][0] != self.lost.get(name):
                self.lost.pop(name, None)
            if name == self.coach:
                world.coach = signal
            else:
                world.signals[self._shirts[name]] = signal
