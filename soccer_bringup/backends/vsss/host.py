"""Stands in for FIRASim and VSSReferee, so that unchanged league programs play in our simulator."""

import logging
import time
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any, NamedTuple

from soccer_brains.errors import BadInput
from soccer_brains.files.guest import REPLY_LIMIT, Guest
from soccer_brains.observation import Phase, Side
from soccer_bringup.backends.guests.match import HostedMatch
from soccer_bringup.backends.vsss.conversions import StateWriter, colour_name, flip_of
from soccer_bringup.backends.vsss.network import Addresses, Network
from soccer_bringup.backends.vsss.pacing import SETTLE, LockStep, RealTime
from soccer_bringup.backends.vsss.program import Program
from soccer_bringup.backends.vsss.protocol import Colour, Foul, RefereeCommand
from soccer_bringup.backends.vsss.server import RemoteTeam, Server
from soccer_bringup.backends.vsss.set_pieces import command_for, take_placement
from soccer_sim.rules.outside import call_full_time
from soccer_sim.rules.referee import awarded, count_frame, resume
from soccer_sim.simulator import observe

START_LIMIT = 30.0  # Seconds that a program has to start in.
START_INTERVAL = 0.05  # Seconds between the states that are sent meanwhile.
QUIET_START = 1.0  # A program that has listened for this many seconds without answering is waiting for GAME_ON.
REMINDER = 1.0  # Seconds between repeats of GAME_ON for a team that is silent, and may have started after it.

log = logging.getLogger(__name__)


class Timing(NamedTuple):
    real_time: bool = False
    reply_limit: float = REPLY_LIMIT
    pause: float = 0.5  # In real time: from a foul to STOP, and from STOP to GAME_ON.
    wait: float = START_LIMIT  # For the teams, before the kick-off.


class VsssAdapter(ExitStack):
    """Serves every league program of one match. Closing it ends those that it started."""

    def __init__(self, match: HostedMatch, timing: Timing) -> None:
        super().__init__()
        if not all(build.pushes for build in match.pitch.builds):
            raise BadInput("--pitch: a league program needs robots that only drive; try firasim3 or firasim5")
        self._match, self._timing, self._scene = match, timing, match.simulator.scene
        self._server, self._writer = self.enter_context(Server(match)), StateWriter(match.pitch)
        self._stopped, self._reminded = False, 0.0
        settings = self._server, self._send_state, timing.reply_limit
        self._pacing = RealTime(*settings, match.pitch.frame, timing.pause) if timing.real_time else LockStep(*settings)

    def launch(self, guests: Mapping[Side, Guest], echo: bool) -> None:
        """Start each program on a network of its own."""
        for side, guest in guests.items():
            program = self.enter_context(Program(guest, colour_name(side), echo))
            self._server.add(self.enter_context(Network(Addresses(), new_socket=program.new_socket)), [side], program)
            program.start()

    def listen(self, network: Network, sides: list[Side]) -> None:
        """Serve programs that someone else starts."""
        self._server.add(network, sides)
        log.info("waiting up to %g s for %s to send commands", self._timing.wait, " and ".join(map(colour_name, sides)))

    def start(self) -> None:
        self._await_teams()
        self._call_set_piece()
        self._scene.events.count = 0
        resume(self._match.simulator.referee, self._scene)  # It is set out again, with the teams' placements.
        observe(self._match.simulator)

    def send(self) -> bool:
        if self._scene.game.phase == Phase.STOPPED:
            self._call_set_piece()
            return False
        if self._stopped:
            self._call(Foul.STOP)
            self._pacing.pause()
            self._call(Foul.GAME_ON)
            self._pacing.resume()
            self._stopped = False
        self._remind()
        self._send_state()
        return True

    def receive(self) -> None:
        self._pacing.await_answers()

    def finish(self) -> None:
        self._call(Foul.HALT)
        self._send_state()

    def abandon(self) -> None:
        """End the match before its time, with a last frame."""
        self._scene.events.count = 0
        call_full_time(self._scene)
        count_frame(self._scene)
        observe(self._match.simulator)
        self.finish()

    def _await_teams(self) -> None:
        """States go out until each team has answered one, since some programs skip the first."""
        server, started = self._server, time.monotonic()
        listening: dict[RemoteTeam, float] = {}
        port = Addresses().vision.port
        while waiting := [
            team
            for team in server.teams
            if team.heard_at is None and time.monotonic() < listening.get(team, float("inf")) + QUIET_START
        ]:
            if time.monotonic() > started + self._timing.wait:
                if unready := next((team for team in waiting if team.program), None):
                    raise server.fail(unready, f"it did not listen on port {port} within {self._timing.wait:g} s")
                break
            self._send_state()
            server.serve(START_INTERVAL)
            for team in waiting:
                if team.program and team.program.listens_on(port):
                    listening.setdefault(team, time.monotonic())
        if isinstance(self._pacing, LockStep):
            self._pacing.drain(QUIET_START / 2)
        for team in server.teams:
            team.answers_when_stopped = team.heard_at is not None

    def _call_set_piece(self) -> None:
        for team in self._server.teams:
            team.placement = None
        self._send_command(command_for(self._match.simulator))
        self._pacing.pause()
        for team in self._server.teams:
            if team.placement:
                take_placement(self._match.simulator, team.side, team.placement)
        self._stopped = True

    def _call(self, foul: Foul) -> None:
        self._send_command(RefereeCommand(foul=foul, teamcolor=Colour.NONE))

    def _send_command(self, command: Any) -> None:
        game, half_length = self._scene.game, self._match.duration / 2
        self._server.serve(SETTLE)
        command.half = awarded(self._match.simulator.referee, self._scene).half
        command.timestamp = max(game.clock - half_length * (command.half - 1), 0.0)
        self._server.send("referee", command.SerializeToString())
        self._reminded = time.monotonic()

    def _remind(self) -> None:
        if self._timing.real_time and time.monotonic() > self._reminded + REMINDER:
            self._reminded = time.monotonic()
            if any((team.heard_at or 0.0) < self._reminded - REMINDER for team in self._server.teams):
                self._call(Foul.GAME_ON)

    def _send_state(self) -> None:
        self._server.serve(0.0)
        for team in self._server.teams:
            team.answered.clear()
        self._server.send("vision", self._writer.write(self._match.simulator.observation, flip_of(self._scene)))
