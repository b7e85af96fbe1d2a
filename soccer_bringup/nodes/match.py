"""The match node, and the `Backend` interface that connects it to simulated or real bodies."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from rcl_interfaces.srv import SetParametersAtomically
from std_srvs.srv import Trigger

from soccer_brains.errors import BadInput
from soccer_brains.files.team_file import MAX_NAME
from soccer_brains.observation import Command, Phase, Side
from soccer_bringup.messages import topics
from soccer_bringup.messages.description import Description
from soccer_bringup.nodes.base import SoccerNode
from soccer_bringup.nodes.frame_topics import Frame, FrameTopics
from soccer_bringup.nodes.options import refuse_unknown
from soccer_bringup.nodes.outputs import ResultFile
from soccer_bringup.nodes.placement import checked_poses

LINGER = 1.5  # Seconds that the node stays after full time, so that the players and the viewer receive it.


class Backend(ABC):
    """One kind of body. `__init__` reads the node's parameters and sets `match` and `driven`.

    Any method may raise BadInput to refuse a request.
    """

    node_name: str
    publishes_clock = False
    can_place = False
    match: Description  # The first match. The node keeps the current one.
    driven: Sequence[int]  # The robots that take commands, by their index in an observation.

    def __init__(self, node: "MatchNode") -> None:
        self.node = node

    def start(self) -> None:
        """Start calling `node.update`. The node's topics exist from here on."""
        self.node.every(self.match.pitch.frame, self.node.update)

    @abstractmethod
    def observe(self) -> Frame | None:
        """Give the next frame, or None if there is no new one. A frame at full time ends the match."""

    @abstractmethod
    def apply(self, robot: int, command: Command | None, stamp: int) -> None:
        """Take a player's answer to the frame with that stamp. None is an unreadable command: halt the robot."""

    def place(self, poses: Mapping[str, Sequence[float]]) -> None:
        """Put the ball at (x, y, height) and robots at (x, y, heading), by name. It is called only if `can_place`."""
        raise NotImplementedError

    def services(self) -> Mapping[str, Callable[[], str]]:
        """The Trigger services by name. Each callback gives the text of its response."""
        return {}

    def named_services(self) -> Mapping[str, Callable[[dict[str, Any]], None]]:
        """The services that take named values, by name. Each value is a text, a number or a list of numbers."""
        return {}

    def on_wake(self) -> None:  # noqa: B027
        """React to a message on a subscription that was passed to `node.wake_for`."""

    def reconfigure(self, changes: dict[str, Any]) -> None:
        """Take new values of parameters."""
        refuse_unknown(changes, (), "parameter")

    def result(self) -> dict[str, Any]:
        """The result at full time, without the teams' names."""
        game = self.node.frame.observation.game
        return {"score": [game.red_goals, game.blue_goals], "frames": game.frame}

    def summary(self) -> str:
        """Text to log after the final score."""
        return ""

    def close(self) -> None:  # noqa: B027
        """Halt the robots and release what the back end holds."""


class MatchNode(SoccerNode):
    """Publishes a back end's frames, description and result, and passes it the commands and service calls."""

    frame: Frame  # The last one published.

    def __init__(self, kind: type[Backend], **arguments: Any) -> None:
        super().__init__(kind.node_name, allow_undeclared_parameters=True, **arguments)  # `reconfigure` refuses them.
        self.result_file, self._stays = ResultFile(self.option("result"), self.option("force")), self.option("stay")
        self.over = False
        self.backend = backend = kind(self)
        self.match, self.pitch = backend.match, backend.match.pitch
        self._out = {topic: self.publisher(topic) for topic in (topics.MATCH, topics.RESULT)}
        self._frames = FrameTopics(self, self.pitch, backend.driven, backend.apply, backend.publishes_clock)
        self.writer, self.commands = self._frames.writer, self._frames.commands
        self._always = {self.listen(topics.team(side), partial(self._on_team_name, side)) for side in Side}
        if backend.can_place:
            self._always.add(self.listen(topics.PLACE_BALL, self._on_place_ball))
            self.create_service(SetParametersAtomically, "place", partial(_serve_named, self._place))
        for name, serve in backend.named_services().items():
            self.create_service(SetParametersAtomically, name, partial(_serve_named, serve))
        self.wake_for(())
        for name, callback in backend.services().items():
            self.create_service(Trigger, name, partial(_serve_trigger, callback))
        self._linger = self.every(LINGER, self._finish)
        self.new_match()
        backend.start()
        self.on_parameters(backend.reconfigure)

    def wake_for(self, subscriptions: Iterable[Any]) -> None:
        """Choose the subscriptions that call the back end's `on_wake`. The others are read at the next update."""
        self.wake_on(self._always.union(subscriptions))

    def on_wake(self) -> None:
        self.collect()
        self.backend.on_wake()

    def update(self) -> None:
        """Read the messages that have come, and publish the back end's next frame if it has one."""
        self.collect()
        if frame := self.backend.observe():
            self.publish(frame)

    def publish(self, frame: Frame) -> None:
        self.frame = frame
        self._frames.publish(frame)
        if frame.observation.game.phase == Phase.FULL_TIME and not self.over:
            self.over = True
            self._linger.reset()
            self._report()

    def new_match(self, **changes: Any) -> None:
        """Announce a match, with those changes to its description."""
        self.over = False
        self._linger.cancel()
        self._describe(**changes)

    def _describe(self, **changes: Any) -> None:
        self.match = self.match._replace(**changes)
        self._out[topics.MATCH].publish(self.writer.match(self.match))

    def _report(self) -> None:
        teams, result = self.match.teams, self.backend.result()
        text, (red, blue) = json.dumps({"teams": teams, **result}), result["score"]
        self._out[topics.RESULT].publish(self.writer.text(text))
        self.info(f"full time: {teams[0]} {red} - {blue} {teams[1]} {self.backend.summary()}".rstrip())
        if self.result_file.path:
            self.info(f"result written to {self.result_file.write(text)}")

    def _finish(self) -> None:
        self._linger.cancel()
        self.finished |= not self._stays

    def _on_team_name(self, side: Side, message: Any) -> None:
        name, teams = message.data[:MAX_NAME], list(self.match.teams)
        if name != teams[side]:
            if teams[side] != side.name.lower():
                self.warn_once(f"a {side.name.lower()} player has joined for {name}, not {teams[side]}")
            teams[side] = name
            self._describe(teams=tuple(teams))

    def _on_place_ball(self, message: Any) -> None:
        self._place({topics.BALL: [message.point.x, message.point.y]})

    def _place(self, wanted: Mapping[str, Any]) -> None:
        self.backend.place(checked_poses(self.pitch, wanted))

    def close(self) -> None:
        self.backend.close()
        super().close()


def _serve_trigger(callback: Callable[[], str], _: Any, response: Any) -> Any:
    try:
        response.success, response.message = True, callback()
    except BadInput as error:
        response.message = str(error)
    return response


def _serve_named(callback: Callable[[dict[str, Any]], None], request: Any, response: Any) -> Any:
    try:
        callback({each.name: _filled_field(each.value) for each in request.parameters})
        response.result.successful = True
    except BadInput as error:
        response.result.reason = str(error)
    return response


def _filled_field(value: Any) -> Any:
    """The `type` of a parameter's value is not read, so that a command line may leave it out."""
    rows = list(value.double_array_value) or list(value.integer_array_value) or list(value.string_array_value)
    return rows or value.string_value or value.bool_value or value.double_value or value.integer_value
