"""A match of one of our teams in a league simulator."""

from typing import Any

from soccer_brains.observation import Side
from soccer_brains.pitch import Pitch
from soccer_brains.team.lineup import Team
from soccer_bringup.backends.vsss.client import Client
from soccer_bringup.backends.vsss.conversions import colour_name
from soccer_bringup.backends.vsss.network import Network
from soccer_sim.match import Match


def outside_team(side: Side) -> Team:
    """The stand-in for a team that plays from elsewhere."""
    return Team(colour_name(side), "idle", "idle")


def league_result(result: dict[str, Any], network: Network) -> dict[str, Any]:
    """A match's result, with the goals by the league's colours and the counts of what went wrong."""
    return result | {
        "goals": dict(zip(map(colour_name, Side), result["score"], strict=True)),
        "problems": network.problems,
    }


class LeagueMatch(Match):
    """This is shown and recorded like any match, but each frame waits for the league's simulator."""

    def __init__(self, team: Team, side: Side, pitch: Pitch, seed: int, duration: float) -> None:
        red, blue = (team if each == side else outside_team(each) for each in Side)
        super().__init__(red, blue, pitch, seed, duration)
        self._side, self._commands = side, [player.command for player in self.squads[side].players]

    def connect(self, network: Network, wait_for_referee: bool) -> Client:
        self._client = Client(self.simulator, self._side, network, wait_for_referee)
        return self._client

    def advance(self, frames: int = 1) -> None:
        client = self._client
        for _ in range(frames):
            if self.over:
                return
            while not client.poll():
                client.wait()
            self._plugs[self._side](self.simulator.observation)
            client.drive(self._commands)
