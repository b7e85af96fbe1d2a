"""Scenarios in which ROS nodes drive some of the robots, in lock-step. The scenario takes the simulator's place."""

import os
import secrets
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Any, NoReturn
from unittest.mock import patch

import rclpy
from rclpy.executors import SingleThreadedExecutor

from soccer_brains.intent import Action, Intent
from soccer_brains.observation import Command, Side, robot_name
from soccer_brains.world import new_world
from soccer_bringup.backends.sim.backend import REPEAT_PERIOD
from soccer_bringup.backends.sim.controls import Controls
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import frame_stamp
from soccer_bringup.messages.description import Description
from soccer_bringup.messages.signal_buffer import SIGNAL_DEPTH, SignalBuffer
from soccer_bringup.nodes.base import SoccerNode
from soccer_bringup.nodes.discovery import local_environment
from soccer_bringup.nodes.frame_topics import Frame, FrameTopics
from soccer_bringup.nodes.options import checked
from soccer_bringup.nodes.shutdown import GRACE
from soccer_sim.scenario import Scenario

LIVE = Intent(Action.DRIVE, "driven by a node")


class ScenarioNode(SoccerNode):
    """Keeps its last warning, since what the simulator would only warn of, such as a NaN command, fails a test."""

    warning = ""

    def warn_once(self, text: str, about: str = "") -> None:
        self.warning = text


class LiveScenario(Scenario):
    """A `Scenario` whose `live` robots get their commands over ROS, on this machine only. Use it in a `with`.

    `start` is the command line of their program, which is run in the scenario's namespace and ended with it.
    Without one, give the `namespace` in which they already run. A frame may wait `patience` seconds for them.
    """

    def __init__(
        self,
        *teams: Any,
        live: Sequence[str],
        start: Sequence[Any] = (),
        namespace: str | None = None,
        patience: float = 120.0,
        **options: Any,
    ) -> None:
        super().__init__(*teams, **options)
        self.namespace = checked("namespace", f"scenario_{secrets.token_hex(4)}" if namespace is None else namespace)
        self._live = {self.robot(name).index for name in live}
        self._overruled: set[int] = set()
        self._patience, self._program = patience, None
        for index in self._live:
            super()._order(self.names[index], LIVE, Command())
        with ExitStack() as self._cleanup:  # Undone at once if the program cannot be started.
            self._connect()
            if start:
                self._program = self._start(start)
            self._cleanup = self._cleanup.pop_all()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a live scenario cannot be copied: some of its robots are played by outside programs")

    def close(self) -> None:
        self._cleanup.close()

    def __exit__(self, *failure: Any) -> None:
        with self._cleanup:
            super().__exit__(*failure)

    def _connect(self) -> None:
        context, match = rclpy.Context(), self.match
        with patch.dict(os.environ, local_environment()):  # Read when the context and its first node are made.
            context.init(args=[])
            self._cleanup.callback(context.try_shutdown)
            self._node = node = ScenarioNode("scenario", context=context, namespace=self.namespace)
        self._cleanup.callback(node.destroy_node)
        self._executor = SingleThreadedExecutor(context=context)
        self._cleanup.callback(self._executor.shutdown)
        self._executor.add_node(node)
        self._controls = Controls(node, self.pitch)
        self._frames = FrameTopics(node, self.pitch, range(len(self.names)), self._controls.apply, clock=True)
        self._writer = self._frames.writer
        self._bridges = {side: SignalBridge(node, self, side) for side in Side if self._shirts(side)}
        commands = [self._frames.commands[index] for index in self._live]
        node.wake_on({*commands, *(bridge.subscription for bridge in self._bridges.values())})
        red, blue = (team.name for team in match.teams)
        description = Description((red, blue), match.seed, match.duration, self.pitch, lockstep=True)
        node.publisher(topics.MATCH).publish(self._writer.match(description))

    def _start(self, command: Sequence[Any]) -> subprocess.Popen:
        program = subprocess.Popen(
            [*map(str, command), "--ros-args", "-r", f"__ns:=/{self.namespace}"],
            env=os.environ | local_environment(),
            start_new_session=True,  # So that it can be ended with its children: `ros2 run` has one.
        )
        self._cleanup.callback(_end, program)
        return program

    def _shirts(self, side: Side) -> list[int]:
        return [body.shirt for body in self.scene.bodies if body.side == side and body.index in self._live]

    def _order(self, robot: str, intent: Intent, command: Command) -> None:
        self._overruled.add(self.robot(robot).index)
        super()._order(robot, intent, command)

    def _advance(self) -> None:
        __tracebackhide__ = True
        stamp = frame_stamp(self.pitch, self.scene.game.frame)
        self._controls.begin_frame(stamp, placed=True)
        self._await_answers(Frame(stamp, self.match.simulator.observation, list(self.scene.events)))
        for index in self._live - self._overruled:
            super()._order(self.names[index], LIVE, self._controls.robots[index].command())
        super()._advance()
        for bridge in self._bridges.values():
            bridge.exchange(stamp)

    def _await_answers(self, frame: Frame) -> None:
        """Send the frame, and repeat it periodically, since a node may not have started yet."""
        __tracebackhide__ = True
        began = due = time.monotonic()
        while missing := self._missing(frame.stamp):
            if self._program and self._program.poll() is not None:
                self._fail(f"the program of {missing} ended with status {self._program.returncode}")
            if time.monotonic() > began + self._patience:
                self._fail(f"no answer from {missing} in /{self.namespace} for {self._patience:g} s")
            if time.monotonic() >= due:
                self._frames.publish(frame)
                due, frame = time.monotonic() + REPEAT_PERIOD, frame._replace(events=())
            self._executor.spin_once(timeout_sec=REPEAT_PERIOD)
            self._node.collect()
            if self._node.warning:
                self._fail(self._node.warning)

    def _missing(self, stamp: int) -> str:
        silent = [self.names[index] for index in sorted(self._live) if self._controls.robots[index].answered != stamp]
        return ", ".join(silent or [name for bridge in self._bridges.values() for name in bridge.pending(stamp)])


class SignalBridge:
    """Carries signals between a side's live players and those in this process."""

    def __init__(self, node: SoccerNode, scenario: LiveScenario, side: Side) -> None:
        pitch, self._topic = scenario.pitch, topics.signals(side)
        self._node, self._side, self._squad = node, side, scenario.match.squads[side]
        self._shirts, self._received = scenario._shirts(side), new_world(pitch, side)
        self._writer, self._buffer = scenario._writer, SignalBuffer("", side, pitch.players, coached=False)
        self.subscription = node.listen(self._topic, self._buffer.receive, 2 * SIGNAL_DEPTH * (pitch.players + 1))
        self._publisher = node.publisher(self._topic, SIGNAL_DEPTH * (pitch.players + 1))
        self._send_orders(1)  # Players wait to hear of their coach before they kick off.

    def pending(self, stamp: int) -> list[str]:
        """The live players whose signals have not arrived. A node need not publish any."""
        names = [robot_name(self._side, shirt) for shirt in self._shirts]
        silent = [name for name in self._buffer.pending(stamp) if name in names]
        publishers = self._node.count_publishers(self._topic.name) - 1
        return silent if len(names) - len(silent) < publishers else []

    def exchange(self, stamp: int) -> None:
        world = self._squad.world
        self._buffer.update_world(self._received, stamp + 1)
        for shirt, own in enumerate(world.signals):
            if shirt in self._shirts:
                world.signals[shirt] = self._received.signals[shirt]
            else:
                self._publisher.publish(self._writer.signal(stamp, robot_name(self._side, shirt), own))
        self._send_orders(stamp)

    def _send_orders(self, stamp: int) -> None:
        if self._squad.coached:
            self._publisher.publish(self._writer.signal(stamp, topics.coach_name(self._side), self._squad.world.coach))


def _end(program: subprocess.Popen) -> None:
    for stop in (signal.SIGINT, signal.SIGKILL):
        with suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(program.pid, stop)
            program.wait(GRACE)
            return
