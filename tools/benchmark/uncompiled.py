"""One player's decisions without numba, as its node makes them on a machine set up by apt alone."""

import json
import sys
import time
from collections.abc import Iterator

import numpy as np

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import shipped
from soccer_brains.files.senses_file import load_senses
from soccer_brains.files.team_file import load_team
from soccer_brains.observation import Side
from soccer_brains.team.lineup import new_squad
from soccer_sim.match import Match
from soccer_sim.sensors.sensed_squad import with_senses
from tools.benchmark.table import Row, Target
from tools.benchmark.timing import SEEDS, run

DURATION = 15


def decisions() -> Iterator[Row]:
    said = run(sys.executable, "-m", __name__, variables={"NUMBA_DISABLE_JIT": "1"}).said
    tail, median, who = json.loads(said.splitlines()[-1])
    what = f"a decision without numba, 99th percentile; slowest is {who}"
    yield Row(what, f"median {median:.1f} ms", "", tail, Target("{:.1f} ms", most=10))


def _player_times(name: str, senses_name: str) -> np.ndarray:
    """Milliseconds, by frame and shirt. Each red player has a double, alone in its squad, that follows the match."""
    team, pitch, seed = load_team(name), load_pitch("aiwc"), next(SEEDS)
    match, senses = Match(team, load_team("chaser"), pitch, seed, DURATION), load_senses(senses_name, pitch)
    squads = (new_squad(team, pitch, Side.RED, seed, [shirt], coach=False) for shirt in range(pitch.players))
    doubles, shared, times = [with_senses(senses, squad, seed) for squad in squads], match.squads[Side.RED].world, []
    for _ in match.frames():
        for squad, play in doubles:
            squad.world.signals, squad.world.coach = shared.signals, shared.coach
            start = time.process_time()
            play(match.simulator.observation)
            times.append(time.process_time() - start)
    return 1000 * np.reshape(times, (-1, pitch.players))


def _slowest_player() -> tuple[float, float, str]:
    """The 99th percentile, the median and the name."""
    setups = {(team, "perfect") for team in shipped("teams")} | {("swarm", senses) for senses in shipped("senses")}
    return max(
        (np.percentile(times, 99), np.median(times), f"shirt {shirt} of `{team}`, `{senses}`")
        for team, senses in sorted(setups)
        for shirt, times in enumerate(_player_times(team, senses).T)
    )


if __name__ == "__main__":
    print(json.dumps(_slowest_player()))
