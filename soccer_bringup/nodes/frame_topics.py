"""The topics between a match and its players: frames go out, and commands come back."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from soccer_brains.errors import BadInput
from soccer_brains.observation import Command, Observation, robot_names
from soccer_brains.pitch import Pitch
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import Writer, read_command, stamp_of
from soccer_bringup.nodes.base import SoccerNode, blank
from soccer_bringup.nodes.on_demand import OnDemand
from soccer_sim.physics.scene import Event

FRAME_DEPTH = 100  # Frames queued for a slow recorder or viewer.
COMMAND_DEPTH = 4  # Commands queued, so that a late one does not push out a newer one.

Apply = Callable[[int, Command | None, int], None]  # See `Backend.apply`.


class Frame(NamedTuple):
    stamp: int  # In nanoseconds; see `frame_stamp`.
    observation: Observation
    events: Sequence[Event] = ()


class FrameTopics:
    def __init__(self, node: SoccerNode, pitch: Pitch, driven: Iterable[int], apply: Apply, clock: bool) -> None:
        self.writer, self._apply, names = Writer(blank, pitch), apply, robot_names(pitch.players)
        self._stamp = self._latest_stamp = 0
        self._clock = node.publisher(topics.CLOCK) if clock else None
        self._state, self._game, self._events = (
            node.publisher(topic, FRAME_DEPTH) for topic in (topics.STATE, topics.GAME, topics.EVENTS)
        )
        self._typed = typed = OnDemand(node, pitch)
        typed.offer_odometry(topics.odometry)
        for name in names:
            typed.offer(topics.robot_game(name), partial(typed.writer.robot_game, name))
        self.commands = {  # The subscriptions, by robot.
            robot: node.listen(topics.command(names[robot]), partial(self._on_command, robot), COMMAND_DEPTH)
            for robot in driven
        }

    def publish(self, frame: Frame) -> None:
        """The state wakes the players, so it follows all that they read with it."""
        stamp, observation, events = frame
        self._stamp, self._latest_stamp = stamp, max(stamp, self._latest_stamp)
        if events:
            self._events.publish(self.writer.events(stamp, events))
        if self._clock:
            self._clock.publish(self.writer.clock(stamp))
        self._game.publish(self.writer.game(stamp, observation))
        self._state.publish(self.writer.state(stamp, observation))
        self._typed.publish(stamp, observation)

    def _on_command(self, robot: int, message: Any) -> None:
        stamp, command = stamp_of(message) or self._stamp, None
        if stamp > self._latest_stamp:
            raise BadInput("its stamp is not of this match; give that of the state, or zero")
        try:
            command = read_command(message)
        finally:
            self._apply(robot, command, stamp)
