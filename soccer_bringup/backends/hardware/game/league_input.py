"""The socket on which the league's referee is heard."""

from collections.abc import Callable

from soccer_bringup.backends.hardware.game.league import LeagueMatch
from soccer_bringup.backends.vsss.network import Addresses, Network
from soccer_bringup.backends.vsss.protocol import read_command


class LeagueInput:
    """Without `network`, only a referee on this machine is heard. `option` is what the user calls that switch."""

    def __init__(self, game: LeagueMatch, network: bool, option: str) -> None:
        self.game = game
        self._network = Network(Addresses().changed("", referee=game.hardware.referee), network, option)
        self._socket = self._network.listener("referee")

    def poll(self, clock: Callable[[], float], check: Callable[[], None] = lambda: None) -> None:
        """Obey the commands that have come. `check` raises BadInput if no robot may be armed."""
        for data, sender in self._network.receive(self._socket):
            if command := read_command(data):
                self.game.hear(command, clock(), check)
            else:
                self._network.problems.note("garbled", f"a garbled command from the referee at {sender} is ignored")

    def close(self) -> None:
        self._network.close()
