"""The goalkeeper paper's Figures 8 to 10: what came of each shot, drawn where it was taken."""

from collections.abc import Mapping, Sequence
from itertools import chain, product
from typing import Any

from soccer_brains.pitch import Pitch
from soccer_sim.papers.trials.shots import Shot
from soccer_sim.report import Figure
from soccer_sim.report.plots import panels
from soccer_sim.report.style import BLUE, GREEN, ORANGE, PINK, legend_below

SHOWN = 1500  # More dots would only hide each other.
OUTCOMES = {"saved": BLUE, "goal": ORANGE}
HEIGHTS = {"low": GREEN, "high": PINK}


def draw_maps(pitch: Pitch, taken: Mapping[str, Sequence[Shot]], figure: Figure, heights: bool = True) -> None:
    """For each keeper, a map of its shots on target by outcome, and another by the height that they were aimed at."""
    keys = [OUTCOMES, HEIGHTS][: 1 + heights]
    maps = list(product(keys, taken.items()))
    grid = panels(figure, len(maps), len(taken), on_phone=2, sharex=True, sharey=True)
    for axes, (key, (name, shots)) in zip(grid, maps, strict=True):
        shown = [shot for shot in shots if shot.on_target][:SHOWN]
        axes.set_title(name)
        _draw(axes, pitch, shown, [shot.goal if key is OUTCOMES else shot.high for shot in shown], key)
    for label, colour in chain.from_iterable(key.items() for key in keys):
        grid[0].scatter([], [], color=colour, label=label)
    legend_below(figure)
    figure.supxlabel("metres from the goal line", fontsize="medium")


def _draw(axes: Any, pitch: Pitch, shots: Sequence[Shot], marks: Sequence[bool], key: Mapping[str, str]) -> None:
    colours, depth, flank = list(key.values()), pitch.penalty_area.depth, pitch.penalty_area.width / 2
    spots = [shot.x for shot in shots], [shot.y for shot in shots]
    axes.scatter(*spots, c=[colours[mark] for mark in marks], s=6, linewidths=0)
    axes.plot([0, depth, depth, 0], [-flank, -flank, flank, flank], color="grey", linewidth=1)
    axes.plot([0, 0], [-pitch.goal.width / 2, pitch.goal.width / 2], color="black", linewidth=4, clip_on=False)
    axes.set(aspect="equal", xlim=(0, 0.43 * pitch.length), ylim=(-0.4 * pitch.width, 0.4 * pitch.width))
