"""FIRASim's and VSSReferee's end of the sockets: it sends to the outside teams, and notes what they answer."""

import selectors
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

from soccer_brains.geometry import Vec, clamp
from soccer_brains.observation import Side
from soccer_bringup.backends.guests.match import HostedMatch
from soccer_bringup.backends.vsss.conversions import SIDES, flip_of, spot_of
from soccer_bringup.backends.vsss.network import Network
from soccer_bringup.backends.vsss.program import Program
from soccer_bringup.backends.vsss.protocol import FASTEST, read_packet, read_placement
from soccer_sim.physics.scene import place_ball, place_robot

POLL = 0.1  # Seconds between checks that the programs still run.


class RemoteTeam:
    """A side that an outside program plays. There is a `program` if it was started from here."""

    def __init__(self, match: HostedMatch, side: Side, program: Program | None) -> None:
        self.side, self.program = side, program
        self.commands = [remote.command for remote in match.remotes(side)]
        match.simulator.referee.placers[side].chooses = False  # Its robots have the defaults unless it places them.
        self.answered: set[int] = set()  # The shirts that it has commanded since the last state,
        self.expected = set(range(match.pitch.players))  # and those that it usually commands.
        self.heard_at: float | None = None
        self.answers_when_stopped = False
        self.placement: Any = None


class Server(ExitStack):
    def __init__(self, match: HostedMatch) -> None:
        super().__init__()
        self.teams: list[RemoteTeam] = []
        self._match, self._scene = match, match.simulator.scene
        self._selector = self.enter_context(selectors.DefaultSelector())
        self._senders: list[tuple[Network, Any]] = []

    def add(self, network: Network, sides: Sequence[Side], program: Program | None = None) -> None:
        """Serve those sides on that network."""
        teams = {side: RemoteTeam(self._match, side, program) for side in sides}
        self.teams += teams.values()
        self._senders.append((network, {name: network.sender(name) for name in ("vision", "referee")}))
        for name, read in (("commands", self._read_commands), ("placements", self._read_placements)):
            listener = network.listener(name)
            self._selector.register(listener, selectors.EVENT_READ, partial(read, network, listener, teams))
        if program:
            self._selector.register(program.process.output, selectors.EVENT_READ, partial(self._read_output, program))

    def send(self, name: str, data: bytes) -> None:
        """Send to every team's address of that name."""
        for network, senders in self._senders:
            network.send(senders[name], name, data)

    def serve(self, limit: float, done: Callable[[], bool] = lambda: False) -> bool:
        """Read what comes for up to `limit` seconds, and say whether it is done."""
        deadline = time.monotonic() + limit
        while not done():
            left = deadline - time.monotonic()
            ready = self._selector.select(min(left, POLL))
            for source, _ in ready:
                source.data()
            if not ready:
                self._check_programs()
            if left <= 0.0:
                return done()
        return True

    def fail(self, team: RemoteTeam, cause: str) -> Exception:
        frame = self._scene.game.frame
        when = f"in frame {frame}" if frame else "before the kick-off"
        return self._match.failure(team.side, when, cause, team.program.process if team.program else None)

    def _check_programs(self) -> None:
        for team in self.teams:
            if team.program and (ending := team.program.process.ending()):
                raise self.fail(team, ending)

    def _read_output(self, program: Program) -> None:
        if not program.process.read_output():
            self._selector.unregister(program.process.output)

    def _read_commands(self, network: Network, listener: Any, teams: dict[Side, RemoteTeam]) -> None:
        builds = self._scene.pitch.builds
        for data, sender in network.receive(listener):
            if not (packet := read_packet(data)):
                network.problems.note("garbled", f"a garbled command from {sender} is ignored")
                continue
            for wheels in packet.cmd.robot_commands:
                team = teams.get(Side.RED if wheels.yellowteam else Side.BLUE)
                if not team:
                    network.problems.note("wrong_colour", "commands for the other colour's robots are ignored")
                elif wheels.id < len(builds):
                    command, radius = team.commands[wheels.id], builds[wheels.id].wheel_radius
                    command.left = clamp(wheels.wheel_left, -FASTEST, FASTEST) * radius
                    command.right = clamp(wheels.wheel_right, -FASTEST, FASTEST) * radius
                    team.answered.add(wheels.id)
                    team.expected.add(wheels.id)
                    team.heard_at = time.monotonic()
            if packet.HasField("replace") and not any(team.program for team in teams.values()):
                self._replace(packet.replace)

    def _replace(self, replacement: Any) -> None:
        """Move bodies on request, as FIRASim does. A program in a match or a tournament may not."""
        scene, flip, players = self._scene, flip_of(self._scene), self._scene.pitch.players
        for robot in replacement.robots:
            if (shirt := robot.position.robot_id) < players:
                side = Side.RED if robot.yellowteam else Side.BLUE
                place_robot(scene, scene.bodies[side * players + shirt], *spot_of(robot.position, flip))
        if replacement.HasField("ball"):
            ball = replacement.ball
            place_ball(scene, Vec(ball.x, ball.y) * flip, 0.0)
            scene.ball.velocity = Vec(ball.vx, ball.vy) * flip

    def _read_placements(self, network: Network, listener: Any, teams: dict[Side, RemoteTeam]) -> None:
        for data, sender in network.receive(listener):
            if not (placed := read_placement(data)):
                network.problems.note("garbled_placement", f"a garbled placement from {sender} is ignored")
            elif team := teams.get(SIDES[placed.teamcolor]):
                team.placement = placed
