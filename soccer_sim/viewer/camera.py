"""Films play that runs in this process."""

import math
from collections.abc import Iterable
from typing import Any

from soccer_brains.geometry import Vec
from soccer_brains.intent import Action, Intent
from soccer_brains.native import Copyable
from soccer_brains.native.records import storage
from soccer_brains.observation import Observation
from soccer_brains.pitch import Dive
from soccer_brains.player import Player
from soccer_sim.match import Match
from soccer_sim.physics.scene import Event
from soccer_sim.viewer.reel import Reel, Thought
from soccer_sim.viewer.unpacking import flat

INTENT = flat(Intent)
ACTIONS, DIVES = {each.value: each for each in Action}, {each.value: each for each in Dive}
TEXT_AT: Any = storage(str).load


class Mind(Copyable):
    """Reads one player's thoughts. A tactic's state may offer `rivals()`: (name, value) pairs, best first."""

    derived = ("_memory", "_remembered")

    def __init__(self, player: Player) -> None:
        self.player = player
        self._list_rivals = getattr(player.tactic.state, "rivals", None)
        self._thought, self._decided = Thought(player.intent, player.signal), math.nan
        self.derive()

    def derive(self) -> None:
        start = Player.offsets["intent"]
        self._memory = memoryview(self.player).cast("B")[start : start + INTENT.size]  # type: ignore[arg-type]
        self._remembered = b""

    def read(self) -> Thought:
        """The same object for as long as the intent and its rivals stay the same. Its signal is the player's own."""
        thought, memory = self._thought, self._memory.tobytes()
        if memory != self._remembered:  # Comparing an intent's bytes is much quicker than reading it.
            thought, self._remembered = Thought(_intent(memory), thought.signal, thought.rivals), memory
        if self._list_rivals and self.player.intent_time != self._decided:
            thought, self._decided = (
                Thought(thought.intent, thought.signal, self._list_rivals()),
                self.player.intent_time,
            )
        self._thought = thought
        return thought


def _intent(memory: bytes) -> Intent:
    action, why, x, y, other, speed, loft, dive, facing_x, facing_y, *rest = INTENT.unpack(memory)
    return Intent(
        ACTIONS[action], TEXT_AT(why), Vec(x, y), other, speed, loft, DIVES[dive], Vec(facing_x, facing_y), *rest
    )


class Camera(Copyable):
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
