"""Runs many independent tasks, for tournaments, experiments and tuning.

class Game(NamedTuple):
    test: int
    seed: int

def play(pitch: Pitch, game: Game) -> dict[str, Any]: ...

with Runner(jobs=2, out=Path("results")) as runner:
    for game, result in runner.map(partial(play, pitch), games):
        ...
"""

from soccer_sim.runner.rows import Failure, Results
from soccer_sim.runner.runner import Runner
from soccer_sim.runner.worker import Stopped

__all__ = ["Failure", "Results", "Runner", "Stopped"]
