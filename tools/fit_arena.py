"""Fits the constants that the thesis leaves out to tests 1 and 3 of its Figure 14. Tests 2 and 4 are never played.

python -m tools.fit_arena > fitted.yaml
soccer experiment swarm --constants fitted.yaml

Games are noisy, so each round plays a cloud of models round the present one, regresses their misfits on the
constants, and takes a damped least-squares step within the cloud's reach. Play is not linear in the constants, so a
cloud's mean is not quite its centre's. Last scans of the players' speed, with the rest held, make up for that.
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

TESTS = [number for number, test in thesis.FIGURE_14.items() if test.fitted]

START = {  # Round figures from earlier fits to the same two tests.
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

# How far each figure may be from the thesis's, as a share of it, for one unit of misfit.
TOLERANCE = {"goal_ratio": 0.02, "coach_possession": 0.025, "goals": 0.1, "ball_in_third": 0.2, "shots": 0.25}
FIRST_ROUND, LAST_ROUND = (0.1, 150_000), (0.025, FULL_GAME)  # The cloud's spread, as a share, and a game's turns.
SCANS = (0.1, 0.05)  # How far each goes either way, as a share.
MEMORY = 5  # Rounds.
DAMPING = 0.7  # The misfit that a step of one spread in one constant has to gain.

LOW, HIGH = np.log([(max(each.low, 0.01), each.high) for each in Model.settings.values()]).T


class Probe(NamedTuple):
    point: list[float]  # The constants' logarithms.
    seed: int


class Scan(NamedTuple):
    test: int
    player_speed: float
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


def step(centre: Any, spread: float, clouds: Sequence[Cloud]) -> Any:
    """The next centre. The slopes come from all these clouds, and the misfit to be undone from the last."""
    offsets, changes = (np.vstack([each - each.mean(axis=0) for each in part]) for part in zip(*clouds, strict=True))
    slopes = np.linalg.lstsq(offsets, changes, rcond=None)[0].T
    at_centre = clouds[-1].misfits.mean(axis=0) + slopes @ (centre - clouds[-1].points.mean(axis=0))
    system = np.vstack([slopes, DAMPING / spread * np.eye(len(centre))])
    bounds = np.maximum(LOW - centre, -spread), np.minimum(HIGH - centre, spread)
    return centre + lsq_linear(system, np.concatenate([-at_centre, np.zeros(len(centre))]), bounds).x


def _goal_ratio(teams: Mapping[str, Team], model: Model, task: Scan) -> float:
    model = model.copy()
    model.player_speed = task.player_speed
    coach, swarm = thesis.play(teams, model, FULL_GAME, thesis.Fixture(task.test, "coach", task.seed))["goals"]
    return swarm / coach


def trim(runner: Runner, model: Model, reach: float, probes: int, seed: list[int]) -> None:
    """Set the speed at which the goal ratios are nearest the thesis's, measured in their game-to-game spread."""
    speeds = model.player_speed * np.geomspace(1 - reach, 1 + reach, probes)
    seeds = iter(np.random.default_rng(seed).integers(2**32, 2**62, probes * len(TESTS)).tolist())
    tasks = [Scan(test, speed, next(seeds)) for test in TESTS for speed in speeds.tolist()]
    played = list(runner.map(partial(_goal_ratio, thesis.shipped_teams(), model), tasks, f"scan of ±{reach:.0%}"))
    misfit = np.zeros(probes)
    for number in TESTS:
        _, _, coach, swarm = thesis.FIGURE_14[number]
        scanned = np.log([(task.player_speed, ratio) for task, ratio in played if task.test == number])
        ratios = np.polyval(np.polyfit(*scanned.T, deg=1), np.log(speeds))
        spread = math.hypot(coach.goals_sd / coach.goals, swarm.goals_sd / swarm.goals)
        misfit += ((ratios - math.log(swarm.goals / coach.goals)) / spread) ** 2
    model.player_speed = round(speeds[misfit.argmin()], 3)


def file_text(model: Model) -> str:
    lines = [
        '# The constants that Kutsenok\'s "Swarm AI: A Solution to Soccer" leaves out. Both teams share them.',
        "# tools/fit_arena.py fitted them to tests 1 and 3 of its Figure 14: see docs/figures.md.",
        *(f"{name}: {getattr(model, name):g}  # {each.meaning}" for name, each in Model.settings.items()),
    ]
    return "\n".join(lines)


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(1), default=14, show_default=True)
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
            click.echo(f"misfit {np.sqrt(np.mean(clouds[-1].misfits.mean(axis=0) ** 2)):.2f}", err=True)
            centre = step(centre, spread, clouds[-MEMORY:])
        model = model_at(centre)
        for number, reach in enumerate(SCANS, 1):
            trim(runner, model, reach, probes, [seed, number])
    click.echo(file_text(model))


if __name__ == "__main__":
    main()
