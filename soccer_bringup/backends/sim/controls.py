"""The command that each simulated robot carries out now, from its player or from teleoperation."""

from typing import Any

from soccer_brains.observation import Command, robot_names
from soccer_brains.pitch import Pitch
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import SECOND
from soccer_bringup.nodes.base import SoccerNode
from soccer_bringup.nodes.publisher_conflicts import second_player
from soccer_bringup.nodes.teleop import Teleop

TIMEOUT = SECOND // 4  # A robot halts when its last command is this old, in the match's time.


class Control:
    """One robot's commands."""

    def __init__(self, controls: "Controls", index: int, name: str) -> None:
        self.index, self.name, self._controls = index, name, controls
        pitch = controls.pitch
        self._teleop = Teleop(pitch, pitch.builds[index % pitch.players], TIMEOUT / SECOND)
        self.present = False  # Its player has sent a command, and has not timed out.
        self.newest = 0  # The stamp of the latest frame that its player has answered, in time or not.
        self.clear()
        for topic in topics.by_hand(name):
            controls.node.listen(topic, self._on_twist, reliable=False)

    def clear(self) -> None:
        self.answered = 0  # The stamp of the frame that the player last answered.
        self._command = Command()
        self._teleop.clear()

    def answer(self, command: Command | None, stamp: int) -> None:
        """Take the player's answer to the frame with that stamp."""
        controls = self._controls
        if self.newest < stamp <= controls.now:  # Lock-step must not wait for a player that is stuck on one frame.
            self.newest, self.present = stamp, True
        if max(controls.since, self.answered) <= stamp <= controls.now:
            self.answered, self._command = stamp, command or Command()

    def _on_twist(self, message: Any) -> None:
        self._teleop.on_twist(message, self._controls.now / SECOND)

    def command(self) -> Command:
        node, age = self._controls.node, self._controls.age
        if by_hand := self._teleop.command(self._controls.now / SECOND):
            return by_hand
        if self.answered and age(self.answered) < TIMEOUT:
            node.clear_warning(self.name, f"{self.name} has commands again")
            return self._command
        if self.newest and age(self.answered or self._controls.since) >= TIMEOUT:
            self.present = False
            node.warn_once(f"{self.name} halts: no command for the last {TIMEOUT / SECOND} s of play", self.name)
        return Command()


class Controls:
    """Every robot's control, in the order of an observation."""

    def __init__(self, node: SoccerNode, pitch: Pitch) -> None:
        self.node, self.pitch = node, pitch
        self.now = self.since = 0  # The stamps of this frame, and of the oldest one whose answers count.
        names = robot_names(pitch.players)
        self.robots = [Control(self, index, name) for index, name in enumerate(names)]
        twists = [topic for name in names for topic in topics.by_hand(name)]
        self._twist_types = {node.resolve_topic_name(topic.name): topic.type for topic in twists}
        node.every(2.0, self._check_types)
        node.every(2.0, self._check_players)

    def begin_frame(self, stamp: int, placed: bool) -> None:
        """`placed` says that bodies have been put down, so that no earlier command is carried out."""
        if stamp <= self.now:
            for robot in self.robots:
                robot.newest = min(robot.newest, 1)  # The clock went back, so every answer is older than this frame.
        self.now = stamp
        if placed:
            self.since = stamp
            for robot in self.robots:
                robot.clear()

    def apply(self, robot: int, command: Command | None, stamp: int) -> None:
        self.robots[robot].answer(command, stamp)

    def age(self, stamp: int) -> int:
        """The age is rounded to a microsecond, which leaves out the nanoseconds that placements add."""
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
            wanted = self._twist_types.get(name)
            for other in set(types) - {wanted} if wanted else ():
                self.node.warn_once(
                    f"{name} takes {wanted}, not {other}: send Twist to cmd_vel and TwistStamped to cmd_vel_stamped"
                )
