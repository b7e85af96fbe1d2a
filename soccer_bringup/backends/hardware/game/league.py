"""A match on a real pitch that the VSSS league's referee program runs.

The operator's `start` hands the robots over to the referee. They then play from each GAME_ON, and are disarmed by each
other command. The operator's `stop`, an emergency stop or a hazard takes them back until the next `start`. A robot that
a fault has disarmed in play stays out until then too.
"""

from collections.abc import Callable
from typing import Any

from soccer_brains.errors import BadInput
from soccer_brains.geometry import Vec, polar, relative
from soccer_brains.native import compiled
from soccer_brains.observation import Side
from soccer_brains.pitch import Restart
from soccer_bringup.backends.hardware.description import Hardware
from soccer_bringup.backends.hardware.game.match import HardwareMatch
from soccer_bringup.backends.hardware.game.referee import HardwareReferee, infer_contacts
from soccer_bringup.backends.vsss.game import LeagueGame
from soccer_bringup.backends.vsss.network import Problems
from soccer_bringup.backends.vsss.protocol import Colour, Foul
from soccer_sim.match import MAX_DURATION
from soccer_sim.rules.outside import call_full_time
from soccer_sim.rules.referee import play_on
from soccer_sim.simulator import Simulator, follow

QUADRANTS = {1: Vec(1.0, 1.0), 2: Vec(-1.0, 1.0), 3: Vec(-1.0, -1.0), 4: Vec(1.0, -1.0)}  # In the camera's frame.
DECIDED = "the league's referee decides that"


class LeagueReferee(HardwareReferee):
    """Keeps the clock and the score, and judges nothing."""

    def __init__(self, hardware: Hardware) -> None:
        super().__init__(hardware.pitch, MAX_DURATION)
        self._hardware, self._follow = hardware, compiled(_follow_tracked)
        self._league = LeagueGame(self._simulator, Side(hardware.driven_sides[0]), Problems(), wait=True)
        self.awarded = None

    def hear(self, command: Any, now: float) -> None:
        ours, flank = type(command)(), 0.0
        ours.CopyFrom(command)
        if self._hardware.camera and self._hardware.camera.red == "blue" and command.teamcolor != Colour.NONE:
            ours.teamcolor = 1 - command.teamcolor
        if command.foul == Foul.FREE_BALL and command.quadrant in QUADRANTS:
            along, flank = relative(QUADRANTS[command.quadrant], polar(self._hardware.origin.heading))
            ours.quadrant = 2 if along > 0.0 else 1  # In the league's own frame, our blue attacks +x.
        self._league.on_command(ours, now)
        if command.foul != Foul.GAME_ON:
            self._follow(self._simulator)
        self._take_events()
        if command.foul < Foul.STOP:
            self._simulator.referee.restart_flank = flank or self._simulator.referee.restart_flank
            self.awarded = self._set_piece()

    def judge_frame(self) -> str:
        self._follow(self._simulator)
        self._take_events()
        return ""

    def resume(self, set_piece: bool) -> None:
        if not self._league.playing:
            play_on(self.scene)
        self.awarded = None

    def finish(self) -> None:
        call_full_time(self.scene)
        self._take_events()

    def goal(self, side: Side) -> None:
        raise BadInput(DECIDED)

    def award(self, restart: Restart, side: int, flank: float) -> None:
        raise BadInput(DECIDED)


def _follow_tracked(simulator: Simulator) -> None:
    infer_contacts(simulator.scene)
    follow(simulator)


class LeagueMatch(HardwareMatch):
    referee: LeagueReferee

    def __init__(self, hardware: Hardware, announce: Callable[[str], None], warn: Callable[[str], None]) -> None:
        self.call: Foul | None = None  # The referee's last command.
        self._handed_over: set[int] = set()  # The robots that GAME_ON may arm.
        super().__init__(hardware, MAX_DURATION, announce, warn)

    @property
    def advice(self) -> str:
        if self.referee.over:
            return self.referee.score
        call = "nothing yet" if self.call is None else self.call.name.lower().replace("_", " ")
        awarded = self.referee.awarded
        piece = f"; {awarded.name}: the ball goes at {awarded.place}" if awarded else ""
        ready = self._handed_over and self.call != Foul.GAME_ON
        action = "stand clear: the robots set off at GAME_ON" if ready else "call start to obey it"
        return f"{self.referee.score}; the referee says {call}{piece}; {action}"

    @property
    def waiting(self) -> set[int]:
        return self._handed_over

    def hear(self, command: Any, now: float, check: Callable[[], None] = lambda: None) -> None:
        """Obey one of the referee's commands. `check` raises BadInput if no robot may be armed."""
        repeated, self.call = self.call == command.foul == Foul.GAME_ON, Foul(command.foul)
        if repeated:
            return
        self.pause()
        self.referee.hear(command, now)
        if self.call != Foul.GAME_ON or not self._handed_over:
            return self.announce(self.advice)
        try:
            check()
            missing = self._arm(now, self._handed_over)
        except BadInput as error:
            return self.announce(f"{error}, so {self.stop()}")
        self._play(set_piece=True)
        self.announce("; ".join(["game on", *missing]))

    def start(self, now: float) -> str:
        """Join the play, or wait for it. After a foul, the robots line up first if the ball is on its spot."""
        if self.call == Foul.GAME_ON:
            return self.play_on(now)
        lines_up = (
            self.call is not None and self.call < Foul.STOP and self._trackers.have_ball and not self._misplaced()
        )
        said = [super().start(now)] if lines_up else self._arm(now)
        if not lines_up:
            self.pause()
        self._handed_over = self.guard.armed_robots if lines_up else self._ready(now)
        return "; ".join([*said, self.advice])

    def play_on(self, now: float) -> str:
        """Play without waiting, as when the launch began after GAME_ON."""
        if self.call == Foul.HALT:
            raise BadInput("the referee has called a halt")
        said = super().play_on(now)
        self._handed_over = self.guard.armed_robots
        return said

    def stop(self) -> str:
        self._handed_over = set()
        return super().stop()

    def pause(self) -> str:
        if self.playing:
            self._handed_over &= self.guard.armed_robots
        return super().pause()

    def finish(self) -> None:
        """The referee never says that a match is over, so it ends with the launch."""
        self.referee.finish()
        self.stop()
        self._observe()

    def _ready(self, now: float) -> set[int]:
        return {index for index in self.guard.robots if not self.guard.fault(index, now)}

    def _take_set_piece(self, there: bool) -> None:
        self.announce(f"the line-up is over, and {self.pause()}")

    def _new_referee(self) -> LeagueReferee:
        return LeagueReferee(self.hardware)
