"""The emergency stop's buttons on one topic, each of which publishes `true` when pressed and `false` when not.

rclpy does not say which publisher sent a message. So this module works from the times of the messages and from the
publishers in the graph. Where those leave it in doubt, a button counts as pressed.

A `false` must be the pressed button's when that is the only publisher, when all are latched with a depth of 1, or
when all repeat themselves and it was held for three messages.
"""

import math
import statistics
from collections import deque
from collections.abc import Mapping
from itertools import pairwise

TIMEOUT = 0.7  # Seconds of silence after which a button that repeats itself is lost.
JITTER = 0.25  # A slower button may be this late.
SLOWEST = 2.5  # Messages that are further apart are no heartbeat,
SHORTEST = 0.9  # and nor is a shorter burst of them.
SHORTFALL = 0.25  # The share of a topic's messages that must go missing to show that one of several buttons is lost.
SHORT_LIVED = 5.0  # A publisher that leaves sooner, such as `ros2 topic pub --once`, is not missed.
GRAPH_LATENCY = 0.2  # The graph may show a publisher this much later than its first message comes.
RATE_WINDOW = 2.0  # Rates are measured over this many seconds.


class Heartbeat:
    """A watchdog for the buttons that repeat themselves, which it learns from their messages."""

    def __init__(self) -> None:
        self._times: deque[float] = deque()
        self._repeats_since, self.established = math.inf, False

    def on_message(self, repeated: bool, now: float) -> None:
        self._times.append(now)
        while len(self._times) > 4 and self._times[0] < now - 3 * TIMEOUT:
            self._times.popleft()
        if repeated:
            self._repeats_since = min(self._repeats_since, now)
            self.established |= now - self._repeats_since >= SHORTEST

    def forget(self) -> None:
        self._times.clear()
        self._repeats_since, self.established = math.inf, False

    def lost(self, publishers: int, now: float) -> bool:
        """Whether a heartbeat has ended since the last call."""
        if not self._times:
            return False
        period = max((b - a for a, b in pairwise(list(self._times)[-4:])), default=SLOWEST)
        if now - self._times[-1] < max(TIMEOUT, min(period, SLOWEST) + JITTER) and not self._rate_dropped(
            publishers, now
        ):
            return False
        established = self.established
        self.forget()
        return established

    def _rate_dropped(self, publishers: int, now: float) -> bool:
        """Whether the message rate shows that one of several buttons is lost. A window's count may vary by one."""
        latest, *earlier = (sum((now - at) // TIMEOUT == age for at in self._times) for age in range(3))
        return publishers > 1 and min(earlier) - latest > max(2, SHORTFALL * min(earlier))


class Press:
    """What has been heard on a topic since a `true` that has not been released."""

    def __init__(self) -> None:
        self.trues: deque[float] = deque(maxlen=5)
        self.falses: deque[float] = deque(maxlen=1000)
        self.maybe_pressed: set[bytes] = set()  # The publishers that may be pressed.
        self.maybe_heard: set[bytes] = set()  # The publishers that may have spoken since the last `true`.
        self.false_rate: float | None = None  # Of the other buttons at the last `true`, if any had said `false`.

    def on_message(self, pressed: bool, now: float) -> None:
        if not pressed:
            return self.falses.append(now)
        self.trues.append(now)
        self.maybe_heard.clear()
        if self.falses:
            recent = [at for at in self.falses if at > now - RATE_WINDOW]
            self.false_rate = (len(recent) - 1) / max(recent[-1] - recent[0], 1e-3) if recent else 0.0

    def all_say_false(self, now: float) -> bool:
        """Whether a button that repeated `true`, while the others said `false`, now adds its rate to theirs."""
        if len(self.trues) < 3 or self.false_rate is None:
            return False
        period = max(statistics.median(b - a for a, b in pairwise(self.trues)), 1e-3)
        window = min(now - self.trues[-1], max(RATE_WINDOW, 6 * period))
        extra = sum(at > now - window for at in self.falses) - 1.05 * self.false_rate * window
        speakers = 1 + max(1, round(self.false_rate * period))
        return speakers >= len(self.maybe_heard) and window > 2 * period and extra >= 1 + window / period / 3


class Buttons:
    """The buttons on one topic. Call `on_graph` often, and before `on_message` and `holders`.

    A `required` topic must never fall silent."""

    def __init__(self, required: bool = False) -> None:
        self._required, self._heartbeat = required, Heartbeat()
        self._names: Mapping[bytes, str] = {}
        self._arrivals: dict[bytes, float] = {}
        self._left_at = self._heard_at = -math.inf  # When a publisher last left, and a message last came.
        self._last: bool | None = None
        self._press: Press | None = None
        self._lone_false: tuple[bytes, float] | None = None  # Who said it while alone on the topic, and when.
        self._alive = self._departed = False
        self._stale_publishers = 0  # Lost buttons that the graph still shows.

    def on_graph(self, publishers: Mapping[bytes, str], now: float) -> None:
        """Take the topic's publishers, as their nodes' names by their ids."""
        for gone in self._names.keys() - publishers.keys():
            if now - self._arrivals[gone] > SHORT_LIVED or not publishers:
                self._departed |= self._heartbeat.established and not self._stale_publishers
            self._stale_publishers, self._left_at = max(self._stale_publishers - 1, 0), now
        if self._lone_false and now - self._lone_false[1] > GRAPH_LATENCY:
            self._credit_lone_false()
        elif publishers.keys() - self._names.keys():
            self._lone_false = None
        self._names, self._arrivals = publishers, {each: self._arrivals.get(each, now) for each in publishers}
        self._note_publishers(now)

    def on_message(self, pressed: bool, now: float) -> None:
        self._heartbeat.on_message(pressed == self._last, now)
        self._last, self._heard_at, self._alive = pressed, now, True
        if pressed:
            self._press, self._lone_false = self._press or Press(), None
        elif len(self._names) == 1 and not self._lone_false and now - self._left_at > GRAPH_LATENCY:
            self._lone_false = next(iter(self._names)), now
        if self._press:
            self._press.on_message(pressed, now)
            self._note_publishers(now)

    def lost(self, now: float) -> bool:
        """Whether a button has fallen silent since the last call."""
        departed, self._departed = self._departed, False
        if departed:
            self._heartbeat.forget()
        silent = self._heartbeat.lost(len(self._names), now) or (self._alive and self.missing(now))
        self._alive &= not self.missing(now)
        self._stale_publishers = min(self._stale_publishers + silent, len(self._names))
        return departed or silent

    def missing(self, now: float) -> bool:
        """Whether the topic is required and silent."""
        return self._required and now - self._heard_at > TIMEOUT

    def holders(self, now: float) -> list[str]:
        """The names of the nodes that may still be pressed."""
        press = self._press
        if not press or press.all_say_false(now):
            return []
        let_go = self._lone_false and self._lone_false[0]
        if not press.maybe_pressed and now - press.trues[-1] < GRAPH_LATENCY:
            return ["a node that is not known yet"]
        return sorted(name for each, name in self._names.items() if each in press.maybe_pressed and each != let_go)

    def release(self) -> None:
        """Forget the press, once no button is known to hold it."""
        self._press = None

    def _note_publishers(self, now: float) -> None:
        if self._press:
            self._press.maybe_heard.update(self._names)
            if now - self._press.trues[-1] < GRAPH_LATENCY:
                self._press.maybe_pressed.update(self._names)

    def _credit_lone_false(self) -> None:
        if self._press and self._lone_false:
            self._press.maybe_pressed.discard(self._lone_false[0])
        self._lone_false = None
