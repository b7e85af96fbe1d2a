"""The simulator's node: it owns the clock, publishes each frame and carries out the robots' commands."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from rcl_interfaces.srv import SetParametersAtomically
from std_srvs.srv import Trigger

from soccer_brains.errors import BadInput
from soccer_brains.files.team_file import MAX_NAME, load_team
from soccer_brains.native import compiled
from soccer_brains.observation import Phase, Side
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import SECOND, Writer, frame_stamp
from soccer_bringup.messages.description import Description
from soccer_bringup.nodes.base import SoccerNode, blank, shared_pitch
from soccer_bringup.nodes.controls import Controls
from soccer_bringup.nodes.options import checked, refuse_unknown, result_path, write_result
from soccer_bringup.nodes.placement import place
from soccer_sim.simulator import Simulator, new_simulator, observe, result, step

BEAT = 0.5  # Seconds between repeats of a frame that is standing, for late joiners and lost messages.
PATIENCE = 10  # Repeats after which lock-step goes on without a robot. Longer than a player's for its teammates.
LINGER = 2  # Repeats of the last frame.
DEPTH = 100  # Frames kept for a slow recorder or viewer.


class SimulatorNode(SoccerNode):
    _match: Description
    _steps: int  # Frames still to play in a pause.
    _repeats: int  # Of this frame.
    _absent: set[str]  # Robots that have been without a player at some time.
    late: int  # Commands that missed their frame.

    def __init__(self, **arguments: Any) -> None:
        super().__init__("simulator", allow_undeclared_parameters=True, **arguments)  # So that `_change` refuses them.
        self.pitch = shared_pitch(self.option("pitch"))
        self.lockstep, self.paused = self.option("lockstep"), self.option("paused")
        self._wait, self._stays, self._force = self.option("wait"), self.option("stay"), self.option("force")
        self._result_file = result_path(self.option("result"), self._force)
        self._settings = {name: self.option(name, changes=True) for name in ("seed", "duration", "speed")}
        teams = {side: self.option(side, default="") for side in ("red", "blue")}
        self._names = [load_team(team).name if team else side for side, team in teams.items()]
        self._step, self._writer = self.physics(), Writer(blank, self.pitch)
        self._out = {topic: self.publisher(topic) for topic in (topics.MATCH, topics.RESULT, topics.CLOCK)}
        self._out |= {topic: self.publisher(topic, DEPTH) for topic in (topics.STATE, topics.GAME, topics.EVENTS)}
        self.controls = Controls(self, self.pitch)
        self._always = {self.listen(topics.team(side), partial(self._read_name, side)) for side in Side}
        self._always.add(self.listen(topics.PLACE_BALL, self._read_point))
        self._started = self._wait == 0
        self._offer_services()
        self.on_parameters(self._change)
        self.reset()
        self._pace = self.every(self.pitch.frame / self._settings["speed"], self._tick)
        self.every(BEAT, self._beat)

    def physics(self) -> Callable[[Simulator], None]:
        """What plays one frame."""
        play = compiled(step)
        play(new_simulator(self.pitch, 0, 1))  # The first call takes most of a frame.
        return play

    @property
    def over(self) -> bool:
        return self.simulator.scene.game.phase == Phase.FULL_TIME

    def _tick(self) -> None:
        if not self.lockstep or not any(robot.present for robot in self.controls.robots):
            self.collect()
            self._play_if_due()
            if self._pace.time_until_next_call() < self._pace.timer_period_ns / 2:
                self._pace.reset()  # It was held up. To catch up would leave the players no time to answer.

    def on_wake(self) -> None:
        """In lock-step, play on as soon as everyone has answered."""
        self.collect()
        if self.lockstep and not self._awaited():
            self._play_if_due()
        self._await_answers()

    def _awaited(self) -> list[Any]:
        return [robot for robot in self.controls.unanswered() if robot.present or not self._started]

    def _await_answers(self) -> None:
        """One robot is enough to wait on: the others' answers are collected with its own."""
        last = self._awaited()[-1:] if self.lockstep else []
        self.wake_on(self._always | {robot.subscription for robot in last})

    def _play_if_due(self) -> None:
        if not self._started and not self._awaited():
            self._started = True
            self.info(f"{self._names[0]} and {self._names[1]} are here")
        if self._started and not self.over and (not self.paused or self._steps):
            self._steps = max(self._steps - 1, 0)
            self._play_frame()

    def _play_frame(self) -> None:
        scene = self.simulator.scene
        self.late += len(self._awaited())
        for body, robot in zip(scene.bodies, self.controls.robots, strict=True):
            body.command = robot.command()
        self._absent.update(robot.name for robot in self.controls.robots if not robot.present)
        placements = scene.game.placements
        self._step(self.simulator)
        self._publish(frame_stamp(self.pitch, scene.game.frame), afresh=scene.game.placements != placements)
        if self.over:
            self._report()

    def _publish(self, stamp: int, afresh: bool) -> None:
        self.controls.begin_frame(stamp, afresh)
        self._repeats = -1
        if events := list(self.simulator.scene.events):
            self._out[topics.EVENTS].publish(self._writer.events(stamp, events))
        self._send_frame()
        self._await_answers()

    def _send_frame(self) -> None:
        """The state goes last, since it is what wakes the players."""
        stamp, seen = self.controls.now, self.simulator.observation
        self._out[topics.CLOCK].publish(self._writer.clock(stamp))
        self._out[topics.GAME].publish(self._writer.game(stamp, seen))
        self._out[topics.STATE].publish(self._writer.state(stamp, seen))

    def _beat(self) -> None:
        """Repeat a frame that is standing, and stop waiting for those who do not answer it."""
        self._repeats += 1
        if self._repeats == 0:
            return
        self.collect()
        self._send_frame()
        self.finished = self.over and self._repeats >= LINGER and not self._stays
        missing = self._awaited()
        names = ", ".join(robot.name for robot in missing)
        if self.count_publishers(topics.STATE.name) > 1:
            self.warn_once("another simulator is publishing on these topics: give each match its own namespace:=")
        if missing and not self._started and self._repeats * BEAT >= self._wait:
            self.warn_once(f"kicking off without {names}")
            self._started = True
        elif missing and not self._started and self._repeats == PATIENCE:
            self.info(f"waiting for {names}; the service resume kicks off without them")
        elif missing and self._started and self.lockstep and self._repeats >= PATIENCE and not self.over:
            self.info(f"no answer from {names} for {PATIENCE * BEAT:g} s: playing on, no longer repeatably")
            for robot in missing:
                robot.present = False
        self.on_wake()

    def _report(self) -> None:
        outcome = {"teams": self._names, "seed": self._match.seed, **result(self.simulator)}
        if self._absent:
            outcome["absent"] = sorted(self._absent)
        text, (red, blue) = json.dumps(outcome), outcome["score"]
        self._out[topics.RESULT].publish(self._writer.text(text))
        late = "" if self.lockstep else f", {self.late} late commands"
        self.info(f"full time: {self._names[0]} {red} - {blue} {self._names[1]} (trace {outcome['trace']}{late})")
        if self._result_file:
            self.info(f"result written to {write_result(self._result_file, text, self._force)}")
            self._force = False  # The next match must not replace this one's.

    def _describe(self) -> None:
        self._match = self._match._replace(teams=(self._names[0], self._names[1]))
        self._out[topics.MATCH].publish(self._writer.match(self._match))

    def _read_name(self, side: Side, message: Any) -> None:
        name = message.data[:MAX_NAME]
        if name != self._names[side]:
            if self._names[side] != side.name.lower():
                self.warn_once(f"a {side.name.lower()} player has joined for {name}, not {self._names[side]}")
            self._names[side] = name
            self._describe()

    def _read_point(self, message: Any) -> None:
        self.place({topics.BALL: [message.point.x, message.point.y]})

    def _change(self, changes: dict[str, Any]) -> None:
        """A new speed counts at once, and a new seed or duration from the next reset."""
        refuse_unknown(changes, self._settings, "parameter")
        self._settings |= {name: checked(name, given) for name, given in changes.items()}
        self._pace.timer_period_ns = round(self.pitch.frame / self._settings["speed"] * SECOND)
        self._pace.reset()

    def _offer_services(self) -> None:
        for name in ("pause", "resume", "step", "reset"):
            self.create_service(Trigger, name, partial(self._serve, getattr(self, name)))
        self.create_service(SetParametersAtomically, "place", self._serve_place)

    def _serve(self, action: Callable[[], None], _: Any, response: Any) -> Any:
        try:
            action()
            self.on_wake()
            response.success, response.message = True, f"frame {self.simulator.scene.game.frame}"
        except BadInput as error:
            response.message = str(error)
        return response

    def _serve_place(self, request: Any, response: Any) -> Any:
        try:
            self.place({each.name: list(each.value.double_array_value) for each in request.parameters})
            response.result.successful = True
        except BadInput as error:
            response.result.reason = str(error)
        return response

    def pause(self) -> None:
        self.paused, self._steps = True, 0

    def resume(self) -> None:
        """Play on, with the robots that are here."""
        self.paused, self._started = False, True

    def step(self) -> None:
        """Play one frame: at once, or in lock-step when the robots have answered."""
        if not self.paused or self.over:
            raise BadInput("the match is over" if self.over else "pause first")
        self._steps, self._started = self._steps + 1, True
        self._tick()

    def reset(self) -> None:
        """Back to kick-off, and time with it. A pause stays."""
        seed, duration = self._settings["seed"], self._settings["duration"]
        self.simulator = new_simulator(self.pitch, seed, duration)
        self._match = Description(("", ""), seed, duration, self.pitch, self.lockstep)
        self._steps, self.late, self._absent = 0, 0, set()
        self._describe()
        self._publish(frame_stamp(self.pitch, 0), afresh=True)

    def place(self, wanted: Mapping[str, Sequence[float]]) -> None:
        """The frame is published again, a nanosecond later, so that players see it as new."""
        scene = self.simulator.scene
        if scene.game.phase in (Phase.STOPPED, Phase.FULL_TIME):
            raise BadInput(
                f"place: {'the match is over' if self.over else 'play is stopped for one frame; step first'}"
            )
        place(scene, wanted)
        scene.events.count = 0
        observe(self.simulator)
        self._publish(self.controls.now + 1, afresh=True)
