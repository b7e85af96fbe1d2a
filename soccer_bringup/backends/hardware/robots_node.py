"""The node that stands in for the simulator when the robots are real."""

import json
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from std_srvs.srv import Trigger

from soccer_brains.errors import BadInput
from soccer_brains.files.team_file import MAX_NAME
from soccer_brains.observation import Side
from soccer_bringup.backends.hardware.file import Robot, load_hardware
from soccer_bringup.backends.hardware.interlock import Interlock
from soccer_bringup.backends.hardware.match import HardwareMatch
from soccer_bringup.backends.hardware.ros_io import Motors, Override, VisionInput, miswired
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import Writer, frame_stamp, read_command, stamp_of
from soccer_bringup.messages.description import Description
from soccer_bringup.messages.topics import Topic
from soccer_bringup.nodes.base import SoccerNode, blank
from soccer_bringup.nodes.publisher_conflicts import second_driver, second_player, second_source

STATUS = Topic("status", topics.TEXT, latched=True)
DEPTH = 100  # Frames kept for a slow recorder or viewer.
ROUNDS = 0.1  # Seconds between looks at the buttons and at who is on the topics.
DISCOVERY = 5.0  # Seconds between looks for a topic with nobody at its other end.
LINGER = 1.0  # After full time, for the players and the viewer to hear of it.


class RobotsNode(SoccerNode):
    """It runs no brain and loads no team, so that no fault of theirs can reach the guard."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__("robots", **arguments)
        hardware, duration = load_hardware(self.option("hardware")), self.option("duration")
        self.pitch, self._stays = hardware.pitch, self.option("stay")
        self._out = {topic: self.publisher(topic) for topic in (topics.MATCH, topics.RESULT, STATUS)}
        self._out |= {topic: self.publisher(topic, DEPTH) for topic in (topics.STATE, topics.GAME, topics.EVENTS)}
        self._writer, self._match = Writer(blank, self.pitch), Description(("red", "blue"), 0, duration, self.pitch)
        self.venue = HardwareMatch(hardware, duration, self._announce, self._warn)
        self.eyes, self.motors = VisionInput(self, hardware, self.venue.sight), Motors(self, hardware, hardware.driven)
        self._interlock, self._override = Interlock(self, hardware, self._trip), Override(self, self.motors)
        self._ended: float | None = None
        self._rivals: list[str] = []
        self._commands = {robot.index: topics.command(robot.name) for robot in hardware.driven}
        self._always = {
            *self.eyes.subscriptions,
            *self._interlock.subscriptions,
            *(self.listen(topic, partial(self._read_command, index)) for index, topic in self._commands.items()),
        }
        self.wake_on(self._always)
        drives = {self.resolve_topic_name(topic.name) for topic in self.motors.topics}
        for robot in hardware.driven:
            for topic in topics.by_hand(robot.name):
                if self.resolve_topic_name(topic.name) not in drives:
                    self.listen(topic, partial(self._read_twist, robot, topic), reliable=False)
        for side in Side:
            self.listen(topics.team(side), partial(self._read_name, side))
        self._offer_services()
        self._describe()
        self._announce(f"disarmed, and capped at {hardware.speed_cap:g} m/s; {self.venue.advice}")
        self.every(self.pitch.frame, self._tick)
        self.every(ROUNDS, self._make_rounds)
        self.every(DISCOVERY, self._check_wiring)

    def _tick(self) -> None:
        self.collect()
        self.eyes.look()
        now = time.monotonic()
        events = self.venue.tick(now)
        self._drive()
        if events is not None:
            stamp = frame_stamp(self.pitch, self.venue.frame)
            if events:
                self._out[topics.EVENTS].publish(self._writer.events(stamp, events))
            self._out[topics.GAME].publish(self._writer.game(stamp, self.venue.seen))
            self._out[topics.STATE].publish(self._writer.state(stamp, self.venue.seen))
        if self.venue.officials.over and self._ended is None:
            self._ended = now
            self._out[topics.RESULT].publish(
                self._writer.text(json.dumps({"teams": self._match.teams, **self.venue.officials.result()}))
            )
        self.finished = self._ended is not None and now - self._ended > LINGER and not self._stays

    def on_wake(self) -> None:
        self.collect()
        self._drive()

    def _drive(self) -> None:
        self.eyes.look()
        self.motors.send(self.venue.commands(time.monotonic()))
        self._override.on = not self.venue.guard.armed
        self.wake_on(self._always | self._override.subscriptions if self._override.on else self._always)

    def _read_command(self, index: int, message: Any) -> None:
        stamp = stamp_of(message)
        frame = stamp // frame_stamp(self.pitch, 0) - 1 if stamp else self.venue.frame
        if frame > self.venue.frame:
            raise BadInput("its stamp is not of this match; give that of the state, or zero")
        self.venue.guard.want(index, None, self.venue.time_of(frame))  # A bad command halts the robot.
        self.venue.guard.want(index, read_command(message), self.venue.time_of(frame))

    def _read_twist(self, robot: Robot, topic: Topic, message: Any) -> None:
        """A `cmd_vel` that a robot listens to may carry our own commands, passed on by a multiplexer."""
        if topic != topics.teleop(robot.name) and self.count_subscribers(topic.name) > 1:
            raise BadInput(f"another node listens to it too; drive by hand on {topics.teleop(robot.name).name}")
        self.venue.teleops[robot.index].hear(message, time.monotonic())

    def _trip(self, cause: str) -> None:
        if not self.venue.guard.latched:
            self._announce(f"{self._emergency_stop()} ({cause})")

    def _emergency_stop(self) -> str:
        text = self.venue.emergency_stop()
        self.motors.halt()
        self._interlock.latch()
        return text

    def _read_name(self, side: Side, message: Any) -> None:
        red, blue = (message.data[:MAX_NAME] if each == side else self._match.teams[each] for each in Side)
        self._describe(teams=(red, blue))

    def _describe(self, **changes: Any) -> None:
        self._match = self._match._replace(**changes)
        self._out[topics.MATCH].publish(self._writer.match(self._match))

    def _announce(self, text: str) -> None:
        self.info(text)
        self._out[STATUS].publish(self._writer.text(text))

    def _warn(self, text: str) -> None:
        self.get_logger().warning(text)

    def _make_rounds(self) -> None:
        self.collect()
        self._interlock.watch()
        known, self._rivals = self._rivals, self._find_rivals()
        if self._rivals and self.venue.guard.armed:
            self._announce(f"{'; '.join(self._rivals)}, so {self.venue.stop()}")
            self._drive()
        for fault in self._rivals:
            if fault not in known:
                self._warn(fault)

    def _find_rivals(self) -> list[str]:
        ours = self.get_fully_qualified_name(), f"{self.get_namespace().rstrip('/')}/brake"

        def shared(candidates: Iterable[Topic]) -> list[tuple[str, list[str]]]:
            return [self.publishers_of(topic) for topic in candidates if self.count_publishers(topic.name) > 1]

        faults = [
            *(second_driver(*each, ours) for each in shared(self.motors.outputs)),
            *(second_source(*each) for each in shared([topics.STATE, topics.GAME, *self.eyes.topics])),
            *(second_player(*each) for each in shared(self._commands.values())),
        ]
        return list(filter(None, faults))

    def _check_wiring(self) -> None:
        if not self.venue.guard.armed:
            for fault in miswired(self, self.motors.topics, self.eyes.topics, "network:=true"):
                self.warn_once(fault)

    def _offer_services(self) -> None:
        venue = self.venue
        actions: dict[str, Callable[[], str]] = {
            "start": partial(self._arm, venue.start),
            "play_on": partial(self._arm, venue.play_on),
            "stop": venue.stop,
            "emergency_stop": self._emergency_stop,
            "release": self._release,
            "goal_red": partial(venue.goal, Side.RED),
            "goal_blue": partial(venue.goal, Side.BLUE),
            "cancel_goal": venue.cancel_goal,
            "reset": self._reset,
        }
        for name, action in actions.items():
            self.create_service(Trigger, name, partial(self._serve, action))

    def _serve(self, action: Callable[[], str], _: Any, response: Any) -> Any:
        try:
            response.success, response.message = True, action()
            self._announce(response.message)
        except BadInput as error:
            response.message = str(error)
        self._drive()
        return response

    def _arm(self, begin: Callable[[float], str]) -> str:
        self._make_rounds()
        if faults := self._rivals + self._interlock.missing:
            latched = ["the emergency stop is latched"] * self.venue.guard.latched
            raise BadInput("; ".join(latched + faults))
        self._tick()
        return begin(time.monotonic())

    def _release(self) -> str:
        self._interlock.release()
        return self.venue.release()

    def _reset(self) -> str:
        self._ended = None
        self._describe(seed=self._match.seed + 1)  # Players start afresh with a new seed.
        return self.venue.reset()

    def close(self) -> None:
        self.motors.close()
        self.eyes.close()
        super().close()
