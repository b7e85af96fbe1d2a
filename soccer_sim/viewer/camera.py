"""Films play that runs in this process."""

from collections.abc import Iterable, Sequence

from soccer_brains.observation import Observation
from soccer_brains.player import Player
from soccer_sim.match import Match
from soccer_sim.scene import Event
from soccer_sim.viewer.reel import Reel, Thought


class Mind:
    """Reads one player's thoughts. A tactic's state may offer `rivals()`: (name, value) pairs, best first."""

    def __init__(self, player: Player) -> None:
        self.player, self.signal = player, player.signal
        self.list_rivals = getattr(player.tactic.state, "rivals", None)
        self.rivals: Sequence[tuple[str, float]] = ()
        self.decided: float | None = None

    def read(self) -> Thought:
        if self.list_rivals and self.player.intent_time != self.decided:
            self.rivals, self.decided = self.list_rivals(), self.player.intent_time
        return Thought(self.player.intent, self.signal, self.rivals)


class Camera:
    """Points at records that play keeps up to date. `players` are in the order of the robots."""

    def __init__(self, reel: Reel, seen: Observation, events: Iterable[Event], players: Iterable[Player]) -> None:
        self.reel, self.seen, self.events = reel, seen, events
        self.minds = [Mind(player) for player in players]

    def shoot(self) -> None:
        """Add the present frame to the reel."""
        self.reel.add(self.seen, self.events, [mind.read() for mind in self.minds])


def match_camera(match: Match) -> Camera:
    reel = Reel(match.pitch, *(team.name for team in match.teams))
    players = [player for squad in match.squads for player in squad.players]
    return Camera(reel, match.simulator.observation, match.simulator.scene.events, players)


def film(match: Match) -> Reel:
    """Play the match to its end, and give its reel."""
    camera = match_camera(match)
    for _ in match.frames():
        camera.shoot()
    return camera.reel
