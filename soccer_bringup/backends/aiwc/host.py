"""Plays AI World Cup programs in the light simulator."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from soccer_brains.files.guest import Guest
from soccer_brains.geometry import clamp
from soccer_brains.observation import Command, Side, halt
from soccer_brains.pitch import Dive
from soccer_bringup.backends.aiwc.encoder import FrameEncoder, info_of
from soccer_bringup.backends.aiwc.link import Fault, Link
from soccer_bringup.backends.aiwc.speeds import commands_of
from soccer_bringup.backends.guests.match import HostedMatch


class AiwcAdapter(ExitStack):
    """Starts one program and joins it to its robots. Closing the adapter ends the program."""

    def __init__(self, match: HostedMatch, side: Side, guest: Guest, reply_limit: float, show_output: bool) -> None:
        super().__init__()
        self._match, self._side, self._remotes = match, side, match.remotes(side)
        self._encoder, self._game = FrameEncoder(match, side), match.simulator.scene.game
        self._commands = [Command() for _ in self._remotes]  # The program's last commands.
        config = {"rule": {"game_time": match.duration / 2, "deadlock": True}, "tool": {"repeat": False}}
        for role, team in zip(("team_a", "team_b"), match.teams, strict=True):
            config[role] = {"name": team.name, "keyboard": False}
        self._link = self.enter_context(Link(guest, config, reply_limit, show_output))

    def start(self) -> None:
        with self._reporting_faults("before the kick-off"):
            self._link.handshake(info_of(self._match, self._side, self._link.key))

    def send(self) -> bool:
        """Send the present frame, if the platform would."""
        frame = self._encoder.frame()
        if frame:
            self._link.send_frame(frame)
        else:
            for command in self._commands:
                halt(command)
        return bool(frame)

    def receive(self) -> None:
        """Wheels and dribblers keep their last command. A kick, jump or dive is asked for once."""
        for command in self._commands:
            command.kick = command.jump = 0.0
            command.dive = Dive.NONE
        with self._reporting_faults(f"in frame {self._game.frame}"):
            for speeds in self._link.receive_speeds():
                try:
                    self._commands = commands_of(speeds, self._match.pitch)
                except ValueError as error:
                    raise Fault(f"its set_speeds has {error}") from None
        for state, command in zip(self._remotes, self._commands, strict=True):
            state.command = command
        self._limit_dribbling_speed()

    def _limit_dribbling_speed(self) -> None:
        """Limit the ball holder's speed. As on the platform, both wheels lose the same, which keeps the turn rate."""
        pitch = self._match.pitch
        shirt = self._game.holder - self._side * pitch.players
        if 0 <= shirt < pitch.players and pitch.builds[shirt].dribbles:
            command, top = self._remotes[shirt].command, pitch.builds[shirt].top_speed * pitch.dribbler.pace
            faster = max(command.left, command.right, key=abs)
            excess = faster - clamp(faster, -top, top)
            command.left, command.right = command.left - excess, command.right - excess

    def finish(self) -> None:
        self._link.finish(self._encoder.frame() or {})
        self._link.close()

    @contextmanager
    def _reporting_faults(self, when: str) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            raise self._match.failure(self._side, when, fault, self._link.process) from None
