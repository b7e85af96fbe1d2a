"""The back end of the light simulator. It owns the clock, so it can pause, and wait for the players."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from soccer_brains.errors import BadInput
from soccer_brains.files.senses_file import load_senses
from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import Vec
from soccer_brains.native import compiled
from soccer_brains.observation import Command, Phase, robot_names
from soccer_bringup.backends.sim.controls import Control, Controls
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import SECOND, frame_stamp
from soccer_bringup.messages.description import Description
from soccer_bringup.nodes.base import shared_pitch
from soccer_bringup.nodes.match import Backend, Frame, MatchNode
from soccer_bringup.nodes.options import checked, refuse_unknown
from soccer_sim.physics.scene import place_ball, place_robot
from soccer_sim.rules.referee import play_on
from soccer_sim.simulator import Simulator, new_simulator, observe, result, step

REPEAT_PERIOD = 0.5  # Seconds between repeats of the current frame, for late joiners and lost messages.
MAX_REPEATS = 10  # Lock-step then goes on without a robot. This is longer than a player waits for its teammates.


class SimBackend(Backend):
    node_name = "simulator"
    publishes_clock = can_place = True

    _steps: int  # Frames still to play in a pause.
    _repeats: int  # How often the current frame has been repeated.
    _absent: set[str]  # Robots that have been without a player at some time.
    late: int  # Commands that missed their frame.

    def __init__(self, node: MatchNode) -> None:
        super().__init__(node)
        self.pitch, self.lockstep = shared_pitch(node.option("pitch")), node.option("lockstep")
        self._senses = load_senses(node.option("senses"), self.pitch)
        self.paused, self._wait = node.option("paused"), node.option("wait")
        self._settings = {name: node.option(name, changes=True) for name in ("seed", "duration", "speed")}
        names = {side: node.option(side, default="") for side in ("red", "blue")}
        self._teams = [load_team(name) if name else None for name in names.values()]
        red, blue = (team.name if team else side for side, team in zip(names, self._teams, strict=True))
        seed, duration = self._settings["seed"], self._settings["duration"]
        self.match = Description((red, blue), seed, duration, self.pitch, self.lockstep)
        self.driven = range(2 * self.pitch.players)
        self._step = self._physics()
        self.controls = Controls(node, self.pitch)
        self._started = self._wait == 0

    def _physics(self) -> Callable[[Simulator], None]:
        """Give the function that plays one frame."""
        play = compiled(step)
        play(new_simulator(self.pitch, 0, 1, self._teams))  # The first call takes most of a frame.
        return play

    def start(self) -> None:
        self._begin_match()
        self._timer = self.node.every(self.pitch.frame / self._settings["speed"], self._tick)
        self.node.every(REPEAT_PERIOD, self._repeat)

    def _tick(self) -> None:
        if not self.lockstep or not any(robot.present for robot in self.controls.robots):
            self.node.update()
            if self._timer.time_until_next_call() < self._timer.timer_period_ns / 2:
                self._timer.reset()  # The tick was late. Catching up would leave the players no time to answer.

    def on_wake(self) -> None:
        """In lock-step, play on as soon as every player has answered."""
        if self.lockstep and not self._awaited() and (frame := self.observe()):
            self.node.publish(frame)
        self._await_answers()

    def _awaited(self) -> list[Control]:
        return [robot for robot in self.controls.unanswered() if robot.present or not self._started]

    def _await_answers(self) -> None:
        """It is enough to wake for one robot, since the others' answers are read along with its own."""
        last = self._awaited()[-1:] if self.lockstep else []
        self.node.wake_for(self.node.commands[robot.index] for robot in last)

    def apply(self, robot: int, command: Command | None, stamp: int) -> None:
        self.controls.apply(robot, command, stamp)

    def observe(self) -> Frame | None:
        if not self._started and not self._awaited():
            self._started = True
            self.node.info(f"{' and '.join(self.node.match.teams)} are here")
        if not self._started or self.node.over or (self.paused and not self._steps):
            return None
        self._steps = max(self._steps - 1, 0)
        scene = self.simulator.scene
        self.late += len(self._awaited())
        for body, robot in zip(scene.bodies, self.controls.robots, strict=True):
            body.command = robot.command()
        self._absent.update(robot.name for robot in self.controls.robots if not robot.present)
        placements = scene.game.placements
        self._step(self.simulator)
        return self._new_frame(frame_stamp(self.pitch, scene.game.frame), placed=scene.game.placements != placements)

    def _new_frame(self, stamp: int, placed: bool) -> Frame:
        self.controls.begin_frame(stamp, placed)
        self._repeats = -1
        self._await_answers()
        return Frame(stamp, self.simulator.observation, list(self.simulator.scene.events))

    def _repeat(self) -> None:
        """Publish the current frame again if time is standing, and stop waiting for robots that do not answer it."""
        self._repeats += 1
        if self._repeats == 0:
            return
        node = self.node
        node.collect()
        node.publish(node.frame._replace(events=()))
        missing = self._awaited()
        names = ", ".join(robot.name for robot in missing)
        if node.count_publishers(topics.STATE.name) > 1:
            node.warn_once("another simulator is publishing on these topics: give each match its own namespace:=")
        if missing and not self._started and self._repeats * REPEAT_PERIOD >= self._wait:
            node.warn_once(f"kicking off without {names}")
            self._started = True
        elif missing and not self._started and self._repeats == MAX_REPEATS:
            node.info(f"waiting for {names}; the service resume kicks off without them")
        elif missing and self._started and self.lockstep and self._repeats >= MAX_REPEATS and not node.over:
            node.info(f"no answer from {names} for {MAX_REPEATS * REPEAT_PERIOD:g} s: playing on, no longer repeatably")
            for robot in missing:
                robot.present = False
        node.on_wake()

    def result(self) -> dict[str, Any]:
        absent = {"absent": sorted(self._absent)} if self._absent else {}
        return {"seed": self.node.match.seed, **result(self.simulator), **absent}

    def summary(self) -> str:
        late = "" if self.lockstep else f", {self.late} late commands"
        return f"(trace {result(self.simulator)['trace']}{late})"

    def reconfigure(self, changes: dict[str, Any]) -> None:
        """A new speed applies at once, and a new seed or duration from the next reset."""
        refuse_unknown(changes, self._settings, "parameter")
        self._settings |= {name: checked(name, given) for name, given in changes.items()}
        self._timer.timer_period_ns = round(self.pitch.frame / self._settings["speed"] * SECOND)
        self._timer.reset()

    def services(self) -> dict[str, Callable[[], str]]:
        return {name: partial(self._serve, getattr(self, name)) for name in ("pause", "resume", "step", "reset")}

    def _serve(self, action: Callable[[], None]) -> str:
        action()
        self.node.on_wake()
        return f"frame {self.simulator.scene.game.frame}"

    def pause(self) -> None:
        self.paused, self._steps = True, 0

    def resume(self) -> None:
        """Play on, with the robots that are here."""
        self.paused, self._started = False, True

    def step(self) -> None:
        """Play one frame: at once, or in lock-step when the robots have answered."""
        if not self.paused or self.node.over:
            raise BadInput("the match is over" if self.node.over else "pause first")
        self._steps, self._started = self._steps + 1, True
        self._tick()

    def reset(self) -> None:
        """Go back to kick-off, and take the clock back too. A paused match stays paused."""
        self.node.new_match(seed=self._settings["seed"], duration=self._settings["duration"])
        self._begin_match()

    def _begin_match(self) -> None:
        match = self.node.match
        self.simulator = new_simulator(self.pitch, match.seed, match.duration, self._teams, self._senses)
        self._steps, self.late, self._absent = 0, 0, set()
        self.node.publish(self._new_frame(frame_stamp(self.pitch, 0), placed=True))

    def place(self, poses: Mapping[str, Sequence[float]]) -> None:
        """Placing the ball ends a set piece. The frame is published again a nanosecond later, so that it is new."""
        scene = self.simulator.scene
        if scene.game.phase in (Phase.STOPPED, Phase.FULL_TIME):
            cause = "the match is over" if self.node.over else "play is stopped for one frame; step first"
            raise BadInput(f"place: {cause}")
        for name, (x, y, third) in poses.items():
            if name == topics.BALL:
                place_ball(scene, Vec(x, y), third)
                play_on(scene)
            else:
                place_robot(scene, scene.bodies[robot_names(self.pitch.players).index(name)], Vec(x, y), third)
        scene.events.count = 0
        observe(self.simulator)
        self.node.publish(self._new_frame(self.controls.now + 1, placed=True))
