"""Fits the constants that the thesis leaves out to tests 1 and 3 of its Figure 14. Tests 2 and 4 are never played.

python -m tools.fit_arena > fitted.yaml
soccer experiment swarm --constants fitted.yaml

Games are noisy, so each round plays a cloud of models round the present one, regresses their misfits on the
constants, and takes a damped least-squares step within the cloud's reach.
"""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

import click
import numpy as np
from scipy.optimize import lsq_linear

from soccer_brains.team import Team
from soccer_sim.arena import FULL_GAME, Model
from soccer_sim.experiments import thesis
from soccer_sim.runner import Runner

TESTS = [number for number, test in thesis.FIGURE_14.items() if test.fitted]

START = {
    "player_speed": 1.31,
    "ball_speed": 2.3,
    "ball_travel": 106,
    "kick_stun": 25,
    "tackle_stun": 18,
    "late_stun": 29,
    "late_radius": 24,
    "out_stun": 90,
    "restart_depth": 150,
    "goal_width": 122,
    "box_depth": 76,
    "box_width": 225,
    "shot_corner": 0.85,
    "pressure": 44,
    "desperation": 21,
    "forward_bias": 0.5,
    "guard_depth": 0.6,
    "rubber_band": 202,
}

# How far each figure may be from the thesis's, as a share of it, for one unit of misfit.
TOLERANCE = {"goal_ratio": 0.03, "coach_possession": 0.025, "goals": 0.1, "ball_in_third": 0.2, "shots": 0.25}
FIRST_SPREAD, LAST_SPREAD = 0.15, 0.04  # Of the cloud, as a share of each constant.
DAMPING = 0.7  # The misfit that a step of one spread in one constant has to gain.

LOW, HIGH = np.log([(max(each.low, 0.01), each.high) for each in Model.settings.values()]).T


class Probe(NamedTuple):
    point: list[float]  # The constants' logarithms.
    seed: int


def model_at(point: Any) -> Model:
    """Turns are whole, and the rest has three digits."""
    constants = zip(Model.settings, np.exp(point), strict=True)
    return Model(**{name: round(x) if Model.kinds[name] is int else float(f"{x:.3g}") for name, x in constants})


def misfits(teams: Mapping[str, Team], turns: int, probe: Probe) -> list[float]:
    """How far one game of each fitted test is from Figure 14."""
    found = []
    for fixture in thesis.schedule(TESTS, 1, probe.seed):
        game = thesis.play(teams, model_at(probe.point), turns, fixture)
        full = {name: [(each + 0.5) * FULL_GAME / turns for each in pair] for name, pair in game.items()}  # Never 0.
        ours = thesis.comparison(thesis.figures([full], 0), thesis.figures([full], 1))
        test = thesis.FIGURE_14[fixture.test]
        paper = thesis.comparison(test.coach, test.swarm)
        for name, tolerance in TOLERANCE.items():
            pairs = [(ours, paper)] if name in ours else [(ours[team], paper[team]) for team in thesis.TEAMS]
            found += [math.log(here[name] / there[name]) / tolerance for here, there in pairs]
    return found


def step(centre: Any, spread: float, points: Any, found: Any) -> tuple[Any, float]:
    """The next centre, and the misfit at this one."""
    offsets = np.column_stack([np.ones(len(points)), (points - centre) / spread])
    at_centre, *slopes = np.linalg.lstsq(offsets, found, rcond=None)[0]
    system = np.vstack([np.transpose(slopes), DAMPING * np.eye(len(centre))])
    bounds = np.maximum((LOW - centre) / spread, -1.5), np.minimum((HIGH - centre) / spread, 1.5)
    move = lsq_linear(system, np.concatenate([-at_centre, np.zeros(len(centre))]), bounds).x
    return centre + spread * move, float(np.sqrt(np.mean(at_centre**2)))


def file_text(model: Model) -> str:
    lines = [
        '# The constants that Kutsenok\'s "Swarm AI: A Solution to Soccer" leaves out. Both teams share them.',
        "# tools/fit_arena.py fitted them to tests 1 and 3 of its Figure 14: see docs/thesis.md.",
        *(f"{name}: {getattr(model, name):g}  # {each.meaning}" for name, each in Model.settings.items()),
    ]
    return "\n".join(lines)


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(1), default=16, show_default=True)
@click.option("--probes", type=click.IntRange(2 * len(START)), default=72, show_default=True, help="Models a round.")
@click.option("--turns", type=click.IntRange(1000), default=300_000, show_default=True, help="Length of a game.")
@click.option("--seed", type=click.IntRange(0), default=0)
@click.option("--jobs", type=click.IntRange(1), help="Processes to use (one a core).")
def main(rounds: int, probes: int, turns: int, seed: int, jobs: int | None) -> None:
    dice, measure = np.random.default_rng(seed), partial(misfits, thesis.shipped_teams(), turns)
    centre = np.log([START[name] for name in Model.settings])
    with Runner(jobs) as runner:
        for number, spread in enumerate(np.geomspace(FIRST_SPREAD, LAST_SPREAD, rounds), 1):
            nudges = spread * dice.choice([-1.0, 1.0], (probes // 2, len(centre)))
            cloud = np.clip(centre + np.vstack([nudges, -nudges]), LOW, HIGH)
            tasks = [Probe(point.tolist(), int(dice.integers(2**32, 2**62))) for point in cloud]
            points, found = zip(*((probe.point, each) for probe, each in runner.map(measure, tasks)), strict=True)
            centre, misfit = step(centre, spread, np.array(points), np.array(found))
            click.echo(f"round {number} of {rounds}: misfit {misfit:.2f}", err=True)
    click.echo(file_text(model_at(centre)))


if __name__ == "__main__":
    main()
