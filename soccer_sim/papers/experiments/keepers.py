"""The two experiments of Oude Elferink, Bidarra and Prakash, "Defensive Positioning Strategies For A Goalkeeper
In The AI World Cup": shots at the best region (Table 1), and at the top corners past a defender (Table 2)."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from statistics import fmean, pstdev
from typing import Any, NamedTuple

from soccer_brains.pitch import Pitch
from soccer_sim.papers.experiments.shot_maps import draw_maps
from soccer_sim.papers.trials.attacker import AIMING_ERROR
from soccer_sim.papers.trials.shots import Setup, Shot, ShotTrials
from soccer_sim.report import Report
from soccer_sim.report.significance import share_interval
from soccer_sim.report.style import listed, pitch_text, shown
from soccer_sim.runner import Runner

BATCH = 250  # Shots to a task.
BEARINGS = {"centre": 15, "half wide": 30, "wide": 180}  # Up to so many degrees off the goal's axis.
RANGES = {"near": 0.22, "middle": 0.32, "far": math.inf}  # Up to so many pitch lengths from its centre.

KEEPERS = {name: Setup(name) for name in ("basic", "arc", "line", "predictive")}
# As in the paper, the line keeper has the same defender as the teamwork keeper, but takes no notice of it.
TEAMWORK = {
    "line": Setup("line", "teamwork", top_corners=True),
    "teamwork": Setup("teamwork", "teamwork", top_corners=True),
    "predictive": Setup("predictive", "predictive", top_corners=True),
}
PAPER_KEEPERS = {
    "save_rate": {"basic": 0.384, "arc": 0.42, "line": 0.486},
    "mean_value": {"basic": -0.077, "arc": -0.357, "line": -0.217},
    "low_shots": {"arc": 64 / 250, "line": 98 / 250},
    "low_save_rate": {"arc": 0.578, "line": 0.68},
    "high_save_rate": {"arc": 0.366, "line": 0.363},
}
PAPER_TEAMWORK = {"save_rate": {"line": 0.57, "teamwork": 0.72}}


class Batch(NamedTuple):
    keeper: str
    seed: int
    first: int
    shots: int


def shoot(pitch: Pitch, setups: Mapping[str, Setup], batch: Batch) -> list[list[Any]]:
    trials = ShotTrials(pitch, setups[batch.keeper])
    return [list(trials.shoot(batch.seed, batch.first + number)) for number in range(batch.shots)]


def take_shots(
    runner: Runner, pitch: Pitch, setups: Mapping[str, Setup], shots: int, seed: int
) -> dict[str, list[Shot]]:
    """The same shots at each keeper."""
    batches = [
        Batch(name, seed, first, min(BATCH, shots - first)) for name in setups for first in range(0, shots, BATCH)
    ]
    taken: dict[str, list[Shot]] = {name: [] for name in setups}
    for batch, rows in runner.map(partial(shoot, pitch, setups), batches, "batches"):
        taken[batch.keeper] += (Shot(*row) for row in rows)
    return taken


def save_rate(shots: Sequence[Shot]) -> float | None:
    """The share of the shots on target that did not go in; None if there were none."""
    saved = [not shot.goal for shot in shots if shot.on_target]
    return fmean(saved) if saved else None


def part_of_area(pitch: Pitch, shot: Shot) -> str:
    bearing, reach = abs(math.degrees(math.atan2(shot.y, shot.x))), math.hypot(shot.x, shot.y) / pitch.length
    across = next(name for name, limit in BEARINGS.items() if bearing <= limit)
    return f"{across}, {next(name for name, limit in RANGES.items() if reach <= limit)}"


def _figures(pitch: Pitch, tried: Sequence[Shot]) -> dict[str, Any]:
    shots = [shot for shot in tried if shot.taken]
    on_target = [shot for shot in shots if shot.on_target]
    beaten, values = sum(shot.goal for shot in on_target), [shot.mean_value for shot in shots]
    parts: dict[str, list[Shot]] = {f"{across}, {out}": [] for across in BEARINGS for out in RANGES}
    for shot in shots:
        parts[part_of_area(pitch, shot)].append(shot)
    return {
        "save_rate": save_rate(shots),
        "interval": share_interval(len(on_target) - beaten, beaten),
        "taken": len(shots),
        "on_target": len(on_target),
        "conceded": sum(shot.goal for shot in tried),
        "blocked": sum(shot.blocked and not shot.goal for shot in on_target),
        "mean_value": fmean(values) if values else None,
        "value_sd": pstdev(values) if values else None,
        "low_shots": fmean(not shot.high for shot in shots) if shots else None,
        "low_save_rate": save_rate([shot for shot in shots if not shot.high]),
        "high_save_rate": save_rate([shot for shot in shots if shot.high]),
        "save_rate_by_part": {name: save_rate(part) for name, part in parts.items()},
    }


def summarise(pitch: Pitch, taken: Mapping[str, Sequence[Shot]]) -> dict[str, Any]:
    """Each figure, by keeper."""
    summary: dict[str, Any] = {}
    for name, shots in taken.items():
        for key, figure in _figures(pitch, shots).items():
            summary.setdefault(key, {})[name] = figure
    return summary


def _cell(figures: Mapping[str, Any], key: str, name: str, form: str = ".1%") -> str:
    return shown(figures[key].get(name), form)


def _saves_row(ours: Mapping[str, Any], name: str, tried: Sequence[Shot]) -> list[str]:
    taken, on_target = ours["taken"][name], ours["on_target"][name]
    goals = sum(shot.goal for shot in tried if shot.taken and shot.on_target)
    counts = len(tried), len(tried) - taken, taken - on_target, on_target - goals, goals
    interval = "{:.1%} to {:.1%}".format(*ours["interval"][name])
    rates = _cell(ours, "save_rate", name), interval, _cell(ours["paper"], "save_rate", name)
    return [name, *rates, *(f"{count:,}" for count in counts)]


def _conclusion(ours: Mapping[str, Any], paper: Mapping[str, float]) -> str:
    """Which keeper saves the most, and whether the paper's keepers come in its order with their intervals apart."""
    rates, intervals, order = ours["save_rate"], ours["interval"], sorted(paper, key=paper.__getitem__)
    if None in rates.values():
        return "Too few shots were on target to compare the keepers."
    best, ranking = max(rates, key=rates.get), f"The paper's order, {' below '.join(order)},"
    if any(intervals[low][0] > intervals[high][1] for low, high in pairwise(order)):
        verdict = "is not reproduced"
    elif all(intervals[low][1] < intervals[high][0] for low, high in pairwise(order)):
        verdict = "is reproduced"
    else:
        verdict = "is neither reproduced nor refuted, since the intervals overlap"
    figures = listed([f"{rates[name]:.0%}" for name in order]), listed([f"{paper[name]:.0%}" for name in order])
    return (
        f"The {best} keeper saves the most: {rates[best]:.0%} of the shots on target. {ranking} {verdict}: "
        "they save {} here, and {} in the paper.".format(*figures)
    )


def _begin(
    runner: Runner,
    pitch: Pitch,
    setups: Mapping[str, Setup],
    paper: Mapping[str, Any],
    shots: int,
    seed: int,
    title: str,
) -> tuple[dict[str, list[Shot]], dict[str, Any], Report]:
    """Take the shots, and report the save rates."""
    taken = take_shots(runner, pitch, setups, shots, seed)
    ours = {**summarise(pitch, taken), "shots": shots, "seed": seed, "aiming_error": AIMING_ERROR, "paper": paper}
    report = Report(title)
    report.conclude(_conclusion(ours, paper["save_rate"]))
    report.played(
        pitch=pitch_text("aiwc", pitch), senses="perfect", shots=f"{shots:,} at each keeper, the same for all"
    )
    report.played(seed=seed, aiming_error=f"{AIMING_ERROR:g} rad")
    header = ["keeper", "saved", "95% interval", "saved in the paper", "tries", "not taken", "off target", "saves"]
    note = (
        "Each try is not taken, off target, a save or a goal, so those four add up to the tries. Saved is the share "
        "of saves in saves and goals together."
    )
    report.table("Saves", [*header, "goals"], (_saves_row(ours, name, taken[name]) for name in setups), note=note)
    return taken, ours, report


def positioning(runner: Runner, pitch: Pitch, shots: int, seed: int) -> tuple[dict[str, Any], Report]:
    taken, ours, report = _begin(runner, pitch, KEEPERS, PAPER_KEEPERS, shots, seed, "Shots at the best region")
    columns = {"mean_value": ".2f", "low_shots": ".0%", "low_save_rate": ".0%", "high_save_rate": ".0%"}
    report.table(
        "Regions and heights, with the paper's figures in brackets",
        ["keeper", "mean region value", "aimed low", "low saved", "high saved"],
        [
            [
                name,
                *(
                    f"{_cell(ours, key, name, form)} ({_cell(PAPER_KEEPERS, key, name, form)})"
                    for key, form in columns.items()
                ),
            ]
            for name in KEEPERS
        ],
        note="The attacker scores regions of the goal by how hard they are to save, and aims at the best. A lower mean "
        "value is a better placed keeper.",
    )
    by_part = ours["save_rate_by_part"]
    report.table(
        "Saves by part of the shooting area",
        ["part", *KEEPERS],
        [[part, *(_cell(by_part, name, part, ".0%") for name in KEEPERS)] for part in by_part["basic"]],
    )
    report.plot("Outcome and height by spot", partial(draw_maps, pitch, taken), (10, 5.2))
    return ours, report


def teamwork(runner: Runner, pitch: Pitch, shots: int, seed: int) -> tuple[dict[str, Any], Report]:
    taken, ours, report = _begin(runner, pitch, TEAMWORK, PAPER_TEAMWORK, shots, seed, "Shots at the top corners")
    blocks = ", ".join(f"{name} {count:,}" for name, count in ours["blocked"].items())
    report.text(f"Every keeper has a defender, whose blocks count as saves: {blocks}.")
    report.plot("Outcome by spot", partial(draw_maps, pitch, taken, heights=False), (8, 3.2))
    return ours, report
