"""The node that serves the live page."""

from functools import partial
from typing import Any

from soccer_brains.observation import robot_names
from soccer_brains.pitch import MAX_PLAYERS
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import stamp_of
from soccer_bringup.messages.description import read_description
from soccer_bringup.messages.topics import Topic
from soccer_bringup.nodes.base import SoccerNode
from soccer_bringup.recording.feed import Feed
from soccer_sim.viewer.server import Server

PERIOD = 0.1  # The page polls this often.
DEPTH = 2000  # Messages of one topic that may come in that time.
ORDER = {topics.EVENTS: 0, topics.GAME: 1, topics.STATE: 2}


class ViewerNode(SoccerNode):
    def __init__(self, **arguments: Any) -> None:
        super().__init__("viewer", **arguments)
        self._feed = Feed()
        self._batch: list[tuple[int, Topic, Any]] = []
        self._last = {topics.STATE: 0, topics.GAME: 0}
        self._went_back = False
        self._unsubscribed = [topic for topic in self._feed.topics if topic != topics.MATCH]
        self.listen(topics.MATCH, self._read_match, DEPTH)
        self._subscribe(0)
        self.server = Server(lambda: self._feed.reel, self.option("port"))
        self.every(PERIOD, self._update)
        self.info(f"watch the match at {self.server.url}")

    def _read_match(self, message: Any) -> None:
        self._feed.hear(topics.MATCH, message)
        self._subscribe(read_description(message.data).pitch.players)

    def _subscribe(self, players: int) -> None:
        """Subscribe to the feed's topics, except those of robots that are not in the match."""
        absent = set(robot_names(MAX_PLAYERS)) - set(robot_names(players))
        for topic in [each for each in self._unsubscribed if each.name.partition("/")[0] not in absent]:
            self._unsubscribed.remove(topic)
            self.listen(topic, partial(self._enqueue, topic), DEPTH)

    def _enqueue(self, topic: Topic, message: Any) -> None:
        stamp = stamp_of(message)
        if topic in self._last:
            if stamp == self._last[topic]:  # The frame is being repeated.
                return
            self._went_back |= stamp < self._last[topic]
            self._last[topic] = stamp
        self._batch.append((stamp, topic, message))

    def _update(self) -> None:
        """Feed what has come in order of time: each frame's events, then its state, and then the answers to it."""
        self.collect()
        if not self._went_back:
            self._batch.sort(key=lambda each: (each[0], ORDER.get(each[1], len(ORDER))))
        for _, topic, message in self._batch:
            self.guarded(topic, partial(self._feed.hear, topic), message)
        self._batch, self._went_back = [], False

    def close(self) -> None:
        self._update()
        self.server.close()
        super().close()
