"""The node that answers for a player or coach who has died, so that kick-off does not wait for them."""

from typing import Any

from soccer_brains.observation import Command, Side
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import Writer, frame_stamp
from soccer_bringup.messages.signal_buffer import SILENCE
from soccer_bringup.nodes.base import blank, shared_pitch
from soccer_bringup.nodes.subscriber import FrameMessages, MatchSubscriber


class PlaceholderNode(MatchSubscriber):
    """Answers the first frame with a stop command and an empty signal, and ends once the match is under way."""

    def __init__(self, side: Side, absent: str, **arguments: Any) -> None:
        super().__init__(topics.placeholder(absent), **arguments)
        self._absent, self._pitch = absent, shared_pitch(self.option("pitch"))
        self._writer, self._signals = Writer(blank, self._pitch), self.publisher(topics.signals(side))
        self._commands = None if absent == topics.coach_name(side) else self.publisher(topics.command(absent))
        self.wake_on({self.state_topic, self.game_topic})

    def on_frame(self, frame: FrameMessages) -> None:
        if frame.stamp >= frame_stamp(self._pitch, 1):
            self.finished = True
            return
        self._signals.publish(self._writer.signal(frame.stamp, self._absent, SILENCE))
        if self._commands:
            self._commands.publish(self._writer.command(frame.stamp, Command()))
