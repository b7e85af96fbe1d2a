"""Plays AI World Cup programs in the light simulator."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn

from soccer_brains.custom import BrainFailed
from soccer_brains.custom.remote import RemoteControl, remote_control
from soccer_brains.files.guest import REPLY_LIMIT, Guest
from soccer_brains.geometry import clamp
from soccer_brains.native import Plug
from soccer_brains.observation import Command, Side, halt
from soccer_brains.pitch import Dive
from soccer_brains.team.lineup import Team
from soccer_bringup.backends.aiwc.broadcast import Broadcast, info_of
from soccer_bringup.backends.aiwc.link import Fault, Link
from soccer_bringup.backends.aiwc.speeds import commands_of
from soccer_sim.match import Match


@contextmanager
def hosted(
    red: Team, blue: Team, *settings: Any, reply_limit: float = REPLY_LIMIT, show_output: bool = False
) -> Iterator[Match]:
    """`Match(red, blue, *settings)`, in which either team may be a guest. Its program runs until the `with` ends."""
    if not isinstance(red, Guest) and not isinstance(blue, Guest):
        yield Match(red, blue, *settings)
        return
    match = HostedMatch(red, blue, *settings)
    config = {"rule": {"game_time": match.duration / 2, "deadlock": True}, "tool": {"repeat": False}}
    config |= {role: {"name": team.name, "keyboard": False} for role, team in (("team_a", red), ("team_b", blue))}
    with ExitStack() as stack:
        for side, team in zip(Side, match.teams, strict=True):
            if isinstance(team, Guest):
                link = stack.enter_context(Link(team, config, reply_limit, show_output))
                match.dugouts.append(Dugout(match, side, team, link))
        for dugout in match.dugouts:
            dugout.greet()
        yield match


class HostedMatch(Match):
    def __init__(self, *settings: Any) -> None:
        super().__init__(*settings)
        self.dugouts: list[Dugout] = []

    def advance(self, frames: int = 1) -> None:
        for _ in range(frames):
            if self.over:
                return
            for dugout in [dugout for dugout in self.dugouts if dugout.tell()]:  # Two guests think at once.
                dugout.hear()
            super().advance()
            if self.over:
                for dugout in self.dugouts:
                    dugout.part()


class Dugout:
    """Joins one program to its robots."""

    def __init__(self, match: Match, side: Side, guest: Guest, link: Link) -> None:
        self._match, self._side, self._guest, self._link = match, side, guest, link
        self._broadcast, self._game = Broadcast(match, side), match.simulator.scene.game
        self._standing = [Command() for _ in range(match.pitch.players)]  # The last that the program gave.
        self._relays = [RemoteControl() for _ in self._standing]
        for player, state in zip(match.squads[side].players, self._relays, strict=True):
            player.tactic, player.thinks_every = Plug(remote_control, state), 1

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"this match cannot be copied: {self._guest.name} is played by an outside program")

    def greet(self) -> None:
        with self._blame("before the kick-off"):
            self._link.greet(info_of(self._match, self._side, self._link.key))

    def tell(self) -> bool:
        """Send the present frame, if the platform would."""
        frame = self._broadcast.frame()
        if frame:
            self._link.tell(frame)
        else:
            for command in self._standing:
                halt(command)
        return bool(frame)

    def hear(self) -> None:
        """Wheels and dribblers keep their last command. A kick, jump or dive is asked for once."""
        for command in self._standing:
            command.kick = command.jump = 0.0
            command.dive = Dive.NONE
        with self._blame(f"in frame {self._game.frame}"):
            for speeds in self._link.hear():
                try:
                    self._standing = commands_of(speeds, self._match.pitch)
                except ValueError as error:
                    raise Fault(f"its set_speeds has {error}") from None
        for state, command in zip(self._relays, self._standing, strict=True):
            state.command = command
        self._keep_steering()

    def _keep_steering(self) -> None:
        """A dribbler is slower than its program knows. As on the platform, both wheels lose the excess alike."""
        pitch = self._match.pitch
        shirt = self._game.holder - self._side * pitch.players
        if 0 <= shirt < pitch.players and pitch.builds[shirt].dribbles:
            command, top = self._relays[shirt].command, pitch.builds[shirt].top_speed * pitch.dribbler.pace
            faster = max(command.left, command.right, key=abs)
            excess = faster - clamp(faster, -top, top)
            command.left, command.right = command.left - excess, command.right - excess

    def part(self) -> None:
        self._link.part(self._broadcast.frame() or {})
        self._link.close()

    @contextmanager
    def _blame(self, when: str) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            who, words = f"{self._guest.name} ({self._guest.program})", self._link.process.last_words()
            what = f"{fault}. Its last output:\n{words}" if words else fault
            raise BrainFailed(
                f"{who} failed as {self._side.name.lower()} {when} of seed {self._match.seed}: {what}"
            ) from None
