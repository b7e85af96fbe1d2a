"""A whole match in one process: two squads and the simulator, joined by plugs."""

from collections.abc import Iterator
from typing import Any

from soccer_brains.files.senses_file import load_senses
from soccer_brains.native import Copyable, Plug, Record, compiled
from soccer_brains.observation import Phase, Side
from soccer_brains.pitch import Pitch
from soccer_brains.senses import Senses
from soccer_brains.team.lineup import Team, new_squad
from soccer_brains.team.squad import Squad
from soccer_brains.world import World
from soccer_sim.physics.scene import Scene
from soccer_sim.sensors.sensed_squad import with_senses, world_of
from soccer_sim.simulator import Simulator, new_simulator, result, step

MAX_DURATION = 86_400.0
MAX_SEED = 2**63 - 1
BURST = 20_000  # Frames between returns to Python, where Ctrl-C is handled.


class Callbacks(Record):
    """The calls that make up a frame: the simulator's step, and each side's squad."""

    step: Plug[None]
    red: Plug[None]
    blue: Plug[None]


def play_frames(callbacks: Callbacks, simulator: Simulator, red: Squad, blue: Squad, frames: int) -> None:
    for _ in range(frames):
        if simulator.scene.game.phase == Phase.FULL_TIME:
            return
        callbacks.red(simulator.observation)
        callbacks.blue(simulator.observation)
        send_commands(red, simulator.scene)
        send_commands(blue, simulator.scene)
        callbacks.step()


def send_commands(squad: Squad, scene: Scene) -> None:
    for player in squad.players:
        scene.bodies[squad.world.side * scene.pitch.players + player.shirt].command = player.command


class Match(Copyable):
    def __init__(
        self,
        red: Team,
        blue: Team,
        pitch: Pitch,
        seed: int = 0,
        duration: float = 600.0,
        senses: Senses | str | None = None,
    ) -> None:
        self.teams, self.pitch, self.seed, self.duration = (red, blue), pitch, seed, duration
        self.senses = load_senses(senses, pitch) if isinstance(senses, str) else senses
        self.simulator = new_simulator(pitch, seed, duration, self.teams, self.senses)
        sides = [with_senses(self.senses, new_squad(self.teams[side], pitch, side, seed), seed) for side in Side]
        self.squads, self._plugs = [squad for squad, _ in sides], [plug for _, plug in sides]
        self.callbacks = Callbacks(step=Plug(step, self.simulator), red=self._plugs[0], blue=self._plugs[1])
        self._play_frames = compiled(play_frames)

    @property
    def over(self) -> bool:
        return self.simulator.scene.game.phase == Phase.FULL_TIME

    def world(self, side: Side, shirt: int) -> World:
        """What that player believed when it last decided, in its team's frame."""
        return world_of(self._plugs[side], shirt)

    def advance(self, frames: int = 1) -> None:
        self._play_frames(self.callbacks, self.simulator, self.squads[0], self.squads[1], frames)

    def frames(self) -> Iterator["Match"]:
        """The match itself, as it stands and then after each frame to the end."""
        yield self
        while not self.over:
            self.advance()
            yield self

    def play(self) -> dict[str, Any]:
        """Play to the end, and give the result."""
        while not self.over:
            self.advance(BURST)
        return self.result()

    def result(self) -> dict[str, Any]:
        return {"teams": [team.name for team in self.teams], "seed": self.seed, **result(self.simulator)}
