"""A match in which outside programs drive some of the robots."""

from typing import Any, NoReturn, Protocol

from soccer_brains.custom import BrainFailed
from soccer_brains.custom.remote import RemoteControl, remote_control
from soccer_brains.files.guest import Guest
from soccer_brains.native import Plug
from soccer_brains.observation import Side
from soccer_bringup.backends.guests.process import Process
from soccer_sim.match import Match


class Adapter(Protocol):
    """Joins programs to their robots."""

    def start(self) -> None:
        """Wait until the programs are ready to play."""

    def send(self) -> bool:
        """Send the present frame, and say whether an answer is due."""

    def receive(self) -> None:
        """Wait for the answer, and give it to the robots."""

    def finish(self) -> None:
        """Tell the programs that the match is over."""


class HostedMatch(Match):
    def __init__(self, *settings: Any) -> None:
        super().__init__(*settings)
        self.adapters: list[Adapter] = []

    def __reduce__(self) -> NoReturn:
        raise TypeError("this match cannot be copied: a team is played by an outside program")

    def remotes(self, side: Side) -> list[RemoteControl]:
        """Hand that side's robots over. Each then follows its remote control's command."""
        remotes = [RemoteControl() for _ in range(self.pitch.players)]
        for player, state in zip(self.squads[side].players, remotes, strict=True):
            player.tactic, player.thinks_every = Plug(remote_control, state), 1
        return remotes

    def advance(self, frames: int = 1) -> None:
        for _ in range(frames):
            if self.over:
                return
            for adapter in [
                each for each in self.adapters if each.send()
            ]:  # Send to all first, so that they compute at once.
                adapter.receive()
            super().advance()
            if self.over:
                for adapter in self.adapters:
                    adapter.finish()

    def failure(self, side: Side, when: str, cause: object, process: Process | None) -> BrainFailed:
        """The error that blames that side's program."""
        team, output = self.teams[side], process.last_output() if process else ""
        who = f"{team.name} ({team.program})" if isinstance(team, Guest) else team.name
        what = f"{cause}. Its last output:\n{output}" if output else cause
        return BrainFailed(f"{who} failed as {side.name.lower()} {when} of seed {self.seed}: {what}")
