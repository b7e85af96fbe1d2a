"""Fits the constants that the thesis leaves out to the goals in its Figure 14. The other columns are held out.

python -m tools.fit_arena > fitted.yaml
soccer experiment swarm --constants fitted.yaml

Games are noisy, so each round plays a cloud of models round the present one, regresses their misfits on the
constants, and takes a damped least-squares step within the cloud's reach. Eight figures cannot settle 19 constants, so
the result is a fit near the start. Play is not linear in the constants, so the clouds shrink as the games lengthen.
"""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import click
import numpy as np
from scipy.optimize import lsq_linear

from soccer_brains.team.lineup import Team
from soccer_sim.arena import FULL_GAME, Model
from soccer_sim.papers.experiments import thesis
from soccer_sim.runner import Runner

START = {  # Round figures from a rough fit to all columns of tests 1 and 3.
    "player_speed": 0.85,
    "ball_speed": 3.0,
    "ball_travel": 60,
    "kick_stun": 25,
    "tackle_stun": 16,
    "late_stun": 20,
    "late_radius": 40,
    "out_stun": 95,
    "restart_depth": 220,
    "goal_width": 160,
    "box_depth": 85,
    "box_width": 280,
    "shot_corner": 0.75,
    "pressure": 30,
    "desperation": 15,
    "forward_bias": 0.8,
    "ample_margin": 30,
    "guard_depth": 0.65,
    "rubber_band": 180,
}

# How far a test's ratio of goals, and their total, may be from the thesis's, as a share, for one unit of misfit.
RATIO_TOLERANCE, TOTAL_TOLERANCE = 0.02, 0.06
FIRST_ROUND, LAST_ROUND = (0.1, 100_000), (0.02, 400_000)  # The cloud's spread, as a share, and a game's turns.
MEMORY = 5  # Rounds.
DAMPING = 0.7  # The misfit that a step of one spread in one constant has to gain.

LOW, HIGH = np.log([(max(each.low, 0.01), each.high) for each in Model.settings.values()]).T


class Probe(NamedTuple):
    point: list[float]  # The constants' logarithms.
    seed: int


class Cloud(NamedTuple):
    """One round, with a row for each probe."""

    points: Any
    misfits: Any


def model_at(point: Any) -> Model:
    """Turns are whole, and the rest has three digits."""
    constants = zip(Model.settings, np.exp(point), strict=True)
    return Model(**{name: round(x) if Model.kinds[name] is int else float(f"{x:.3g}") for name, x in constants})


def misfits(teams: Mapping[str, Team], turns: int, probe: Probe) -> list[float]:
    """How far the ratio and the total of the goals, in one game of each test, are from Figure 14's."""
    found = []
    for fixture in thesis.schedule(thesis.FIGURE_14, 1, probe.seed):
        goals = thesis.play(teams, model_at(probe.point), turns, fixture)["goals"]
        coach, swarm = ((each + 0.5) * FULL_GAME / turns for each in goals)  # Never 0.
        paper = thesis.FIGURE_14[fixture.test]
        found.append(math.log(swarm / coach * paper.coach.goals / paper.swarm.goals) / RATIO_TOLERANCE)
        found.append(math.log((swarm + coach) / (paper.coach.goals + paper.swarm.goals)) / TOTAL_TOLERANCE)
    return found


def step(centre: Any, spread: float, clouds: Sequence[Cloud]) -> Any:
    """The next centre. The slopes come from all these clouds, and the misfit to be undone from the last."""
    offsets, changes = (np.vstack([each - each.mean(axis=0) for each in part]) for part in zip(*clouds, strict=True))
    slopes = np.linalg.lstsq(offsets, changes, rcond=None)[0].T
    at_centre = clouds[-1].misfits.mean(axis=0) + slopes @ (centre - clouds[-1].points.mean(axis=0))
    system = np.vstack([slopes, DAMPING / spread * np.eye(len(centre))])
    bounds = np.maximum(LOW - centre, -spread), np.minimum(HIGH - centre, spread)
    return centre + lsq_linear(system, np.concatenate([-at_centre, np.zeros(len(centre))]), bounds).x


def file_text(model: Model) -> str:
    lines = [
        '# The constants that Kutsenok\'s "Swarm AI: A Solution to Soccer" leaves out. Both teams share them.',
        "# tools/fit_arena.py fitted them to the goals in its Figure 14: see docs/figures.md.",
        *(f"{name}: {getattr(model, name):g}  # {each.meaning}" for name, each in Model.settings.items()),
    ]
    return "\n".join(lines)


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(1), default=12, show_default=True)
@click.option("--probes", type=click.IntRange(2 * len(START)), default=64, show_default=True, help="Models a round.")
@click.option("--seed", type=click.IntRange(0), default=0)
@click.option("--jobs", type=click.IntRange(1), help="Processes to use (one a core).")
def main(rounds: int, probes: int, seed: int, jobs: int | None) -> None:
    rng, teams, clouds = np.random.default_rng(seed), thesis.shipped_teams(), []
    centre = np.log([START[name] for name in Model.settings])
    with Runner(jobs) as runner:
        for number, (spread, turns) in enumerate(np.geomspace(FIRST_ROUND, LAST_ROUND, rounds), 1):
            nudges = spread * rng.choice([-1.0, 1.0], (probes // 2, len(centre)))
            points = np.clip(centre + np.vstack([nudges, -nudges]), LOW, HIGH)
            tasks = [Probe(point.tolist(), int(rng.integers(2**32, 2**62))) for point in points]
            played = list(runner.map(partial(misfits, teams, round(turns)), tasks, f"round {number} of {rounds}"))
            clouds.append(Cloud(np.array([probe.point for probe, _ in played]), np.array([each for _, each in played])))
            errors = np.expm1(RATIO_TOLERANCE * clouds[-1].misfits.mean(axis=0)[::2])
            click.echo("the ratios are off by " + ", ".join(f"{each:+.0%}" for each in errors), err=True)
            centre = step(centre, spread, clouds[-MEMORY:])
    click.echo(file_text(model_at(centre)))


if __name__ == "__main__":
    main()
