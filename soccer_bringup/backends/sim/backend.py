"""The back end of the light simulator. It owns the clock, so it can pause, and wait for the players."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib.util import find_spec
from typing import Any

from soccer_brains.errors import BadInput
from soccer_brains.files.senses_file import load_senses
from soccer_brains.files.team_file import load_team
from soccer_brains.native import compiled
from soccer_brains.observation import Command, Phase
from soccer_bringup.backends.sim import arranging
from soccer_bringup.backends.sim.controls import Control, Controls
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import SECOND, frame_stamp
from soccer_bringup.messages.description import Description
from soccer_bringup.nodes.base import shared_pitch
from soccer_bringup.nodes.match import Backend, Frame, MatchNode
from soccer_bringup.nodes.options import checked, refuse_unknown
from soccer_bringup.nodes.placement import checked_game, checked_set_piece
from soccer_sim.simulator import Simulator, new_simulator, observe, result, step

REPEAT_PERIOD = 0.5  # Seconds between repeats of the current frame, for late joiners and lost messages.
MAX_REPEATS = 10  # Lock-step then goes on without a robot. This is longer than a player waits for its teammates.


class SimBackend(Backend):
    node_name = "simulator"
    publishes_clock = can_place = True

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
        self._steps = 0  # Frames still to play in a pause,
        self._after_steps: list[Callable[[bool], None]] = []  # and who is told whether they all were.

    def _physics(self) -> Callable[[Simulator], None]:
        """Give the function that plays one frame."""
        play = compiled(step)
        play(new_simulator(self.pitch, 0, 1, self._teams))  # The first call takes most of a frame.
        return play

    def start(self) -> None:
        self._begin_match()
        self._timer = self.node.every(self.pitch.frame / self._settings["speed"], self._tick)
        self.node.every(REPEAT_PERIOD, self._repeat)
        if find_spec("simulation_interfaces"):
            from soccer_bringup.backends.sim.standard_services import StandardServices

            StandardServices(self)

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
        if not self._steps or scene.game.phase == Phase.FULL_TIME:
            self._end_steps()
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
        self.paused = True
        self._end_steps()

    def resume(self) -> None:
        """Play on, with the robots that are here."""
        self.paused, self._started = False, True

    def step(self, frames: int = 1, done: Callable[[bool], None] = lambda _: None) -> None:
        """Play that many frames: the first at once, or in lock-step each when the robots have answered."""
        if not self.paused or self.node.over:
            raise BadInput("the match is over" if self.node.over else "pause first")
        self._steps, self._started = self._steps + frames, True
        self._after_steps.append(done)
        if self._steps:
            self._timer.reset()  # The players get a whole frame's time before the second step.
            self._tick()
        else:
            self._end_steps()

    def _end_steps(self) -> None:
        while self._after_steps:
            self._after_steps.pop()(not self._steps)
        self._steps = 0

    def reset(self) -> None:
        """Go back to kick-off, and take the clock back too. A paused match stays paused."""
        self.node.new_match(seed=self._settings["seed"], duration=self._settings["duration"])
        self._begin_match()

    def _begin_match(self) -> None:
        match = self.node.match
        self.simulator = new_simulator(self.pitch, match.seed, match.duration, self._teams, self._senses)
        self.late, self._absent = 0, set()
        self._end_steps()
        self.node.publish(self._new_frame(frame_stamp(self.pitch, 0), placed=True))

    def named_services(self) -> dict[str, Callable[[dict[str, Any]], None]]:
        return {"award": self._award, "set_game": self._set_game}

    def place(self, poses: Mapping[str, Sequence[float]]) -> None:
        self.arrange("place", partial(arranging.place_bodies, self.simulator.scene, poses), in_stoppage=False)

    def _award(self, wanted: dict[str, Any]) -> None:
        self.arrange("award", partial(arranging.set_out, self.simulator, *checked_set_piece(self.pitch, wanted)))

    def _set_game(self, wanted: dict[str, Any]) -> None:
        self.arrange("set_game", partial(arranging.set_game, self.simulator, checked_game(wanted)))

    def arrange(self, service: str, change: Callable[[], None], in_stoppage: bool = True) -> None:
        """Change the scene between frames. The frame is published again a nanosecond later, so that it is new."""
        scene = self.simulator.scene
        if self.node.over:
            raise BadInput(f"{service}: the match is over")
        if scene.game.phase == Phase.STOPPED and not in_stoppage:
            raise BadInput(f"{service}: play is stopped for one frame; step first")
        frame, scene.events.count = scene.game.frame, 0
        change()
        observe(self.simulator)
        if scene.game.frame < frame:
            self.node.new_match()  # The players then take the older stamp for a jump, and not for a stray frame.
        stamp = self.controls.now + 1 if scene.game.frame == frame else frame_stamp(self.pitch, scene.game.frame)
        self.node.publish(self._new_frame(stamp, placed=True))
