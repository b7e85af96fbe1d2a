"""What came of each shot, drawn where it was taken: the goalkeeper paper's Figures 8 to 10, and a map of the holes."""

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
    colours = list(key.values())
    spots = [shot.x for shot in shots], [shot.y for shot in shots]
    axes.scatter(*spots, c=[colours[mark] for mark in marks], s=6, linewidths=0)
    _draw_lines(axes, pitch)


def draw_holes(pitch: Pitch, best: Mapping[str, Any], plays: Sequence[str], step: float, figure: Figure) -> None:
    """For each play and defence, a square at each spot with its share of goals. Both flanks show the same trials."""
    from matplotlib.collections import PatchCollection
    from matplotlib.patches import Rectangle

    maps = list(product(plays, best.items()))
    grid = panels(figure, len(maps), len(best), sharex=True, sharey=True)
    for axes, (play, (name, found)) in zip(grid, maps, strict=True):
        cells = {(row["depth"], row["wide"] * flank): row["scored"] for row in found.get(play, ()) for flank in (1, -1)}
        squares = [Rectangle((x - step / 2, y - step / 2), step, step) for x, y in cells]
        shades = PatchCollection(squares, array=list(cells.values()), cmap="Oranges", clim=(0, 1), edgecolor="white")
        axes.add_collection(shades)
        for (x, y), share in cells.items():
            label, colour = f"{100 * share:.0f}" if share else "", "white" if share > 0.6 else "black"
            axes.text(x, y, label, color=colour, fontsize="x-small", ha="center", va="center")
        axes.set_title(f"{name}: {play}")
        _draw_lines(axes, pitch)
    figure.supxlabel("metres from the goal line; goals in percent", fontsize="medium")


def _draw_lines(axes: Any, pitch: Pitch) -> None:
    depth, flank = pitch.penalty_area.depth, pitch.penalty_area.width / 2
    axes.plot([0, depth, depth, 0], [-flank, -flank, flank, flank], color="grey", linewidth=1)
    axes.plot([0, 0], [-pitch.goal.width / 2, pitch.goal.width / 2], color="black", linewidth=4, clip_on=False)
    axes.set(aspect="equal", xlim=(0, 0.43 * pitch.length), ylim=(-0.41 * pitch.width, 0.41 * pitch.width))
