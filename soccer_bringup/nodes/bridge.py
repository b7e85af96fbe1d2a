"""The node that gives an outside node a player's senses, signals and skills."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from soccer_brains.errors import BadInput
from soccer_brains.intent import Action, Intent
from soccer_brains.observation import Command, Observation, Side, attack_direction, robot_name
from soccer_brains.team.squad import Squad
from soccer_brains.world import World
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import SECOND, frame_stamp, read_command, stamp_of
from soccer_bringup.messages.outside import (
    WHY,
    Request,
    intent_of,
    read_request,
    read_signal_fields,
    team_signals,
    with_fields,
)
from soccer_bringup.messages.signal_buffer import TIMEOUT
from soccer_bringup.nodes.frame_topics import COMMAND_DEPTH
from soccer_bringup.nodes.on_demand import OnDemand
from soccer_bringup.nodes.player import PlayerNode
from soccer_bringup.nodes.subscriber import FrameMessages
from soccer_sim.sensors.remote_player import RemotePlayer

T = TypeVar("T")


class Inbox(Generic[T]):
    """The last few messages by their stamps, since the outside node may be a frame ahead of the bridge."""

    def __init__(self) -> None:
        self.items: deque[tuple[int, T]] = deque(maxlen=COMMAND_DEPTH)

    def at(self, now: int) -> tuple[int, T | None]:
        """The newest that is not for a later frame, and its stamp."""
        return next((item for item in reversed(self.items) if item[0] <= now), (0, None))


class BridgeNode(PlayerNode):
    """Perceives each frame and publishes that, then acts on the outside node's answer: an intent or a command.

    It signals for the robot for as long as answers come, unless the outside node publishes on `signals` itself.
    """

    default_team, names_team = "idle", False

    def __init__(self, side: Side, shirt: int, **arguments: Any) -> None:
        robot = robot_name(side, shirt)
        super().__init__(side, shirt, node_name=topics.bridge(robot), **arguments)
        self._outputs = outputs = OnDemand(self, self.pitch)
        outputs.offer(topics.detections(robot), self._detections)
        outputs.offer(topics.team_signals(robot), self._team_signals)
        outputs.offer(topics.estimate(robot), self.writer.state)
        outputs.offer_odometry(partial(topics.estimated_odometry, robot))
        self.listen(topics.set_signal(robot), self._on_set_signal, COMMAND_DEPTH)
        self.wakes_always |= {
            self.listen(topics.set_intent(robot), self._on_set_intent, COMMAND_DEPTH),
            self.listen(topics.command(robot), self._on_command, COMMAND_DEPTH),
        }
        self.info(f"{robot} is left to your node: answer on {robot}/command or {robot}/set_intent")

    def _with_senses(self, squad: Squad, seed: int) -> tuple[Squad, Callable[[Observation], None]]:
        self._player = RemotePlayer(self._senses, squad, seed)
        self._answers: Inbox[Request | Command] = Inbox()
        self._signal_fields: Inbox[dict[str, Any]] = Inbox()
        self._forward, self._undecided, self._uses_skills = 1.0, False, False
        self._signalled_at = -SECOND  # When the outside node last published on `signals` itself.
        return self._player.squad, self._perceive

    def believed_world(self) -> World:
        return self._player.world

    # What the outside node sends

    def _on_set_intent(self, message: Any) -> None:
        request = Request(Action.HOLD, {})  # An unreadable intent halts the robot.
        stamp = self._stamp_of(message)
        try:
            request = read_request(self.pitch, message)
        finally:
            self._answers.items.append((stamp, request))

    def _on_command(self, message: Any) -> None:
        if message.header.frame_id != self.get_name():
            self._answers.items.append((self._stamp_of(message), read_command(message)))

    def _on_set_signal(self, message: Any) -> None:
        self._signal_fields.items.append((self._stamp_of(message), read_signal_fields(self.pitch, message)))

    def _stamp_of(self, message: Any) -> int:
        if self.frame and stamp_of(message) > self.frame.stamp + SECOND:
            raise BadInput("its stamp is not of this match; give that of the frame, or zero")
        return stamp_of(message) or self.played

    def _on_signal(self, message: Any) -> None:
        super()._on_signal(message)
        if message.status[0].name == self.name and message.header.frame_id != self.get_name():
            self._signalled_at = stamp_of(message)

    # A frame

    def on_wake(self) -> None:
        super().on_wake()
        self._act_if_answered()

    def on_older_claim(self, process: str) -> None:
        """The simulator's launch and a team's may both start a bridge, and either serves."""
        self.finished = True
        self.wake_on(())

    def _try_frame(self, frame: FrameMessages) -> bool:
        self._act_if_answered()
        if self._undecided and frame.stamp != self.played:
            follows = 0 < frame.stamp - self.played <= frame_stamp(self.pitch, 0)
            if follows and self.match and self.match.lockstep and self._answer() and not self._repeats:
                return False  # The simulator can get a command before this node does.
            self._act()
        return super()._try_frame(frame)

    def _perceive(self, seen: Observation) -> None:
        self._player.perceive(seen)
        self._forward, self._undecided = attack_direction(self.pitch, self.side, seen.game.half), True

    def answer(self) -> None:
        self._outputs.publish(self.played, self._player.estimate)
        self.publish_belief()
        if not self._undecided:
            self._publish_decision()

    def _answer(self) -> Request | Command | None:
        """The outside node's last answer, unless it has expired."""
        stamp, answer = self._answers.at(self.played)
        return answer if self.played - stamp <= TIMEOUT else None

    def _act_if_answered(self) -> None:
        """In real time the skills do not wait: they go on with the intent that stands."""
        if self._undecided and self.match:
            stamp, answer = self._answers.at(self.played)
            if stamp == self.played or (isinstance(answer, Request) and not self.match.lockstep):
                self._act()

    def _act(self) -> None:
        answer, self._undecided = self._answer(), False
        if isinstance(answer, Request):
            self._player.act(intent_of(answer, self._player.world, self._forward), Command())
        else:
            self._player.act(Intent(Action.DRIVE, WHY), answer or Command())
        if self._uses_skills and not answer:
            self.publish_command(Command())
            self.warn_once(f"no intent for the last {TIMEOUT / SECOND} s of play: halting", "intent")
        elif answer:
            self.clear_warning("intent")
        self._uses_skills = isinstance(answer, Request)
        self._publish_decision()

    def _publish_decision(self) -> None:
        self.publish_signal()
        if self._uses_skills:
            self.publish_command(self._player.me.command)
            self.publish_intent()

    # What it publishes

    def publish_signal(self) -> None:
        if self._answer() and not self._undecided and self.played - self._signalled_at > TIMEOUT:
            signal = with_fields(self._player.me.signal, self._signal_fields.at(self.played)[1] or {}, self._forward)
            self.signals.publish(self._signed(self.writer.signal(self.played, self.name, signal)))

    def publish_command(self, command: Command) -> None:
        self.commands.publish(self._signed(self.writer.command(self.played, command)))

    def _signed(self, message: Any) -> Any:
        """The bridge hears its own messages too, and must tell them from the outside node's."""
        message.header.frame_id = self.get_name()
        return message

    def _detections(self, stamp: int, estimate: Observation) -> Any:
        picture = self._player.picture
        return (
            self.writer.state(stamp, estimate) if picture is None else self._outputs.writer.detections(stamp, picture)
        )

    def _team_signals(self, stamp: int, _: Observation) -> Any:
        numbers = team_signals(self._player.world, self._player.me.shirt, self._forward)
        return self._outputs.writer.numbers(stamp, numbers)
