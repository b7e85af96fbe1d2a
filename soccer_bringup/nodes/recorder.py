"""The node that records a match's topics, each message at the time when it was sent."""

import time
from contextlib import ExitStack
from functools import partial
from typing import Any

from soccer_brains.errors import BadInput
from soccer_brains.files.output import writing
from soccer_brains.pitch import MAX_PLAYERS
from soccer_bringup.messages import topics
from soccer_bringup.messages.topics import Topic
from soccer_bringup.nodes.base import SoccerNode
from soccer_bringup.nodes.outputs import READY_TO_RECORD, record_path
from soccer_bringup.recording.bag import recording

PERIOD = 0.25  # Seconds between writes. Each is flushed, so a kill loses no more than that.
DEPTH = 5000  # Messages of one topic that may come in that time.


class RecorderNode(SoccerNode):
    def __init__(self, **arguments: Any) -> None:
        super().__init__("recorder", **arguments)
        force, self._stays = self.option("force"), self.option("stay")
        if not (path := record_path(self.option("record"), force)):
            raise BadInput("record: the recorder needs a file to write, such as record:=match.mcap")
        self._path, self._files = path, ExitStack()
        with writing("record", path):
            self._bag = self._files.enter_context(recording(path, [], force))
        self._unwritten: list[tuple[int, Topic, bytes]] = []
        self._written_until, self._over = time.time_ns(), False
        for topic in (*topics.recorded(MAX_PLAYERS), topics.SIGHTINGS):
            self.listen(topic, partial(self._on_message, topic), DEPTH, raw=True)
        self.every(PERIOD, self._update)
        print(READY_TO_RECORD, path, flush=True)

    def _on_message(self, topic: Topic, data: bytes) -> None:
        """A latched message may be old, and another machine's clock may be ahead."""
        sent = self.message_info["source_timestamp"]
        self._unwritten.append((max(min(sent, time.time_ns()), self._written_until), topic, data))
        self._over |= topic == topics.RESULT

    def _update(self) -> None:
        self.finished = self._over and not self._stays
        self._write(time.time_ns())

    def _write(self, until: int) -> None:
        """Later messages are kept for the next time, since one that was sent before them may not have been read."""
        self.collect()
        messages = sorted(self._unwritten, key=lambda each: each[0])
        self._unwritten = [each for each in messages if each[0] > until]
        with writing("record", self._path):
            for sent, topic, data in messages[: len(messages) - len(self._unwritten)]:
                self._bag.write(topic, sent, data)
            self._bag.flush()
        self._written_until = max(until, self._written_until)

    def close(self) -> None:
        time.sleep(2 * PERIOD)  # A node that is ending too may have a last frame to publish.
        with writing("record", self._path), self._files:
            self._write(time.time_ns() + 10**9)
        print(f"recording written to {self._path}", flush=True)
        super().close()
