"""The robots' ends of the topics: the command that each is to carry out now, from its player or from a hand."""

from typing import Any

from soccer_brains.errors import BadInput
from soccer_brains.observation import Command, robot_names
from soccer_brains.pitch import Build, Pitch
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import SECOND, read_command, stamp_of
from soccer_bringup.nodes.base import SoccerNode
from soccer_bringup.nodes.publisher_conflicts import second_player
from soccer_bringup.nodes.teleop import Teleop

TIMEOUT = SECOND // 4  # A robot halts when its last command is this old, in the match's time.
DEPTH = 4  # Commands kept, so that a straggler does not push out a newer one.


class Control:
    """One robot's commands."""

    def __init__(self, controls: "Controls", name: str, build: Build) -> None:
        self.name, self._controls = name, controls
        self._teleop = Teleop(controls.pitch, build, TIMEOUT / SECOND)
        self.present = False  # Its player has been heard, and has not been given up on.
        self.newest = 0  # The latest frame that it has answered, in time or not.
        self.clear()
        node = controls.node
        self.subscription = node.listen(topics.command(name), self._from_player, DEPTH)
        for topic in topics.by_hand(name):
            node.listen(topic, self._from_hand, reliable=False)

    def clear(self) -> None:
        self.answered = 0  # The stamp of the frame that the player last answered.
        self._command = Command()
        self._teleop.clear()

    def _from_player(self, message: Any) -> None:
        controls = self._controls
        stamp = stamp_of(message) or controls.now
        if stamp > controls.latest:
            raise BadInput("its stamp is not of this match; give that of the state, or zero")
        if self.newest < stamp <= controls.now:  # Lock-step must not wait for a player that is stuck on one frame.
            self.newest, self.present = stamp, True
        if max(controls.since, self.answered) <= stamp <= controls.now:
            self.answered, self._command = stamp, Command()  # A bad command halts the robot.
            self._command = read_command(message)

    def _from_hand(self, message: Any) -> None:
        self._teleop.hear(message, self._controls.now / SECOND)

    def command(self) -> Command:
        node, age = self._controls.node, self._controls.age
        if by_hand := self._teleop.command(self._controls.now / SECOND):
            return by_hand
        if self.answered and age(self.answered) < TIMEOUT:
            node.all_clear(self.name, f"{self.name} has commands again")
            return self._command
        if self.newest and age(self.answered or self._controls.since) >= TIMEOUT:
            self.present = False
            node.warn_once(f"{self.name} halts: no command for the last {TIMEOUT / SECOND} s of play", self.name)
        return Command()


class Controls:
    """Every robot's, in the order of an observation. Its node's `collect` brings them up to date."""

    def __init__(self, node: SoccerNode, pitch: Pitch) -> None:
        self.node, self.pitch = node, pitch
        self.now = self.since = self.latest = 0  # Stamps: this frame's, the oldest that counts, and the highest yet.
        names = robot_names(pitch.players)
        self.robots = [Control(self, name, pitch.builds[index % pitch.players]) for index, name in enumerate(names)]
        hands = [topic for name in names for topic in topics.by_hand(name)]
        self._hand_types = {node.resolve_topic_name(topic.name): topic.type for topic in hands}
        node.every(2.0, self._check_types)
        node.every(2.0, self._check_players)

    def begin_frame(self, stamp: int, afresh: bool) -> None:
        """`afresh` is for when things have been put down: nothing decided before then is carried out."""
        if stamp <= self.now:
            for robot in self.robots:
                robot.newest = min(robot.newest, 1)  # Time has gone back: whoever has answered did so before all.
        self.now, self.latest = stamp, max(stamp, self.latest)
        if afresh:
            self.since = stamp
            for robot in self.robots:
                robot.clear()

    def age(self, stamp: int) -> int:
        """To the microsecond, which leaves out the nanoseconds that placements add."""
        return round(self.now - stamp, -3)

    def unanswered(self) -> list[Control]:
        return [robot for robot in self.robots if robot.answered != self.now]

    def _check_players(self) -> None:
        for robot in self.robots:
            topic = topics.command(robot.name)
            if self.node.count_publishers(topic.name) > 1 and (fault := second_player(*self.node.publishers_of(topic))):
                self.node.warn_once(fault)

    def _check_types(self) -> None:
        for name, types in self.node.get_topic_names_and_types():
            wanted = self._hand_types.get(name)
            for other in set(types) - {wanted} if wanted else ():
                self.node.warn_once(
                    f"{name} takes {wanted}, not {other}: send Twist to cmd_vel and TwistStamped to cmd_vel_stamped"
                )
