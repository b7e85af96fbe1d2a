"""When the host sends the next state: as soon as the teams have answered, or by the clock."""

import logging
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence

from soccer_brains.observation import halt
from soccer_bringup.backends.vsss.conversions import colour_name
from soccer_bringup.backends.vsss.server import RemoteTeam, Server

SETTLE = 0.01  # Seconds for a program to get back to its sockets, or for one of its threads to read a command.
REST_OF_ANSWER = 0.5  # The longest wait in seconds for the other robots' commands, once one has come.
MAX_CATCH_UP = 0.1  # The most lost time that real-time play makes up for, in s.
SLOW = 0.1  # A program that misses over this share of the states is named,
SLACK = 30  # once it has missed this many more.

log = logging.getLogger(__name__)


class Pacing(ABC):
    def __init__(self, server: Server, send_state: Callable[[], None], reply_limit: float) -> None:
        self._server, self._teams, self._send_state, self._limit = server, server.teams, send_state, reply_limit

    @abstractmethod
    def await_answers(self) -> None:
        """Wait until the state that was just sent may be followed by the next frame of play."""

    @abstractmethod
    def pause(self) -> None:
        """Send states in which nothing moves, until the teams have acted on the referee's last command."""

    def resume(self) -> None:  # noqa: B027
        """Get ready for the first frame after GAME_ON."""

    def _stalled(self, team: RemoteTeam, advice: str = "") -> Exception:
        cause = f"it has not answered for {self._limit:g} s; raise --reply-limit if it is only slow{advice}"
        return self._server.fail(team, cause)


class LockStep(Pacing):
    """Every state of play gets exactly one answer, however long that takes."""

    def await_answers(self) -> None:
        for team in self._silent(self._teams, self._limit):
            raise self._stalled(team, ", or play in real time if it does not answer every state")

    def pause(self) -> None:
        """A pause takes two states, since a program may read the referee before it waits for the first."""
        for _ in range(2):
            self._send_paused_state()
        self._server.serve(SETTLE)

    def resume(self) -> None:
        """A team that was silent in the pause gets states until it answers, and time to answer them all."""
        self._send_paused_state()
        silent, wait = [team for team in self._teams if not team.answers_when_stopped], 5 * SETTLE
        if silent:
            while (silent := self._silent(silent, wait)) and wait < self._limit:
                self._send_state()
                wait *= 2
            self.drain(wait)

    def drain(self, quiet: float) -> None:
        """Wait until no answer has come for that long, so that none is taken for the answer to a later state."""
        deadline = time.monotonic() + self._limit
        while time.monotonic() < deadline:
            for team in self._teams:
                team.answered.clear()
            if not self._server.serve(quiet, lambda: any(team.answered for team in self._teams)):
                return

    def _send_paused_state(self) -> None:
        self._server.serve(SETTLE)
        self._send_state()
        for team in self._silent([team for team in self._teams if team.answers_when_stopped], self._limit):
            team.answers_when_stopped = False

    def _silent(self, teams: Sequence[RemoteTeam], limit: float) -> list[RemoteTeam]:
        """Wait for their answers, which may come as a packet for each robot. Give the teams that sent none."""
        if self._server.serve(limit, lambda: all(team.answered for team in teams)) and not self._server.serve(
            REST_OF_ANSWER, lambda: all(team.answered >= team.expected for team in teams)
        ):
            for team in teams:
                team.expected = set(team.answered)
        return [team for team in teams if not team.answered]


class RealTime(Pacing):
    """A state goes out every frame, and each robot keeps its last command."""

    def __init__(
        self, server: Server, send_state: Callable[[], None], reply_limit: float, frame: float, pause: float
    ) -> None:
        super().__init__(server, send_state, reply_limit)
        self._frame, self._pause, self._due = frame, pause, 0.0
        self._silent_for: dict[RemoteTeam, float] = {}  # In playing time.
        self._states, self._missed, self._slow = 0, Counter[RemoteTeam](), set[RemoteTeam]()

    def await_answers(self) -> None:
        self._tick()
        self._name_slow_teams()
        for team in self._teams:
            before = self._silent_for.get(team, 0.0)
            self._silent_for[team] = after = 0.0 if team.answered else before + self._frame
            if before < self._limit <= after:
                if team.program:
                    raise self._stalled(team)
                log.warning("%s has sent nothing for %g s: its robots stand", colour_name(team.side), self._limit)
                for command in team.commands:
                    halt(command)

    def pause(self) -> None:
        for _ in range(max(round(self._pause / self._frame), 2)):
            self._send_state()
            self._tick()

    def _name_slow_teams(self) -> None:
        """A program that cannot keep up plays from ever older states, and the score would not say so."""
        self._states += 1
        for team in self._teams:
            if not team.answered and team not in self._slow:
                self._missed[team] += 1
                if self._missed[team] > SLOW * self._states + SLACK:
                    self._slow.add(team)
                    log.warning("%s misses many states: if it is short of CPU, it plays worse", colour_name(team.side))

    def _tick(self) -> None:
        now = time.monotonic()
        self._due = (self._due if self._due > now - MAX_CATCH_UP else now) + self._frame
        self._server.serve(self._due - now)
