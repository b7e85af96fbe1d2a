"""The goalkeeper paper's Figures 8 to 10: what came of each shot, drawn where it was taken."""

from collections.abc import Mapping, Sequence
from typing import Any

from soccer_brains.pitch import Pitch
from soccer_sim.papers.trials.shots import Shot
from soccer_sim.report import Figure
from soccer_sim.report.style import BLUE, GREEN, ORANGE, PINK

SHOWN = 1500  # More dots would only hide each other.
OUTCOMES = {"saved": BLUE, "goal": ORANGE}
HEIGHTS = {"low": GREEN, "high": PINK}


def draw_maps(pitch: Pitch, taken: Mapping[str, Sequence[Shot]], figure: Figure, heights: bool = True) -> None:
    """A column a keeper: the outcome of its shots on target and, below, the height that they were aimed at."""
    grid = figure.subplots(1 + heights, len(taken), sharex=True, sharey=True, squeeze=False)
    for column, (name, shots) in zip(grid.T, taken.items(), strict=True):
        shown = [shot for shot in shots if shot.on_target][:SHOWN]
        column[0].set_title(name)
        _draw(column[0], pitch, shown, [shot.goal for shot in shown], OUTCOMES)
        if heights:
            _draw(column[1], pitch, shown, [shot.high for shot in shown], HEIGHTS)
    for row, key in zip(grid, (OUTCOMES, HEIGHTS), strict=False):
        dots = [row[-1].scatter([], [], color=colour, label=label) for label, colour in key.items()]
        row[-1].legend(handles=dots, loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
    figure.supxlabel("metres from the goal line", fontsize="medium")


def _draw(axes: Any, pitch: Pitch, shots: Sequence[Shot], marks: Sequence[bool], key: Mapping[str, str]) -> None:
    colours, depth, flank = list(key.values()), pitch.penalty_area.depth, pitch.penalty_area.width / 2
    spots = [shot.x for shot in shots], [shot.y for shot in shots]
    axes.scatter(*spots, c=[colours[mark] for mark in marks], s=6, linewidths=0)
    axes.plot([0, depth, depth, 0], [-flank, -flank, flank, flank], color="grey", linewidth=1)
    axes.plot([0, 0], [-pitch.goal.width / 2, pitch.goal.width / 2], color="black", linewidth=4, clip_on=False)
    axes.set(aspect="equal", xlim=(0, 0.43 * pitch.length), ylim=(-0.4 * pitch.width, 0.4 * pitch.width))
