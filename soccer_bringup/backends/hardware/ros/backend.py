"""The back end of real robots."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from rcl_interfaces.msg import ParameterDescriptor
from rclpy.parameter import Parameter

from soccer_brains.errors import BadInput
from soccer_brains.observation import Command
from soccer_bringup.backends.hardware.console.report import report
from soccer_bringup.backends.hardware.console.server import Console
from soccer_bringup.backends.hardware.description import Robot
from soccer_bringup.backends.hardware.file import load_hardware
from soccer_bringup.backends.hardware.game.controls import Controls
from soccer_bringup.backends.hardware.game.league import LeagueMatch
from soccer_bringup.backends.hardware.game.league_input import LeagueInput
from soccer_bringup.backends.hardware.game.match import HardwareMatch
from soccer_bringup.backends.hardware.radios import Radios
from soccer_bringup.backends.hardware.ros.diagnostics import DIAGNOSTICS, diagnostics
from soccer_bringup.backends.hardware.ros.interlock import Interlock
from soccer_bringup.backends.hardware.ros.links import Links
from soccer_bringup.backends.hardware.ros.ros_io import Motors, Override, VisionInput, connection_faults
from soccer_bringup.backends.hardware.vision.journal import Entry, journal_text
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import frame_stamp
from soccer_bringup.messages.description import Description
from soccer_bringup.messages.topics import Topic
from soccer_bringup.nodes.match import Backend, Frame, MatchNode
from soccer_bringup.nodes.options import refuse_unknown
from soccer_bringup.nodes.publisher_conflicts import second_driver, second_player, second_source

STATUS = Topic("status", topics.TEXT, latched=True)
SAFETY_PERIOD = 0.1  # Seconds between checks of the buttons and of the publishers on each topic.
HEALTH_PERIOD = 0.5  # Seconds between diagnostics.
JOURNAL_DEPTH = 100
DISCOVERY_PERIOD = 5.0  # Seconds between checks for a topic with nobody at its other end.


class HardwareBackend(Backend):
    """This back end runs no brain and loads no team, so that no fault of theirs can reach the guard."""

    node_name = "robots"

    def __init__(self, node: MatchNode) -> None:
        super().__init__(node)
        self._hardware = hardware = load_hardware(node.option("hardware"))
        self.match = Description(("red", "blue"), 0, node.option("duration"), hardware.pitch)
        self.driven = [robot.index for robot in hardware.driven]
        self._status, self._warn = node.publisher(STATUS), lambda text: node.get_logger().warning(text)
        self._journal, self._diagnostics = node.publisher(topics.SIGHTINGS, JOURNAL_DEPTH), node.publisher(DIAGNOSTICS)
        network, self._league = node.option("network"), None
        if hardware.referee:
            self.game: HardwareMatch = (league := LeagueMatch(hardware, self._announce, self._warn))
            self._league = LeagueInput(league, network, "network:=true")
        else:
            self.game = HardwareMatch(hardware, self.match.duration, self._announce, self._warn)
        self.game.vision.journal = self._entries = list[Entry]()
        self._radios = Radios(hardware, hardware.driven, network, "network:=true")
        self._controls = Controls(self.game, lambda: time.monotonic(), self._prepare_to_arm)
        self._controls.buttons |= {
            "emergency_stop": self._emergency_stop,
            "release": self._release,
            "reset": self._reset,
        }
        self.console = Console(self._act, self._report, node.option("operator_port"))
        about = ParameterDescriptor(description="Of each wheel's rim, in m/s", dynamic_typing=True)
        node.declare_parameter("speed_cap", hardware.speed_cap, about, ignore_override=True)
        self.vision_input = VisionInput(node, hardware, self.game.vision)
        self.motors = Motors(node, hardware, hardware.driven)
        self._interlock, self._override = Interlock(node, hardware, self._trip), Override(node, self.motors)
        self._links = Links(node, hardware.driven)
        self._conflicts: list[str] = []
        drives = {node.resolve_topic_name(topic.name) for topic in self.motors.topics}
        for robot in hardware.driven:
            for topic in topics.by_hand(robot.name):
                if node.resolve_topic_name(topic.name) not in drives:
                    node.listen(topic, partial(self._on_twist, robot, topic), reliable=False)

    def start(self) -> None:
        self.node.every(self.match.pitch.frame, self._update)
        self._inputs = {*self.vision_input.subscriptions, *self._interlock.subscriptions, *self.node.commands.values()}
        self.node.wake_for(self._inputs)
        self.game.announce(f"disarmed, and capped at {self._hardware.speed_cap:g} m/s; {self.game.advice}")
        self.node.info(f"the operator's page is at {self.console.url}")
        self.node.every(HEALTH_PERIOD, self._publish_health)
        self.node.every(SAFETY_PERIOD, self._check_safety)
        self.node.every(DISCOVERY_PERIOD, self._check_connections)

    def _update(self) -> None:
        self.node.update()
        if self._league:
            self._league.poll(time.monotonic, self._may_arm)
            self._drive()
        self.console.serve()

    def observe(self) -> Frame | None:
        self.vision_input.poll()
        events = self.game.tick(time.monotonic())
        self._drive()
        if events is None:
            return None
        if self._journal.get_subscription_count():
            self._journal.publish(self.node.writer.text(journal_text(self._entries)))
        self._entries.clear()
        return Frame(frame_stamp(self.match.pitch, self.game.frame), self.game.seen, events)

    def apply(self, robot: int, command: Command | None, stamp: int) -> None:
        self.game.guard.want(robot, command, self.game.time_of(stamp // frame_stamp(self.match.pitch, 0) - 1))

    def on_wake(self) -> None:
        self._drive()

    def _drive(self) -> None:
        self.vision_input.poll()
        commands = self.game.commands(now := time.monotonic())
        self._radios.send(commands, now)
        self.motors.send(commands)
        self._override.on = not self.game.guard.armed
        self.node.wake_for(self._inputs | self._override.subscriptions if self._override.on else self._inputs)

    def _on_twist(self, robot: Robot, topic: Topic, message: Any) -> None:
        """A `cmd_vel` that a robot listens to may carry our own commands, passed on by a multiplexer."""
        if topic != topics.teleop(robot.name) and self.node.count_subscribers(topic.name) > 1:
            raise BadInput(f"another node listens to it too; drive by hand on {topics.teleop(robot.name).name}")
        self.game.teleops[robot.index].on_twist(message, time.monotonic())

    def _trip(self, cause: str) -> None:
        if not self.game.guard.latched:
            self.game.announce(f"{self._emergency_stop()} ({cause})")

    def _emergency_stop(self) -> str:
        text = self.game.emergency_stop()
        self._radios.halt(time.monotonic())
        self.motors.halt()
        self._interlock.latch()
        return text

    def _announce(self, text: str) -> None:
        self.node.info(text)
        self._status.publish(self.node.writer.text(text))

    def _check_safety(self) -> None:
        self.node.collect()
        self._interlock.watch()
        self.game.guard.link_faults = self._links.faults(time.monotonic()) | self._radios.faults(time.monotonic())
        known, self._conflicts = self._conflicts, self._find_conflicts()
        if self._conflicts and (self.game.guard.armed or self.game.waiting):
            self.game.announce(f"{'; '.join(self._conflicts)}, so {self.game.stop()}")
            self._drive()
        for fault in self._conflicts:
            if fault not in known:
                self.game.warn(fault)

    def _find_conflicts(self) -> list[str]:
        node = self.node
        ours = node.get_fully_qualified_name(), f"{node.get_namespace().rstrip('/')}/brake"

        def shared(candidates: Iterable[Topic]) -> list[tuple[str, list[str]]]:
            return [node.publishers_of(topic) for topic in candidates if node.count_publishers(topic.name) > 1]

        faults = [
            *(second_driver(*each, ours) for each in shared(self.motors.outputs)),
            *(second_source(*each) for each in shared([topics.STATE, topics.GAME, *self.vision_input.topics])),
            *(second_player(*each) for each in shared(topics.command(robot.name) for robot in self._hardware.driven)),
        ]
        return [*filter(None, faults), *self.game.vision.conflicts(time.monotonic())]

    def _check_connections(self) -> None:
        if not self.game.guard.armed:
            for fault in connection_faults(self.node, self.motors.topics, self.vision_input.topics, "network:=true"):
                self.node.warn_once(fault)

    def services(self) -> dict[str, Callable[[], str]]:
        return {name: partial(self._act, name, {}) for name in self._controls.buttons}

    def named_services(self) -> dict[str, Callable[[dict[str, Any]], Any]]:
        return {"award": partial(self._act, "award")}

    def reconfigure(self, changes: dict[str, Any]) -> None:
        refuse_unknown(changes, ["speed_cap"], "parameter")
        if changes and changes["speed_cap"] != self.game.guard.speed_cap:
            self._act("speed_cap", changes)

    def _act(self, action: Any, values: dict[str, Any]) -> str:
        try:
            return self._controls.act(action, values)
        finally:
            self._drive()

    def _may_arm(self) -> None:
        self._check_safety()
        if faults := self._hazards():
            latched = ["the emergency stop is latched"] * self.game.guard.latched
            raise BadInput("; ".join(latched + faults))

    def _prepare_to_arm(self) -> None:
        self._may_arm()
        self.node.update()

    def _hazards(self) -> list[str]:
        """What bars every robot from being armed."""
        return self._conflicts + self._interlock.missing

    def _report(self) -> dict[str, Any]:
        return report(self.game, self.node.match.teams, self._hazards(), time.monotonic())

    def _publish_health(self) -> None:
        self._diagnostics.publish(diagnostics(self.node, self.game, self._hazards(), time.monotonic()))
        if self.node.get_parameter("speed_cap").value != self.game.guard.speed_cap:  # The page has changed it.
            self.node.set_parameters([Parameter("speed_cap", value=self.game.guard.speed_cap)])

    def _release(self) -> str:
        self._interlock.release()
        return self.game.release()

    def _reset(self) -> str:
        self.node.new_match(seed=self.node.match.seed + 1)  # A new seed makes the players start afresh.
        return self.game.reset()

    def close(self) -> None:
        self._radios.halt(time.monotonic())
        self.motors.close()
        self._radios.close(time.monotonic())
        self.vision_input.close()
        self.console.close()
        if self._league:
            self._league.close()
            if self.game.seen.game.frame and not self.node.over:
                self._league.game.finish()
                stamp = frame_stamp(self.match.pitch, self.game.frame + 1)
                self.node.publish(Frame(stamp, self.game.seen, self.game.referee.events))
